/* The events that change a contest. Each checks everything before it changes anything. */
#include "common/base/fields.h"
#include "common/contest/contest.h"

typedef struct {
    sb_contest *contest;
    const json_t *json;
    sb_moment time;
    sb_error *error;
} event;

static sb_status read_remark(const json_t *json, const char *key, const char **text,
                             sb_error *error) {
    SB_TRY(sb_field_text(json, key, text, error));
    return sb_field_short_text(json, key, SB_MAX_REMARK, text, error);
}

/* The team's entry in a table by team, made if need be. */
static json_t *entry_of(json_t *table, const char *team) {
    if (!json_object_get(table, team))
        json_object_set_new(table, team, json_object());
    return json_object_get(table, team);
}

static sb_status load(const event *it) {
    sb_contest *contest = it->contest;
    const char *secret;
    SB_TRY(sb_field_text(it->json, "secret", &secret, it->error));
    if (!sb_key_from_hex(secret, &contest->secret))
        return sb_fail(it->error, SB_INVALID, "a secret is 64 hexadecimal digits");
    sb_edition edition;
    SB_TRY(sb_edition_read(it->json, &edition, it->error));
    SB_TRY(sb_definition_parse(json_object_get(it->json, "file"), edition, NULL,
                               &contest->definition, it->error));
    sb_vec_resize(&contest->voided, contest->definition.slots.count);
    sb_vec_resize(&contest->played, contest->definition.slots.count);
    contest->grants = json_object();
    contest->own_by_team = json_object();
    contest->learners = json_object();
    contest->announcements = json_array();
    contest->rulings = json_array();
    return SB_OK;
}

static sb_status check_amendment(const sb_contest *contest, const sb_definition *next,
                                 sb_error *error) {
    const sb_definition *old = &contest->definition;
    if (strcmp(old->name, next->name) != 0)
        return sb_fail(error, SB_CONFLICT, "this file is for `%s`, but the server holds `%s`",
                       next->name, old->name);
    for (size_t i = 0; i < old->phases.count; i++)
        if (i == next->phases.count ||
            strcmp(old->phases.items[i].name, next->phases.items[i].name) != 0)
            return sb_fail(error, SB_CONFLICT,
                           "the phase `%s` must keep its name and place; add new ones at the end",
                           old->phases.items[i].name);
    for (uint32_t i = 0; i < old->slots.count; i++) {
        const char *name = sb_names_at(&old->slot_names, i);
        uint32_t kept = sb_names_find(&next->slot_names, name);
        if (contest->played.items[i] &&
            (kept == SB_NONE ||
             !sb_cell_plays_alike(&old->cells.items[old->slots.items[i].cell],
                                  &next->cells.items[next->slots.items[kept].cell])))
            return sb_fail(error, SB_CONFLICT,
                           "`%s` has been played, so its targets and rules cannot change; void it "
                           "and add a category under another name",
                           name);
    }
    return SB_OK;
}

static void carry_over(sb_bytes *flags, const sb_definition *old, const sb_definition *next) {
    sb_bytes moved = {0};
    for (uint32_t i = 0; i < next->slots.count; i++) {
        uint32_t was = sb_names_find(&old->slot_names, sb_names_at(&next->slot_names, i));
        sb_vec_push(&moved, was != SB_NONE && flags->items[was]);
    }
    sb_vec_free(flags);
    *flags = moved;
}

/* No amendment lifts a freeze, or shows withheld scores before the end. A freeze that it plans
 * takes effect. */
static void keep_hidden(const event *it, uint32_t index, const sb_phase *next, bool played) {
    sb_contest *contest = it->contest;
    const sb_phase *old = &contest->definition.phases.items[index];
    bool is_dropped = !next->withheld && it->time < next->end;
    contest->held[index] = played && is_dropped && sb_contest_withholds(contest, old, it->time);
    if (next->freeze == old->freeze)
        return;
    sb_moment since = sb_contest_frozen_since(contest, index, it->time);
    contest->freezes[index] = since < next->freeze ? since : 0;
}

