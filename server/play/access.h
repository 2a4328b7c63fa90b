/* Who may do what. Each team has a role, and each request says what access it needs. */
#pragma once

#include "server/play/server.h"

typedef enum {
    SB_ROLE_ENTRANT, /* any team that has been given no other */
    SB_ROLE_STUDENT, /* these two are made by an extension, and confined to its tasks */
    SB_ROLE_LECTURER,
    SB_ROLE_ORGANISER,
} sb_role;

typedef enum {
    SB_ANYONE,   /* no token is needed */
    SB_TEAM,     /* any token will do */
    SB_ENTRANT,  /* an entrant or the organiser */
    SB_LECTURER, /* a lecturer or the organiser */
    SB_ORGANISER,
} sb_access;

/* Roles are not stored: the extension that made a team assigns its role again at each start. */
void sb_role_assign(sb_server *server, const sb_team *team, sb_role role);
sb_role sb_role_of(const sb_server *server, const sb_team *team);
bool sb_team_is_confined(const sb_server *server, const sb_team *team);

/* `team` is NULL for a caller with no token. */
sb_status sb_access_check(const sb_server *server, const sb_team *team, sb_access access,
                          sb_error *error);

/* Refuses details from outside that would pass a team off as an extension's. They may be NULL. */
sb_status sb_details_check(const sb_server *server, const json_t *details, sb_error *error);

/* Refuses a new entrant's name if it is no label, is taken, or would pass for another's. */
sb_status sb_entrant_name_check(sb_server *server, const char *name, sb_error *error);
