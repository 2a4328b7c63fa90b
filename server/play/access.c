/* Roles, and the one check of permission. */
#include "server/play/access.h"

#include "server/play/extension.h"

void sb_role_assign(sb_server *server, const sb_team *team, sb_role role) {
    sb_vec_resize(&server->roles, server->ledger.teams.count);
    server->roles.items[team->id] = role;
}

sb_role sb_role_of(const sb_server *server, const sb_team *team) {
    if (team->is.organiser)
        return SB_ROLE_ORGANISER;
    return team->id < server->roles.count ? server->roles.items[team->id] : SB_ROLE_ENTRANT;
}

bool sb_team_is_confined(const sb_server *server, const sb_team *team) {
    sb_role role = sb_role_of(server, team);
    return role == SB_ROLE_STUDENT || role == SB_ROLE_LECTURER;
}

sb_status sb_access_check(const sb_server *server, const sb_team *team, sb_access access,
                          sb_error *error) {
    if (!team)
        return access == SB_ANYONE ? SB_OK : sb_fail(error, SB_DENIED, "this needs a token");
    if (team->is.organiser)
        return SB_OK;
    if (access == SB_ENTRANT && sb_team_is_confined(server, team))
        return sb_fail(error, SB_DENIED, "a lab's token is for that lab alone");
    if (access == SB_LECTURER && sb_role_of(server, team) != SB_ROLE_LECTURER)
        return sb_fail(error, SB_DENIED, "only the lab's lecturer may do this");
    if (access == SB_ORGANISER)
        return sb_fail(error, SB_DENIED,
                       "only the organiser may do this, and the token is team `%s`'s",
                       team->is.name);
    return SB_OK;
}

sb_status sb_details_check(const sb_server *server, const json_t *details, sb_error *error) {
    for (const sb_extension *each = server->extensions; each->name; each++)
        if (each->own_detail && json_is_object(json_object_get(details, each->own_detail)))
            return sb_fail(error, SB_INVALID,
                           "only the server may put an object under `%s` in a team's details",
                           each->own_detail);
    return SB_OK;
}

sb_status sb_entrant_name_check(sb_server *server, const char *name, sb_error *error) {
    const sb_ledger *ledger = &server->ledger;
    SB_TRY(sb_ledger_check_team_name(ledger, name, error));
    for (; server->teams_named < ledger->teams.count; server->teams_named++) {
        const sb_team *team = ledger->teams.items[server->teams_named];
        if (!sb_team_is_confined(server, team))
            sb_lookalikes_add(&server->entrant_names, team->is.name);
    }
    return sb_lookalikes_check(&server->entrant_names, name, error);
}
