/* The calls that load and amend a contest, make the organiser's rulings, or add a practice task
 * or a learner's name. Each becomes an event (common/contest/contest.h). */
#include "common/base/fields.h"
#include "common/model/model_json.h"
#include "server/contest/contest.h"

/* Records the event, which it takes over, and replies with the contest as it then stands. */
static sb_status rule(sb_request *request, json_t *event) {
    SB_TRY(sb_contest_host_record(sb_contest_host_of(request->server), event, &request->error));
    return sb_call_contest(request);
}

static const sb_team *first_player(const sb_ledger *ledger, const sb_hosted *hosted) {
    for (size_t i = 0; i < ledger->attempts.count; i++) {
        const sb_attempt *attempt = ledger->attempts.items[i];
        if (attempt->hosted == hosted && !attempt->team->is.organiser)
            return attempt->team;
    }
    return NULL;
}

static sb_status find_hosted(void *context, const char *source, json_t **model, sb_error *error) {
    const sb_contest_host *host = context;
    const sb_ledger *ledger = &host->server->ledger;
    const json_t *held = json_object_get(host->contest.definition.json, "models");
    const char *name = sb_hosted_name(source);
    if (!name)
        return sb_fail(error, SB_INVALID, "`models` does not hold `%s`", source);
    if ((*model = json_incref(json_object_get(held, source))))
        return SB_OK;
    const sb_hosted *hosted = sb_ledger_target(ledger, name);
    if (!hosted)
        return sb_fail(error, SB_NOT_FOUND, "no target `%s` is hosted; see `sibyl target add`",
                       name);
    if (hosted->target->task.rules.live)
        return sb_fail(error, SB_INVALID,
                       "`%s` is a live system, whose answers an audit could not check. Give a "
                       "model of it as the source, from `sibyl learn --system`; or leave it out, "
                       "and teams can play it beside the contest",
                       name);
    const sb_team *player = first_player(ledger, hosted);
    if (player)
        return sb_fail(error, SB_CONFLICT, "the team `%s` has already played the target `%s`",
                       player->is.name, name);
    *model = sb_model_to_json(&hosted->target->task.signature, &hosted->target->machine);
    return SB_OK;
}

static bool is_held(const sb_cells *held, const sb_cell *cell) {
    for (size_t i = 0; i < held->count; i++)
        if (!strcmp(held->items[i].name, cell->name))
            return sb_cell_plays_alike(&held->items[i], cell);
    return false;
}

/* A cell that is kept is not checked again: if it has been played, it could not be mended. */
static sb_status check_file(const sb_contest_host *host, const sb_definition *next,
                            sb_error *error) {
    for (size_t i = 0; i < next->cells.count; i++)
        if (!is_held(&host->contest.definition.cells, &next->cells.items[i]))
            SB_TRY(sb_cell_check(&next->cells.items[i], error));
    return sb_contest_check_size(host, next, 0, error);
}

static sb_edition edition_of(const sb_contest_host *host) {
    return sb_contest_loaded(&host->contest) ? host->contest.definition.edition : SB_EDITION_LATEST;
}

/* The event holds every fixed model, so that neither a restart nor an audit need look for one. */
static sb_status add_file(sb_contest_host *host, const json_t *file, json_t *event,
                          sb_error *error) {
    sb_model_finder finder = {.find = find_hosted, .context = host};
    sb_definition definition;
    SB_TRY(sb_definition_parse(file, edition_of(host), &finder, &definition, error));
    json_object_set(event, "file", definition.json);
    sb_status status = check_file(host, &definition, error);
    sb_definition_free(&definition);
    return status;
}

static sb_status set_file(sb_request *request, const json_t *file, json_t *event) {
    sb_contest_host *host = sb_contest_host_of(request->server);
    sb_status status = add_file(host, file, event, &request->error);
    if (status != SB_OK) {
        json_decref(event);
        return status;
    }
    SB_TRY(rule(request, event));
    return sb_contest_host_reserve_targets(host, &request->error);
}

static sb_status load(sb_request *request) {
    json_t *file;
    SB_TRY(sb_call_unpack(request, "{so !}", "file", &file));
    sb_contest_host *host = sb_contest_host_of(request->server);
    SB_TRY(sb_contest_make_key(host, &request->error));
    sb_key secret = sb_key_fresh();
    return set_file(request, file,
                    json_pack("{ss si ss ss}", "event", "load", "edition", SB_EDITION_LATEST,
                              "secret", sb_key_to_hex(&secret).text, "key",
                              sb_key_to_hex(&host->signer.public_key).text));
}

static json_t *played_phases(const sb_contest *contest) {
    json_t *flags = json_array();
    for (size_t i = 0; i < contest->definition.phases.count; i++)
        json_array_append_new(flags, json_false());
    for (size_t i = 0; i < contest->played.count; i++)
        if (contest->played.items[i])
            json_array_set_new(flags, contest->definition.slots.items[i].phase, json_true());
    return flags;
}

