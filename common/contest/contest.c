/* What a contest's state allows and shows at a given moment. events.c changes that state. */
#include "common/contest/contest.h"

#include <inttypes.h>

void sb_contest_free(sb_contest *contest) {
    for (size_t i = 0; i < contest->own_tasks.count; i++)
        sb_cell_free(&contest->own_tasks.items[i].cell);
    sb_vec_free(&contest->own_tasks);
    sb_chain_free(&contest->chain);
    sb_vec_free(&contest->voided);
    sb_vec_free(&contest->played);
    json_decref(contest->grants);
    json_decref(contest->own_by_team);
    json_decref(contest->learners);
    json_decref(contest->announcements);
    json_decref(contest->rulings);
    sb_definition_free(&contest->definition);
    *contest = (sb_contest){0};
}

sb_status sb_contest_expect(const sb_contest *contest, sb_error *error) {
    if (!sb_contest_loaded(contest))
        return sb_fail(
            error, SB_NOT_FOUND,
            "there is no contest here; an organiser starts one with `sibyl contest load`");
    return SB_OK;
}

static const json_t *look_up(const json_t *table, const char *team, const char *task) {
    return json_object_get(json_object_get(table, team), task);
}

bool sb_contest_find(const sb_contest *contest, const char *team, const char *task,
                     sb_team_task *found) {
    const sb_definition *definition = &contest->definition;
    uint32_t index = sb_names_find(&definition->slot_names, task);
    const json_t *own = look_up(contest->own_by_team, team, task);
    *found = (sb_team_task){.name = task, .slot = index};
    if (index != SB_NONE) {
        const sb_slot *slot = &definition->slots.items[index];
        found->phase = &definition->phases.items[slot->phase];
        found->cell = &definition->cells.items[slot->cell];
        found->voided = contest->voided.items[index];
    } else if (own) {
        const sb_own_task *made = &contest->own_tasks.items[json_integer_value(own)];
        found->phase = &definition->phases.items[made->phase];
        found->cell = &made->cell;
    } else {
        return false;
    }
    found->attempts = found->cell->recipe.rules.attempts +
                      (uint64_t)json_integer_value(look_up(contest->grants, team, task));
    return true;
}

static bool has_ended(const sb_contest *contest, const sb_phase *phase, sb_moment now) {
    return contest->closed || now >= phase->end;
}

/* With no grace, a ruling holds even if the clock has since been set back. */
static bool in_force(sb_moment since, sb_moment now, sb_moment grace) {
    return since && (!grace || now - grace >= since);
}

sb_status sb_contest_admit(const sb_contest *contest, const sb_team_task *task, sb_moment now,
                           sb_moment grace, sb_error *error) {
    const sb_phase *phase = task->phase;
    if (in_force(contest->closed, now, grace))
        return sb_fail(error, SB_DENIED, "the contest closed at %s",
                       sb_moment_format(contest->closed).text);
    if (now < phase->start)
        return sb_fail(error, SB_DENIED, "the phase `%s` starts at %s", phase->name,
                       sb_moment_format(phase->start).text);
    if (now - grace >= phase->end)
        return sb_fail(error, SB_DENIED, "the phase `%s` ended at %s", phase->name,
                       sb_moment_format(phase->end).text);
    if (task->voided && !grace)
        return sb_fail(error, SB_DENIED, "the organiser has voided `%s`", task->name);
    if (in_force(contest->paused, now, grace))
        return sb_fail(error, SB_UNAVAILABLE,
                       "the contest has been paused since %s; open attempts are kept",
                       sb_moment_format(contest->paused).text);
    return SB_OK;
}

sb_status sb_contest_specify_target(sb_contest *contest, const char *team, const sb_team_task *task,
                                    uint64_t attempt, sb_target_spec *spec, sb_error *error) {
    if (attempt > task->attempts)
        return sb_fail(error, SB_DENIED, "`%s` allows %" PRIu64 " attempt%s, and none is left",
                       task->name, task->attempts, sb_plural(task->attempts));
    if (task->slot != SB_NONE)
        contest->played.items[task->slot] = true;
    *spec = sb_target_spec_new(&contest->secret, task->cell, task->name, team, attempt);
    return SB_OK;
}

static const char *phase_state(const sb_contest *contest, const sb_phase *phase, sb_moment now) {
    if (has_ended(contest, phase, now))
        return "ended";
    if (now < phase->start)
        return "upcoming";
    return contest->paused ? "paused" : "open";
}

