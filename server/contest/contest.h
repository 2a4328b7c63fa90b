/* The contest as an extension of the server, and what its calls share. */
#pragma once

#include "server/contest/host.h"

extern const sb_extension sb_contest_extension;

static inline sb_contest_host *sb_contest_host_of(const sb_server *server) {
    return sb_server_state(server, &sb_contest_extension);
}

/* The task as `tasks` lists it. */
json_t *sb_contest_task_row(const sb_contest_host *host, const sb_team *team, const char *task);

/* The call `contest`, with which the organiser's rulings end too. */
sb_step sb_call_contest;

/* What `contest` gives, less the clock, so that an event stream repeats it only when there is news.
 */
json_t *sb_contest_news(const sb_contest *contest);

/* Takes the arguments of `board`, and gives every phase's: {now, first, boards}. */
sb_status sb_contest_boards(sb_request *request, json_t **boards);

/* A directory of every entrant's mail addresses. The caller releases it. */
json_t *sb_addresses_of_teams(const sb_server *server);
