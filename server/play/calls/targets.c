/* Hosted targets, and the tasks that a team can play. */
#include "server/play/calls/shared.h"

#include "common/rules/json.h"
#include "server/play/loans.h"
#include "server/play/tasks.h"

static json_t *task_to_json(const sb_server *server, const char *name, const sb_task *task) {
    json_t *row = json_pack("{s:s}", "name", name);
    sb_task_write(row, task);
    json_object_set_new(row, "equivalence", json_boolean(task->rules.equivalence_budget));
    if (!task->rules.live)
        return row;
    bool is_lent = sb_is_lent(server, sb_ledger_target(&server->ledger, name));
    json_object_set_new(row, "system", json_string(is_lent ? "present" : "away"));
    return row;
}

json_t *sb_hosted_to_json(const sb_request *request, const sb_hosted *hosted) {
    json_t *row = task_to_json(request->server, hosted->name, &hosted->target->task);
    if (request->team->is.organiser) {
        const sb_target *target = hosted->target;
        json_object_set_new(row, "size",
                            target->task.rules.live == SB_LIVE_UNMODELLED
                                ? json_null()
                                : json_integer(sb_machine_count(&target->machine)));
        json_object_set_new(row, "listed", json_boolean(hosted->listing == SB_LISTED));
    }
    return row;
}

/* The target that the ledger's name `index` now stands for, if any. */
static const sb_hosted *named(const sb_ledger *ledger, uint32_t index) {
    return sb_ledger_target(ledger, sb_names_at(&ledger->target_names, index));
}

static sb_status list(sb_request *request) {
    const sb_ledger *ledger = &request->server->ledger;
    SB_TRY(sb_call_unpack(request, "{!}"));
    request->result = json_array();
    for (uint32_t i = 0; i < ledger->target_names.count; i++) {
        const sb_hosted *hosted = named(ledger, i);
        if (hosted && (hosted->listing == SB_LISTED || request->team->is.organiser))
            json_array_append_new(request->result, sb_hosted_to_json(request, hosted));
    }
    return SB_OK;
}

static sb_status remove_target(sb_request *request) {
    sb_ledger *ledger = &request->server->ledger;
    const char *name;
    SB_TRY(sb_call_unpack(request, "{s:s !}", "name", &name));
    sb_hosted *hosted = sb_ledger_target(ledger, name);
    if (!hosted)
        return sb_fail(&request->error, SB_NOT_FOUND, "there is no target called `%s`", name);
    if (hosted->listing == SB_UNLISTED)
        return sb_fail(&request->error, SB_CONFLICT, "a contest or a class uses `%s`", name);
    SB_TRY(sb_ledger_list_target(ledger, hosted, SB_REMOVED, &request->error));
    request->result = json_pack("{s:s}", "name", name);
    return SB_OK;
}

static json_t *progress_to_json(const sb_task_report *report, bool admitted) {
    const sb_attempt_report *latest = &report->attempt;
    uint64_t attempts = report->task.rules.attempts;
    uint64_t left = attempts > INT64_MAX ? attempts : attempts - SB_MIN(attempts, latest->number);
    bool under_way = latest->number && latest->state <= SB_ATTEMPT_LOCKED;
    json_t *row = json_pack("{s:b, s:o, s:b, s:I}", "tested", report->tested, "attempts_left",
                            sb_limit_to_json(left), "open", admitted && (left || under_way),
                            "attempt", (json_int_t)latest->number);
    json_object_update_new(row, sb_report_to_json(latest));
    /* In a task's row, `equivalence` says whether such queries are allowed. */
    json_object_set(row, "equivalence_queries", json_object_get(row, "equivalence"));
    json_object_del(row, "equivalence");
    return row;
}

/* Adds the row, which has a name, with what the caller is told of that task. */
static void add_task(sb_request *request, json_t *row, bool admitted) {
    const char *name = sb_json_text(row, "name");
    sb_task_report report;
    if (sb_task_describe(request, name, &report) != SB_OK)
        return;
    json_t *full = task_to_json(request->server, name, &report.task);
    json_object_update_new(full, progress_to_json(&report, admitted));
    json_object_update(full, row);
    json_array_append_new(request->result, full);
    sb_signature_free(&report.task.signature);
}

static void add_extension_tasks(sb_request *request, const sb_extension *extension) {
    json_t *rows = json_array(), *row;
    size_t i;
    extension->list(extension->state, request->team, rows);
    json_array_foreach(rows, i, row) {
        const char *name = sb_json_text(row, "name");
        add_task(request, row,
                 !extension->admit(extension->state, request->team, name, &request->error));
    }
    json_decref(rows);
}

static sb_status tasks(sb_request *request) {
    const sb_names *names = &request->server->ledger.target_names;
    SB_TRY(sb_call_unpack(request, "{!}"));
    request->result = json_array();
    for (uint32_t i = 0; i < names->count; i++) {
        json_t *row = json_pack("{s:s}", "name", sb_names_at(names, i));
        add_task(request, row, true);
        json_decref(row);
    }
    for (const sb_extension *each = request->server->extensions; each->name; each++)
        if (each->list)
            add_extension_tasks(request, each);
    return SB_OK;
}

const sb_call sb_target_calls[] = {
    /* Call (): the hosted targets and their rules; `size` for the organiser. Here and in `tasks`, a
     * live one's `system` is `present` or `away`. */
    {"target.list", SB_ENTRANT, list, .read_only = true},
    /* Call (name): stops hosting a target. Its attempts keep their counts. */
    {"target.remove", SB_ORGANISER, remove_target},
    /* Call (): each task's rules, whether it is `open`, and the team's latest attempt at it. */
    {"tasks", SB_TEAM, tasks, .read_only = true},
    {0},
};