uint32_t sb_contest_latest_phase(const sb_contest *contest, sb_moment now) {
    if (contest->closed)
        now = contest->closed;
    uint32_t current = 0;
    for (uint32_t i = 0; i < contest->definition.phases.count; i++) {
        const sb_phase *phases = contest->definition.phases.items;
        if (phases[i].start <= now &&
            (phases[current].start > now || phases[i].start >= phases[current].start))
            current = i;
    }
    return current;
}

uint32_t sb_contest_current_phase(const sb_contest *contest, sb_moment now) {
    const sb_phase *phases = contest->definition.phases.items;
    uint32_t open = SB_NONE;
    for (uint32_t i = 0; i < contest->definition.phases.count; i++)
        if (phases[i].start <= now && !has_ended(contest, &phases[i], now) &&
            (open == SB_NONE || phases[i].start >= phases[open].start))
            open = i;
    return open == SB_NONE ? sb_contest_latest_phase(contest, now) : open;
}

bool sb_contest_takes_signups(const sb_contest *contest, sb_moment now) {
    const sb_definition *definition = &contest->definition;
    for (size_t i = 0; definition->signup && i < definition->phases.count; i++)
        if (!has_ended(contest, &definition->phases.items[i], now))
            return true;
    return false;
}

const char *sb_contest_learner(const sb_contest *contest, const char *team) {
    return json_string_value(look_up(contest->learners, team, "name"));
}

bool sb_contest_withholds(const sb_contest *contest, const sb_phase *phase, sb_moment now) {
    bool held = contest->held[phase - contest->definition.phases.items];
    return (phase->withheld || held) && !has_ended(contest, phase, now);
}

sb_moment sb_contest_frozen_since(const sb_contest *contest, uint32_t phase, sb_moment now) {
    sb_moment ordered = contest->freezes[phase];
    sb_moment planned = contest->definition.phases.items[phase].freeze;
    if (contest->closed || (!ordered && now < planned))
        return SB_NEVER;
    return ordered ? ordered : planned;
}

bool sb_contest_is_frozen(const sb_contest *contest, uint32_t phase, sb_moment now) {
    const sb_phase *rules = &contest->definition.phases.items[phase];
    return (contest->held[phase] && !has_ended(contest, rules, now)) ||
           sb_contest_frozen_since(contest, phase, now) != SB_NEVER;
}

sb_moment sb_contest_cutoff(const sb_contest *contest, uint32_t phase, sb_moment now) {
    if (sb_contest_withholds(contest, &contest->definition.phases.items[phase], now))
        return SB_ALWAYS;
    return sb_contest_frozen_since(contest, phase, now);
}

static json_t *voided_tasks(const sb_contest *contest) {
    json_t *names = json_array();
    for (uint32_t i = 0; i < contest->voided.count; i++)
        if (contest->voided.items[i])
            json_array_append_new(names,
                                  json_string(sb_names_at(&contest->definition.slot_names, i)));
    return names;
}

json_t *sb_contest_describe(const sb_contest *contest, sb_moment now) {
    const sb_definition *definition = &contest->definition;
    json_t *json = sb_definition_describe(definition);
    for (size_t i = 0; i < definition->phases.count; i++)
        json_object_set_new(json_array_get(json_object_get(json, "phases"), i), "state",
                            json_string(phase_state(contest, &definition->phases.items[i], now)));
    json_object_update_new(
        json, json_pack("{so ss sb so ss ss? so so so}", "now", sb_moment_to_json(now), "phase",
                        definition->phases.items[sb_contest_current_phase(contest, now)].name,
                        "paused", contest->paused != 0, "closed",
                        sb_moment_to_json(contest->closed ? contest->closed : SB_NEVER),
                        "commitment", sb_commitment(&contest->chain, &contest->secret).text,
                        "secret", contest->closed ? sb_key_to_hex(&contest->secret).text : NULL,
                        "voided", voided_tasks(contest), "announcements",
                        json_copy(contest->announcements), "rulings", json_copy(contest->rulings)));
    if (definition->signup)
        json_object_set_new(json, "signup", json_boolean(sb_contest_takes_signups(contest, now)));
    json_object_update_new(json, sb_chain_describe(&contest->chain));
    return json;
}
