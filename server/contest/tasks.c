/* The contest's tasks, as the server's requests meet them. */
#include "server/contest/contest.h"

static bool offers(void *state, const sb_team *team, const char *task) {
    const sb_contest_host *host = state;
    sb_team_task team_task;
    return !sb_team_is_confined(host->server, team) &&
           sb_contest_find(&host->contest, team->is.name, task, &team_task);
}

static sb_status find(const sb_contest_host *host, const sb_team *team, const char *task,
                      sb_team_task *team_task, sb_error *error) {
    if (!sb_contest_find(&host->contest, team->is.name, task, team_task))
        return sb_fail(error, SB_NOT_FOUND, "the contest has no task `%s`", task);
    return SB_OK;
}

json_t *sb_contest_task_row(const sb_contest_host *host, const sb_team *team, const char *task) {
    sb_team_task team_task;
    sb_error unused;
    if (find(host, team, task, &team_task, &unused) != SB_OK)
        return NULL;
    const sb_attempt *latest = sb_ledger_latest(&host->server->ledger, team, task);
    uint64_t used = SB_MIN(latest ? latest->number : 0, team_task.attempts);
    bool open =
        sb_contest_admit(&host->contest, &team_task, (sb_moment)sb_now(), 0, &unused) == SB_OK;
    return json_pack(
        "{ss ss ss ss sb sb sb so so sI sI}", "name", task, "phase", team_task.phase->name,
        "category", team_task.cell->category, "scoring", sb_scoring_name(team_task.cell->scoring),
        "calibrated", team_task.cell->recipe.baseline_multiple > 0, "open", open, "void",
        team_task.voided, "opens", sb_moment_to_json(team_task.phase->start), "closes",
        sb_moment_to_json(team_task.phase->end), "attempts", (json_int_t)team_task.attempts,
        "attempts_left", (json_int_t)(team_task.attempts - used));
}

static void list(void *state, const sb_team *team, json_t *rows) {
    const sb_contest_host *host = state;
    const sb_names *names = &host->contest.definition.slot_names;
    for (uint32_t i = 0; i < names->count; i++)
        json_array_append_new(rows, sb_contest_task_row(host, team, sb_names_at(names, i)));
    const char *name;
    json_t *place;
    json_object_foreach(json_object_get(host->contest.own_by_team, team->is.name), name, place)
        json_array_append_new(rows, sb_contest_task_row(host, team, name));
}

static sb_status describe(void *state, const sb_team *team, const char *task,
                          sb_task_report *report, sb_error *error) {
    sb_team_task team_task;
    SB_TRY(find(state, team, task, &team_task, error));
    const sb_cell *cell = team_task.cell;
    report->task.signature = cell->model ? sb_signature_copy(&cell->model->signature)
                                         : sb_shape_signature(&cell->recipe.shape);
    report->task.rules = cell->recipe.rules;
    report->task.rules.attempts = team_task.attempts;
    report->tested = cell->scoring == SB_BY_ACCURACY;
    return SB_OK;
}

static sb_status admit(void *state, const sb_team *team, const char *task, sb_error *error) {
    const sb_contest_host *host = state;
    sb_team_task team_task;
    SB_TRY(find(host, team, task, &team_task, error));
    return sb_contest_admit(&host->contest, &team_task, (sb_moment)sb_now(), 0, error);
}

typedef struct {
    sb_maker maker;
    sb_target_spec spec;
    sb_stop *stop;
} spec_maker;

static sb_status make(sb_maker *maker, sb_error *error) {
    spec_maker *own = (spec_maker *)maker;
    maker->key = own->spec.key;
    sb_status status = sb_target_spec_make(&own->spec, own->stop, &maker->target, error);
    if (status == SB_INTERRUPTED)
        return sb_fail(error, SB_UNAVAILABLE, "the server is stopping; no attempt was spent");
    return status;
}

static void free_maker(sb_maker *maker) {
    sb_target_spec_free(&((spec_maker *)maker)->spec);
}

static uint64_t bulk_of(const sb_cell *cell) {
    return sb_cell_transitions(cell) + cell->recipe.shape.inputs;
}

/* The server keeps every attempt's target, and in practice a team picks their size and number. */
static sb_status check_room(const sb_contest_host *host, const sb_team *team, const sb_cell *wanted,
                            sb_error *error) {
    const sb_contest *contest = &host->contest;
    uint64_t total = bulk_of(wanted);
    const char *name;
    json_t *place;
    json_object_foreach(json_object_get(contest->own_by_team, team->is.name), name, place) {
        const sb_attempt *latest = sb_ledger_latest(&host->server->ledger, team, name);
        const sb_cell *cell = &contest->own_tasks.items[json_integer_value(place)].cell;
        total += latest ? latest->number * bulk_of(cell) : 0;
    }
    if (total > SB_MAX_PRACTICE_TOTAL)
        return sb_fail(error, SB_LIMIT,
                       "the targets of your team's own tasks would pass the limit of %d "
                       "transitions and inputs in all",
                       SB_MAX_PRACTICE_TOTAL);
    return SB_OK;
}

static sb_status prepare(void *state, const sb_team *team, const char *task, uint32_t number,
                         sb_maker **maker, sb_error *error) {
    sb_contest_host *host = state;
    sb_team_task team_task;
    spec_maker own = {{.make = make, .free = free_maker}, .stop = &host->server->stopping};
    SB_TRY(find(host, team, task, &team_task, error));
    if (team_task.slot == SB_NONE)
        SB_TRY(check_room(host, team, team_task.cell, error));
    SB_TRY(sb_contest_specify_target(&host->contest, team->is.name, &team_task, number, &own.spec,
                                     error));
    *maker = sb_duplicate(&own, 1, sizeof own);
    return SB_OK;
}

static bool reveals_score(void *state, const sb_attempt *attempt) {
    const sb_contest_host *host = state;
    sb_team_task team_task;
    return sb_contest_find(&host->contest, attempt->team->is.name, attempt->name, &team_task) &&
           (team_task.slot == SB_NONE ||
            !sb_contest_withholds(&host->contest, team_task.phase, (sb_moment)sb_now()));
}

static sb_status check_prune(void *state, sb_error *error) {
    if (sb_contest_loaded(&((const sb_contest_host *)state)->contest))
        return sb_fail(error, SB_CONFLICT,
                       "a contest's archive is made from the journal; take it first, then "
                       "prune with --all");
    return SB_OK;
}

const sb_extension sb_contest_extension = {
    .name = SB_CONTEST,
    .state_size = sizeof(sb_contest_host),
    .start = sb_contest_start,
    .stop = sb_contest_stop,
    .check_prune = check_prune,
    .offers = offers,
    .list = list,
    .describe = describe,
    .admit = admit,
    .prepare = prepare,
    .reveals_score = reveals_score,
    .gives_receipts = sb_contest_gives_receipts,
};
