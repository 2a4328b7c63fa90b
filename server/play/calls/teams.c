/* The calls that add and list teams, and revoke or reissue their tokens. */
#include "server/play/calls/shared.h"

static sb_status add(sb_request *request) {
    const char *name;
    int ranked = true;
    json_t *details = NULL;
    SB_TRY(sb_call_unpack(request, "{s:s, s?b, s?o !}", "name", &name, "ranked", &ranked, "details",
                          &details));
    if (details && !json_is_object(details))
        return sb_fail(&request->error, SB_INVALID, "a team's `details` are an object");
    SB_TRY(sb_details_check(request->server, details, &request->error));
    SB_TRY(sb_entrant_name_check(request->server, name, &request->error));
    char token[SB_TOKEN_SIZE];
    SB_TRY(sb_ledger_add_team(&request->server->ledger, name, ranked, details, token,
                              &request->error));
    request->result = json_pack("{s:s, s:s}", "name", name, "token", token);
    return SB_OK;
}

static sb_status list(sb_request *request) {
    const sb_ledger *ledger = &request->server->ledger;
    SB_TRY(sb_call_unpack(request, "{!}"));
    request->result = json_array();
    for (size_t id = 1; id < ledger->teams.count; id++) {
        const sb_team *team = ledger->teams.items[id];
        json_array_append_new(request->result,
                              json_pack("{s:s, s:b, s:b, s:I, s:I, s:O}", "name", team->is.name,
                                        "ranked", team->is.ranked, "revoked", team->is.revoked,
                                        "attempts", (json_int_t)team->attempts.count,
                                        "journal_bytes", (json_int_t)team->journal_bytes, "details",
                                        team->is.details));
    }
    return SB_OK;
}

static sb_status named_team(sb_request *request, sb_team **team) {
    const char *name;
    SB_TRY(sb_call_unpack(request, "{s:s !}", "name", &name));
    SB_TRY(sb_call_team(request, name, team));
    if ((*team)->is.organiser)
        return sb_fail(&request->error, SB_DENIED,
                       "to replace the organiser's token, delete organiser.token from the data "
                       "folder and restart the server");
    return SB_OK;
}

static sb_status revoke_token(sb_request *request) {
    sb_team *team;
    SB_TRY(named_team(request, &team));
    SB_TRY(sb_ledger_revoke(&request->server->ledger, team, &request->error));
    request->result = json_pack("{s:s, s:b}", "name", team->is.name, "revoked", true);
    return SB_OK;
}

static sb_status reissue_token(sb_request *request) {
    sb_team *team;
    char token[SB_TOKEN_SIZE];
    SB_TRY(named_team(request, &team));
    SB_TRY(sb_ledger_reissue(&request->server->ledger, team, token, &request->error));
    request->result = json_pack("{s:s, s:s}", "name", team->is.name, "token", token);
    return SB_OK;
}

const sb_call sb_team_calls[] = {
    /* Call (name, [ranked], [details]): the `token`, told this once. */
    {"team.add", SB_ORGANISER, add},
    /* Call (): the teams, with their use of the journal. */
    {"team.list", SB_ORGANISER, list, .read_only = true},
    /* Call (name): ends a token, on open connections too. */
    {"team.revoke", SB_ORGANISER, revoke_token},
    /* Call (name): replaces a token; the counts stay. */
    {"team.reissue", SB_ORGANISER, reissue_token},
    {0},
};
