/* Adding many teams at once, and ranking or unranking one. */
#include "common/contest/addresses.h"
#include "server/contest/contest.h"

enum {
    /* Limit (contests): teams in one roster. */
    SB_MAX_ROSTER = 10000
};

typedef struct {
    const char *name;
    int ranked;
    json_t *details;
    sb_team *known;
} entry;

/* A known team stays ranked or unranked: an old roster must not undo a disqualification. */
static sb_status read_entry(sb_server *server, json_t *row, entry *read, sb_error *error) {
    const sb_ledger *ledger = &server->ledger;
    *read = (entry){.ranked = true};
    if (json_unpack(row, "{ss s?b s?o !}", "name", &read->name, "ranked", &read->ranked, "details",
                    &read->details) != 0 ||
        (read->details && !json_is_object(read->details)))
        return sb_fail(error, SB_INVALID, "a team is {name, ranked?, details?}");
    SB_TRY(sb_details_check(server, read->details, error));
    read->known = sb_ledger_team(ledger, read->name);
    if (read->known && read->known->is.organiser)
        return sb_fail(error, SB_CONFLICT, "`%s` is the organiser's own name", read->name);
    if (read->known && sb_team_is_confined(server, read->known))
        return sb_fail(error, SB_CONFLICT, "`%s` belongs to a lab", read->name);
    if (read->known)
        read->ranked = read->known->is.ranked;
    if (read->known && !read->details)
        read->details = read->known->is.details;
    return read->known ? SB_OK : sb_entrant_name_check(server, read->name, error);
}

static sb_status enter(sb_server *server, json_t *row, json_t *entered, sb_error *error) {
    sb_ledger *ledger = &server->ledger;
    entry team;
    char token[SB_TOKEN_SIZE];
    SB_TRY(read_entry(server, row, &team, error));
    SB_TRY(team.known
               ? sb_ledger_describe_team(ledger, team.known, team.ranked, team.details, error)
               : sb_ledger_add_team(ledger, team.name, team.ranked, team.details, token, error));
    json_array_append_new(entered, json_pack("{ss sb ss?}", "name", team.name, "ranked",
                                             team.ranked, "token", team.known ? NULL : token));
    return SB_OK;
}

static sb_status check_rows(sb_server *server, json_t *rows, sb_lookalikes *newcomers,
                            sb_error *error) {
    for (size_t i = 0; i < json_array_size(rows); i++) {
        entry team;
        SB_TRY(read_entry(server, json_array_get(rows, i), &team, error));
        if (team.known)
            continue;
        SB_TRY(sb_lookalikes_check(newcomers, team.name, error));
        sb_lookalikes_add(newcomers, team.name);
    }
    return SB_OK;
}

static sb_status check_roster(const sb_contest_host *host, json_t *rows, sb_error *error) {
    if (!json_array_size(rows) || json_array_size(rows) > SB_MAX_ROSTER)
        return sb_fail(error, SB_LIMIT, "a roster lists from 1 to %d teams", SB_MAX_ROSTER);
    sb_lookalikes newcomers = {0};
    sb_status status = check_rows(host->server, rows, &newcomers, error);
    if (status == SB_OK)
        status =
            sb_contest_check_size(host, &host->contest.definition, newcomers.names.count, error);
    sb_lookalikes_free(&newcomers);
    return status;
}

json_t *sb_addresses_of_teams(const sb_server *server) {
    json_t *directory = json_object();
    for (size_t id = 1; id < server->ledger.teams.count; id++) {
        const sb_team *team = server->ledger.teams.items[id];
        if (!sb_team_is_confined(server, team))
            sb_addresses_add(directory, team->is.name, team->is.details);
    }
    return directory;
}

static void flag_shared_addresses(const sb_server *server, json_t *entered) {
    json_t *directory = sb_addresses_of_teams(server), *row;
    size_t i;
    json_array_foreach(entered, i, row) {
        const sb_team *team = sb_ledger_team(&server->ledger, sb_json_text(row, "name"));
        const char *sharer = sb_addresses_sharer(directory, team->is.name, team->is.details);
        if (sharer)
            json_object_set_new(row, "same_address_as", json_string(sharer));
    }
    json_decref(directory);
}

/* Nothing is added unless every row is good. A token is told only once, so should a write fail
 * midway, the reply still holds those of the teams before it. */
static sb_status import(sb_request *request) {
    json_t *rows;
    SB_TRY(sb_call_unpack(request, "{so !}", "teams", &rows));
    SB_TRY(check_roster(sb_contest_host_of(request->server), rows, &request->error));
    json_t *entered = json_array();
    sb_status status = SB_OK;
    for (size_t i = 0; status == SB_OK && i < json_array_size(rows); i++)
        status = enter(request->server, json_array_get(rows, i), entered, &request->error);
    flag_shared_addresses(request->server, entered);
    request->result = json_pack("{so ss?}", "teams", entered, "failure",
                                status == SB_OK ? NULL : request->error.message);
    return SB_OK;
}

/* During a contest this is a ruling too, since it can change the winner. */
static sb_status set_ranked(sb_request *request, bool ranked) {
    sb_contest_host *host = sb_contest_host_of(request->server);
    const char *name, *reason;
    sb_team *team;
    SB_TRY(sb_call_unpack(request, "{ss ss !}", "name", &name, "reason", &reason));
    SB_TRY(sb_call_team(request, name, &team));
    if (team->is.organiser)
        return sb_fail(&request->error, SB_CONFLICT, "the organiser is not in the standings");
    if (sb_contest_loaded(&host->contest))
        SB_TRY(sb_contest_host_record(host,
                                      json_pack("{ss ss ss}", "event", ranked ? "rank" : "unrank",
                                                "team", name, "reason", reason),
                                      &request->error));
    SB_TRY(sb_ledger_describe_team(&request->server->ledger, team, ranked, team->is.details,
                                   &request->error));
    request->result = json_pack("{ss sb}", "name", name, "ranked", ranked);
    return SB_OK;
}

static sb_status rank(sb_request *request) {
    return set_ranked(request, true);
}

static sb_status unrank(sb_request *request) {
    return set_ranked(request, false);
}

const sb_call sb_roster_calls[] = {
    /* Call (teams): many teams, or none. */
    {"team.import", SB_ORGANISER, import},
    /* Call (name, reason): gives a team a place in the standings. */
    {"team.rank", SB_ORGANISER, rank},
    /* Call (name, reason): takes a team's place away. */
    {"team.unrank", SB_ORGANISER, unrank},
    {0},
};
