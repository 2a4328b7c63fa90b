/* The calls that freeze and unfreeze standings. They settle which phases are meant, and record an
 * event for each. */
#include "server/contest/contest.h"

json_t *sb_frozen_phases(const sb_contest *contest) {
    json_t *names = json_array();
    for (uint32_t i = 0; i < contest->definition.phases.count && !contest->closed; i++)
        if (sb_contest_is_frozen(contest, i, (sb_moment)sb_now()))
            json_array_append_new(names, json_string(contest->definition.phases.items[i].name));
    return names;
}

/* 0 for an open phase. A freeze looks ahead to one that is not, and a thaw looks back. */
static sb_moment distance_to(const sb_phase *phase, sb_moment now, bool freezing) {
    if (now < phase->start)
        return freezing ? phase->start - now : SB_NEVER;
    if (now >= phase->end)
        return freezing ? SB_NEVER : now - phase->end + 1;
    return 0;
}

/* The named phase, or else the nearest ones. */
static sb_status choose(const sb_definition *definition, const char *name, sb_moment now,
                        bool freezing, sb_ids *meant, sb_error *error) {
    uint32_t named = 0;
    if (name)
        SB_TRY(sb_definition_phase(definition, name, &named, error));
    sb_moment least = SB_NEVER;
    for (uint32_t i = 0; i < definition->phases.count; i++) {
        sb_moment distance = distance_to(&definition->phases.items[i], now, freezing);
        if ((name && i != named) || distance > least)
            continue;
        if (distance < least)
            meant->count = 0;
        least = distance;
        sb_vec_push(meant, i);
    }
    if (freezing && least == SB_NEVER)
        return sb_fail(error, SB_CONFLICT, "%s phase has ended, so it has no later results to hide",
                       name ? "that" : "every");
    return SB_OK;
}

static sb_status record(sb_request *request, uint32_t phase, bool freezing, json_t *changed) {
    sb_contest_host *host = sb_contest_host_of(request->server);
    json_t *name = json_string(host->contest.definition.phases.items[phase].name);
    json_array_append_new(changed, name);
    json_t *event = json_pack("{ss sO}", "event", freezing ? "freeze" : "unfreeze", "phase", name);
    return sb_contest_host_record(host, event, &request->error);
}

static sb_status change(sb_request *request, bool freezing, sb_ids *meant, json_t *changed) {
    const sb_contest *contest = &sb_contest_host_of(request->server)->contest;
    const char *name = NULL;
    sb_moment now = (sb_moment)sb_now();
    SB_TRY(sb_call_unpack(request, "{s?s !}", "phase", &name));
    SB_TRY(sb_contest_expect(contest, &request->error));
    SB_TRY(choose(&contest->definition, name, now, freezing, meant, &request->error));
    for (size_t i = 0; i < meant->count; i++) {
        /* With nothing to change, the event's own refusal says why. */
        bool last_chance = i + 1 == meant->count && !json_array_size(changed);
        if (last_chance || sb_contest_is_frozen(contest, meant->items[i], now) != freezing)
            SB_TRY(record(request, meant->items[i], freezing, changed));
    }
    SB_TRY(sb_call_contest(request));
    json_object_set(request->result, "changed", changed);
    json_object_set_new(request->result, "frozen", sb_frozen_phases(contest));
    return SB_OK;
}

static sb_status set_frozen(sb_request *request, bool freezing) {
    sb_ids meant = {0};
    json_t *changed = json_array();
    sb_status status = change(request, freezing, &meant, changed);
    json_decref(changed);
    sb_vec_free(&meant);
    return status;
}

static sb_status freeze(sb_request *request) {
    return set_frozen(request, true);
}

static sb_status unfreeze(sb_request *request) {
    return set_frozen(request, false);
}

const sb_call sb_freeze_calls[] = {
    /* Call ([phase]): hides later results, and gives the phases `changed` and those now `frozen`.
     */
    {"contest.freeze", SB_ORGANISER, freeze},
    /* Call ([phase]): shows the results that a freeze hid. */
    {"contest.unfreeze", SB_ORGANISER, unfreeze},
    {0},
};