static sb_status amend(const event *it) {
    sb_contest *contest = it->contest;
    sb_definition next;
    SB_TRY(sb_definition_parse(json_object_get(it->json, "file"), contest->definition.edition, NULL,
                               &next, it->error));
    sb_status status = check_amendment(contest, &next, it->error);
    if (status != SB_OK) {
        sb_definition_free(&next);
        return status;
    }
    const json_t *played = json_object_get(it->json, "played");
    for (uint32_t i = 0; played && i < contest->definition.phases.count; i++)
        keep_hidden(it, i, &next.phases.items[i], json_is_true(json_array_get(played, i)));
    carry_over(&contest->voided, &contest->definition, &next);
    carry_over(&contest->played, &contest->definition, &next);
    sb_definition_free(&contest->definition);
    contest->definition = next;
    return SB_OK;
}

static sb_status close_contest(const event *it) {
    it->contest->closed = it->time;
    it->contest->paused = 0;
    return SB_OK;
}

static sb_status pause_play(const event *it) {
    if (it->contest->paused)
        return sb_fail(it->error, SB_CONFLICT, "the contest is already paused");
    it->contest->paused = it->time;
    return SB_OK;
}

static sb_status resume_play(const event *it) {
    if (!it->contest->paused)
        return sb_fail(it->error, SB_CONFLICT, "the contest is not paused");
    it->contest->paused = 0;
    return SB_OK;
}

/* Queries, rulings and revocations that followed the backup are gone, so nobody plays until the
 * organiser has made up for that. */
static sb_status restore(const event *it) {
    if (!it->contest->closed && !it->contest->paused)
        it->contest->paused = it->time;
    return SB_OK;
}

static sb_status set_frozen(const event *it, bool frozen) {
    uint32_t index = sb_contest_latest_phase(it->contest, it->time);
    const char *name = it->contest->definition.phases.items[index].name;
    SB_TRY(sb_field_optional_text(it->json, "phase", &name, it->error));
    SB_TRY(sb_definition_phase(&it->contest->definition, name, &index, it->error));
    bool was = sb_contest_is_frozen(it->contest, index, it->time);
    if (was == frozen)
        return sb_fail(it->error, SB_CONFLICT, "the standings of `%s` are %s frozen", name,
                       was ? "already" : "not");
    /* Lifting a freeze early leaves the file's own to come. */
    bool to_come = it->time < it->contest->definition.phases.items[index].freeze;
    it->contest->freezes[index] = frozen ? it->time : to_come ? 0 : SB_NEVER;
    it->contest->held[index] = false;
    return SB_OK;
}

static sb_status freeze(const event *it) {
    return set_frozen(it, true);
}

static sb_status unfreeze(const event *it) {
    return set_frozen(it, false);
}

static sb_status announce(const event *it) {
    const char *text;
    SB_TRY(read_remark(it->json, "text", &text, it->error));
    json_array_append_new(it->contest->announcements,
                          json_pack("{so ss}", "time", sb_moment_to_json(it->time), "text", text));
    return SB_OK;
}

/* `task` is PHASE/CELL/NUMBER, or PHASE/CELL for all of a cell's. */
static sb_status set_voided(const event *it, bool voided) {
    const sb_names *names = &it->contest->definition.slot_names;
    const char *task;
    SB_TRY(sb_field_text(it->json, "task", &task, it->error));
    size_t length = strlen(task), matched = 0, changed = 0;
    for (uint32_t i = 0; i < names->count && strchr(task, '/'); i++) {
        const char *name = sb_names_at(names, i);
        if (strncmp(name, task, length) != 0 || (name[length] && name[length] != '/'))
            continue;
        matched++;
        changed += it->contest->voided.items[i] != voided;
        it->contest->voided.items[i] = voided;
    }
    if (!matched)
        return sb_fail(it->error, SB_NOT_FOUND,
                       "`%s` is neither a task, PHASE/CELL/NUMBER, nor a cell, PHASE/CELL", task);
    if (!changed)
        return sb_fail(it->error, SB_CONFLICT, "`%s` is %s void", task, voided ? "already" : "not");
    return SB_OK;
}

