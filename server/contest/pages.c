/* What a team's page and the organiser's show. Each is one call, so that it needs one stream. */
#include "server/contest/signups.h"
#include "server/play/calls/shared.h"

enum {
    LATEST_ATTEMPTS = 200 /* as many as a team's page can usefully list */
};

/* Only ever the caller's own, so that the organiser's token shows nothing frozen on a projector. */
static sb_status own_attempts(sb_request *request) {
    sb_contest_host *host = sb_contest_host_of(request->server);
    const sb_attempts *attempts = &request->team->attempts;
    json_t *rows = json_array();
    for (size_t i = attempts->count; i-- && json_array_size(rows) < LATEST_ATTEMPTS;) {
        json_t *row = sb_attempt_to_json(request, attempts->items[i]);
        json_object_set_new(row, "receipt",
                            json_boolean(sb_contest_gives_receipts(host, attempts->items[i])));
        json_array_append_new(rows, row);
    }
    request->result = json_pack("{ss sI so}", "team", request->team->is.name, "count",
                                (json_int_t)attempts->count, "attempts", rows);
    return SB_OK;
}

static json_t *tasks_of(const sb_request *request, sb_contest_host *host) {
    json_t *rows = json_array(), *row;
    size_t i;
    sb_contest_extension.list(host, request->team, rows);
    json_array_foreach(rows, i, row) {
        const char *name = sb_json_text(row, "name");
        const sb_attempt *latest = sb_ledger_latest(&request->server->ledger, request->team, name);
        sb_team_task task;
        sb_contest_find(&host->contest, request->team->is.name, name, &task);
        json_t *cell = sb_cell_describe(task.cell);
        json_object_set(row, "budget", json_object_get(cell, "budget"));
        json_object_set(row, "cost_budget", json_object_get(cell, "cost_budget"));
        json_object_set_new(row, "latest",
                            latest ? sb_attempt_to_json(request, latest) : json_null());
        json_decref(cell);
    }
    return rows;
}

static sb_status team_page(sb_request *request) {
    const sb_server *server = request->server;
    sb_contest_host *host = sb_contest_host_of(server);
    SB_TRY(sb_contest_expect(&host->contest, &request->error));
    if (request->team->is.organiser)
        return sb_fail(&request->error, SB_DENIED, "the organiser's token is for /organise");
    SB_TRY(own_attempts(request));
    json_object_update_new(
        request->result,
        json_pack("{so so sb ss? ss? ss?}", "contest", sb_contest_news(&host->contest), "tasks",
                  tasks_of(request, host), "ranked", request->team->is.ranked, "learner",
                  sb_contest_learner(&host->contest, request->team->is.name), "listen",
                  server->listen_address, "fingerprint", server->fingerprint));
    return SB_OK;
}

static sb_status organiser_page(sb_request *request) {
    const sb_contest *contest = &sb_contest_host_of(request->server)->contest;
    SB_TRY(sb_contest_expect(contest, &request->error));
    SB_TRY(sb_call_find(request->server, "server.status")->step(request));
    request->result =
        json_pack("{so so so so}", "status", request->result, "contest", sb_contest_news(contest),
                  "frozen", sb_frozen_phases(contest), "queue", sb_signup_queue(request->server));
    return SB_OK;
}

const sb_call sb_page_calls[] = {
    /* Call (): the caller's name and latest 200 attempts. */
    {"board.team", SB_ENTRANT, own_attempts, .read_only = true},
    /* Call (): the team's attempts, `tasks` and `learner`, and the `contest`. */
    {"team.page", SB_ENTRANT, team_page, .read_only = true},
    /* Call (): the server's `status`, the `contest`, its `frozen` phases and the `queue`. */
    {"organiser.page", SB_ORGANISER, organiser_page, .read_only = true},
    {0},
};
