/* The contest that a server holds: the pure state of common/contest, kept in step with the ledger's
 * notes. Loop thread only. */
#pragma once

#include "common/contest/standings.h"
#include "server/play/extension.h"

enum {
    SB_MAX_STANDINGS = 250000 /* teams times a phase's cells: the scores in one table */
};

extern const sb_extension sb_contest_extension;

/* A reply that stays true until the ledger or the cutoff changes. */
typedef struct {
    json_t *json;
    uint64_t revision;
    sb_moment cutoff;
} sb_kept_reply;

typedef struct {
    sb_server *server;
    sb_contest contest;
    sb_signer signer;
    sb_kept_reply standings[SB_MAX_PHASES], progress[SB_MAX_PHASES];
} sb_contest_host;

static inline sb_contest_host *sb_contest_host_of(const sb_server *server) {
    return sb_server_state(server, &sb_contest_extension);
}

/* Takes over an event, dates it, and applies, signs and records it, or does none of those. */
sb_status sb_contest_host_record(sb_contest_host *host, json_t *event, sb_error *error);

/* Takes the hosted targets that the contest uses out of free play. */
sb_status sb_contest_host_reserve_targets(sb_contest_host *host, sb_error *error);

/* Refuses a contest whose standings would be too large, with the teams and `newcomers` more. One
 * that is too large already may stay so: its organiser must still be able to move a deadline. */
sb_status sb_contest_check_size(const sb_contest_host *host, const sb_definition *definition,
                                size_t newcomers, sb_error *error);

/* Whether a team made the attempt in the contest. The organiser's own trials are left out. */
bool sb_is_contest_attempt(const sb_attempt *attempt);

/* Every team and its attempts. It borrows their names. */
sb_scorebook sb_contest_host_scorebook(const sb_contest_host *host);

/* The task as `tasks` lists it. */
json_t *sb_contest_task_row(const sb_contest_host *host, const sb_team *team, const char *task);

/* The names of the phases whose results wait for `unfreeze`. */
json_t *sb_frozen_phases(const sb_contest *contest);
