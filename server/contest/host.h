/* The contest that a server holds: the pure state of common/contest, kept in step with the ledger's
 * notes. Loop thread only. */
#pragma once

#include "common/contest/standings.h"
#include "server/play/extension.h"

enum {
    /* Limit (contests): teams times a phase's cells, when loading, amending or importing a roster
     * would raise it. */
    SB_MAX_STANDINGS = 250000 /* the scores in one table */
};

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

/* As an extension's. */
sb_status sb_contest_start(void *state, sb_server *server, sb_error *error);
void sb_contest_stop(void *state);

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

/* The names of the phases whose results wait for `unfreeze`. */
json_t *sb_frozen_phases(const sb_contest *contest);

/* Makes and records a signing key for a contest about to be loaded, unless a failed load has left
 * one. */
sb_status sb_contest_make_key(sb_contest_host *host, sb_error *error);

bool sb_contest_gives_receipts(void *state, const sb_attempt *attempt);