static sb_status void_tasks(const event *it) {
    return set_voided(it, true);
}

static sb_status reinstate(const event *it) {
    return set_voided(it, false);
}

static sb_status grant(const event *it) {
    const char *team, *task;
    sb_team_task team_task;
    SB_TRY(sb_field_text(it->json, "team", &team, it->error));
    SB_TRY(sb_field_text(it->json, "task", &task, it->error));
    if (!sb_contest_find(it->contest, team, task, &team_task))
        return sb_fail(it->error, SB_NOT_FOUND, "there is no task `%s`; name it PHASE/CELL/NUMBER",
                       task);
    if (it->time >= team_task.phase->end)
        return sb_fail(it->error, SB_CONFLICT,
                       "the phase `%s` has ended, so the attempt could not be played; first move "
                       "its end with `sibyl contest amend`",
                       team_task.phase->name);
    json_t *granted = entry_of(it->contest->grants, team);
    json_int_t before = sb_json_integer(granted, task);
    json_object_set_new(granted, task, json_integer(before + 1));
    return SB_OK;
}

static sb_status find_practice_phase(const event *it, uint32_t *index) {
    const sb_definition *definition = &it->contest->definition;
    sb_error_set(it->error, "this contest has no practice phase");
    sb_status status = SB_DENIED;
    for (*index = 0; *index < definition->phases.count; ++*index) {
        sb_team_task any = {.phase = &definition->phases.items[*index]};
        if (any.phase->practice)
            status = sb_contest_admit(it->contest, &any, it->time, 0, it->error);
        if (status == SB_OK)
            break;
    }
    return status;
}

sb_status sb_own_task_parse(const json_t *settings, sb_edition edition, sb_cell *cell,
                            sb_error *error) {
    const char *source;
    SB_TRY(sb_field_text(settings, "source", &source, error));
    SB_TRY(sb_cell_parse(settings, source, edition, &(sb_model_finder){0}, cell, error));
    const sb_shape *shape = &cell->recipe.shape;
    if (shape->size > SB_MAX_PRACTICE_SIZE || shape->inputs > SB_MAX_PRACTICE_INPUTS ||
        sb_cell_transitions(cell) > SB_MAX_PRACTICE_TRANSITIONS)
        return sb_fail(error, SB_LIMIT,
                       "a practice target may have %d states or nodes, %d inputs and %d "
                       "transitions at most",
                       SB_MAX_PRACTICE_SIZE, SB_MAX_PRACTICE_INPUTS, SB_MAX_PRACTICE_TRANSITIONS);
    if (cell->targets > 1 || cell->recipe.shared || json_object_get(settings, "grid"))
        return sb_fail(error, SB_INVALID, "a practice task has one target, which is not shared");
    return SB_OK;
}

static sb_status add_own_task(const event *it) {
    sb_contest *contest = it->contest;
    const char *team;
    sb_own_task own = {.cell.category = "own"};
    SB_TRY(sb_field_text(it->json, "team", &team, it->error));
    SB_TRY(find_practice_phase(it, &own.phase));
    size_t made = json_object_size(json_object_get(contest->own_by_team, team));
    if (made == SB_MAX_PRACTICE_TASKS)
        return sb_fail(it->error, SB_LIMIT, "a team may create %d practice tasks at most",
                       SB_MAX_PRACTICE_TASKS);
    sb_status status = sb_own_task_parse(json_object_get(it->json, "task"),
                                         contest->definition.edition, &own.cell, it->error);
    if (status != SB_OK) {
        sb_cell_free(&own.cell);
        return status;
    }
    own.cell.name =
        sb_format("%s/own.%zu", contest->definition.phases.items[own.phase].name, made + 1);
    json_object_set_new(entry_of(contest->own_by_team, team), own.cell.name,
                        json_integer((json_int_t)contest->own_tasks.count));
    sb_vec_push(&contest->own_tasks, own);
    return SB_OK;
}

