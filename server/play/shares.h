/* Each team's share of the server. A team that has had its time in this turn of the loop, is past
 * its rate, or has written its part of the next sync, waits while the others go on. */
#pragma once

#include "server/play/request.h"

typedef struct {
    uint64_t connections;
    uint64_t input, output, hypotheses; /* bytes in memory */

    const sb_team *team;
    uint64_t turn;
    double spent;            /* seconds of the loop in that turn */
    double credit, credited; /* requests that it may make at once, as of that time */
    uint64_t sync, written;  /* its bytes in the journal before that sync's */
    STAILQ_HEAD(, sb_request) waiting;
    bool enlisted; /* in `queued` */
} sb_share;

/* Zeroed is empty. */
typedef struct sb_shares {
    SB_VEC(sb_share *) all;    /* that of callers with no token, then each team's by id */
    SB_VEC(sb_share *) queued; /* those with requests waiting */
    uint64_t turn;
} sb_shares;

void sb_shares_free(sb_shares *shares);

/* `team` may be NULL. The share never moves. */
sb_share *sb_share_of(const sb_server *server, const sb_team *team);

/* Adds to the share's `input`, unless that would pass the limit; the caller subtracts it again. */
sb_status sb_share_take_input(const sb_request *request, uint64_t bytes, const char *what,
                              sb_error *error);

/* Calls `run` on the request, now if its team has time left and otherwise in a later turn. */
void sb_shares_take(sb_request *request, void (*run)(sb_request *request));

/* Calls `run` now, which may free the request. A student pays for the time out of her rate.
 */
void sb_shares_charge(sb_request *request, void (*run)(sb_request *request));

/* Starts a turn. Gives the seconds until a waiting request can run, or INFINITY. */
double sb_shares_next(sb_server *server, void (*run)(sb_request *request));