static sb_status amend(sb_request *request) {
    json_t *file;
    const char *reason;
    SB_TRY(sb_call_unpack(request, "{so ss !}", "file", &file, "reason", &reason));
    const sb_contest *contest = &sb_contest_host_of(request->server)->contest;
    SB_TRY(set_file(request, file,
                    json_pack("{ss ss so}", "event", "amend", "reason", reason, "played",
                              played_phases(contest))));
    json_object_set_new(request->result, "frozen", sb_frozen_phases(contest));
    return SB_OK;
}

/* The event is named after the call, and is its arguments, which it checks itself once they are
 * known to be these. */
static sb_status relay(sb_request *request, const char *const *keys) {
    SB_TRY(sb_fields_check(request->arguments, keys, &request->error));
    json_t *event = json_copy(request->arguments);
    json_object_set_new(event, "event", json_string(request->call->name + strlen("contest.")));
    return rule(request, event);
}

static sb_status rule_on_contest(sb_request *request) {
    return relay(request, (const char *[]){"reason", NULL});
}

static sb_status rule_on_task(sb_request *request) {
    return relay(request, (const char *[]){"task", "reason", NULL});
}

static sb_status announce(sb_request *request) {
    return relay(request, (const char *[]){"text", NULL});
}

static sb_status grant(sb_request *request) {
    const char *name;
    sb_team *team;
    SB_TRY(sb_call_unpack(request, "{ss}", "team", &name));
    SB_TRY(sb_call_team(request, name, &team));
    return relay(request, (const char *[]){"team", "task", "reason", NULL});
}

static sb_status check_settings(const json_t *settings, sb_edition edition, sb_error *error) {
    if (json_dumpb(settings, NULL, 0, JSON_COMPACT) > SB_MAX_REMARK)
        return sb_fail(error, SB_LIMIT, "a task's settings may take %d bytes at most",
                       SB_MAX_REMARK);
    sb_cell cell = {.category = "own"};
    sb_status status = sb_own_task_parse(settings, edition, &cell, error);
    if (status == SB_OK)
        status = sb_cell_check(&cell, error);
    sb_cell_free(&cell);
    return status;
}

static sb_status practise(sb_request *request) {
    sb_contest_host *host = sb_contest_host_of(request->server);
    SB_TRY(check_settings(request->arguments, edition_of(host), &request->error));
    json_t *event = json_pack("{ss ss sO}", "event", "practice", "team", request->team->is.name,
                              "task", request->arguments);
    SB_TRY(sb_contest_host_record(host, event, &request->error));
    request->result =
        sb_contest_task_row(host, request->team, sb_vec_last(&host->contest.own_tasks).cell.name);
    return SB_OK;
}

static sb_status name_learner(sb_request *request) {
    const char *learner;
    SB_TRY(sb_call_unpack(request, "{ss !}", "learner", &learner));
    if (request->team->is.organiser)
        return sb_fail(&request->error, SB_CONFLICT, "the organiser is not in the standings");
    SB_TRY(sb_ledger_check_label("learner", learner, &request->error));
    json_t *event = json_pack("{ss ss ss}", "event", "learner", "team", request->team->is.name,
                              "learner", learner);
    SB_TRY(sb_contest_host_record(sb_contest_host_of(request->server), event, &request->error));
    request->result = json_incref(request->arguments);
    return SB_OK;
}

const sb_call sb_contest_calls[] = {
    /* Call (learner): names the team's learner. */
    {"team.learner", SB_ENTRANT, name_learner},
    /* Call (source): makes a practice task. It also takes a category's other settings. */
    {"contest.practice", SB_ENTRANT, practise},
    /* Call (file): starts the contest from its file's JSON. */
    {"contest.load", SB_ORGANISER, load},
    /* Call (file, reason): replaces the contest's file. */
    {"contest.amend", SB_ORGANISER, amend},
    /* Call ([reason]): stops all play. */
    {"contest.pause", SB_ORGANISER, rule_on_contest},
    /* Call (): lets play go on. */
    {"contest.resume", SB_ORGANISER, rule_on_contest},
    /* Call (text): tells every team. */
    {"contest.announce", SB_ORGANISER, announce},
    /* Call (task, reason): takes a task or a cell out of the contest. */
    {"contest.void", SB_ORGANISER, rule_on_task},
    /* Call (task, reason): brings a void task or cell back. */
    {"contest.reinstate", SB_ORGANISER, rule_on_task},
    /* Call (team, task, reason): an extra attempt. */
    {"contest.grant", SB_ORGANISER, grant},
    /* Call (): ends the contest and reveals its secret. */
    {"contest.close", SB_ORGANISER, rule_on_contest},
    {0},
};