static sb_status name_learner(const event *it) {
    const char *team, *learner;
    SB_TRY(sb_field_text(it->json, "team", &team, it->error));
    SB_TRY(read_remark(it->json, "learner", &learner, it->error));
    json_int_t namings = sb_json_integer(json_object_get(it->contest->learners, team), "namings");
    if (namings == SB_MAX_LEARNER_NAMINGS)
        return sb_fail(it->error, SB_LIMIT, "a team may name its learner %d times at most",
                       SB_MAX_LEARNER_NAMINGS);
    json_object_set_new(it->contest->learners, team,
                        json_pack("{ss sI}", "name", learner, "namings", namings + 1));
    return SB_OK;
}

typedef struct {
    const char *name;
    sb_status (*apply)(const event *it); /* NULL if the ledger holds the change */
    bool ruling;                         /* listed for all to see */
    bool needs_reason;
    bool after_close; /* a dispute may be settled then, but nothing more is played */
    bool by_team;     /* so it is not in the chain that binds the organiser */
} event_kind;

static const event_kind kinds[] = {
    {"load", load, .ruling = true},
    {"amend", amend, .ruling = true, .needs_reason = true, .after_close = true},
    {"close", close_contest, .ruling = true},
    {"pause", pause_play, .ruling = true},
    {"resume", resume_play, .ruling = true},
    {"restore", restore, .ruling = true, .after_close = true},
    {"freeze", freeze, .ruling = true},
    {"unfreeze", unfreeze, .ruling = true},
    {"announce", announce, .after_close = true},
    {"void", void_tasks, .ruling = true, .needs_reason = true, .after_close = true},
    {"reinstate", reinstate, .ruling = true, .needs_reason = true, .after_close = true},
    {"grant", grant, .ruling = true, .needs_reason = true},
    {"rank", NULL, .ruling = true, .needs_reason = true, .after_close = true},
    {"unrank", NULL, .ruling = true, .needs_reason = true, .after_close = true},
    {"practice", add_own_task, .by_team = true},
    {"learner", name_learner, .by_team = true},
};

static sb_status check_event(const event *it, const event_kind *kind) {
    const sb_contest *contest = it->contest;
    const char *reason;
    if (kind->apply == load && sb_contest_loaded(contest))
        return sb_fail(it->error, SB_CONFLICT,
                       "this server already holds `%s`; change it with `sibyl contest amend`, or "
                       "give a new contest a data folder of its own",
                       contest->definition.name);
    if (kind->apply != load)
        SB_TRY(sb_contest_expect(contest, it->error));
    if (contest->closed && !kind->after_close)
        return sb_fail(it->error, SB_CONFLICT, "the contest closed at %s",
                       sb_moment_format(contest->closed).text);
    if (kind->needs_reason || json_object_get(it->json, "reason"))
        return read_remark(it->json, "reason", &reason, it->error);
    return SB_OK;
}

static void publish(const event *it) {
    static const char *const shown[] = {"event", "phase", "task", "team", "reason"};
    json_t *ruling = json_pack("{so}", "time", sb_moment_to_json(it->time));
    for (size_t i = 0; i < SB_COUNT(shown); i++)
        if (json_is_string(json_object_get(it->json, shown[i])))
            json_object_set(ruling, shown[i], json_object_get(it->json, shown[i]));
    json_array_append_new(it->contest->rulings, ruling);
}

sb_status sb_contest_apply(sb_contest *contest, const json_t *json, sb_error *error) {
    const char *name;
    SB_TRY(sb_field_text(json, "event", &name, error));
    event it = {contest, json, sb_json_integer(json, "time"), error};
    for (const event_kind *kind = kinds; it.time > 0 && kind < kinds + SB_COUNT(kinds); kind++) {
        if (strcmp(kind->name, name) != 0)
            continue;
        SB_TRY(check_event(&it, kind));
        if (kind->apply)
            SB_TRY(kind->apply(&it));
        if (kind->ruling)
            publish(&it);
        if (kind->apply == load)
            sb_chain_start(&contest->chain, &contest->secret, json);
        else if (!kind->by_team)
            sb_chain_extend(&contest->chain, &contest->secret, json);
        return SB_OK;
    }
    return sb_fail(error, SB_INVALID, "`%s` is not an event that this release knows", name);
}
