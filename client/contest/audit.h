/* Going over a contest's record from its secret: every target, budget, answer, test and score is
 * made again by the code that the server uses, and compared with what the server recorded. */
#pragma once

#include "client/contest/receipts.h"
#include "client/contest/replay.h"

/* Zeroed is empty. */
typedef struct {
    sb_findings findings;
    sb_contest contest;
    sb_counts counts;     /* of all attempts */
    sb_receipts receipts; /* read in before the record */
    json_t *amendments;   /* each with its time, its reason and what it changed; NULL if none */

    sb_names teams;            /* by id - 1 */
    sb_bytes ranked, ruled;    /* likewise; whether a ruling has ranked or unranked it */
    SB_VEC(sb_record) targets; /* recorded, and still to be opened */
    SB_VEC(sb_replay) replays;
    SB_VEC(sb_receipt_watch) watches; /* one a replay */
    sb_map replay_by_id;
    sb_map latest; /* a replay, by team and task */
    sb_names tasks;
    bool chain_broken;
} sb_audit;

/* Mismatches are findings. It fails only if the record cannot be read to its end. */
sb_status sb_audit_record(sb_audit *audit, const char *path, sb_error *error);

/* The recomputed attempts. It borrows their names. */
sb_scorebook sb_audit_scorebook(const sb_audit *audit);

/* The names of the teams that are unranked with no ruling, as only one that entered so may be. */
json_t *sb_audit_unranked(const sb_audit *audit);

static inline json_int_t sb_archive_format(const json_t *results) {
    return sb_json_integer(results, "format");
}

/* False for a key or a column that was added after the format of these results. */
bool sb_archive_has_key(const json_t *results, const char *key);

/* Compares what sb_results gave on the server with what it gives from the record. */
void sb_audit_compare(sb_audit *audit, const char *place, json_t *stated);

void sb_audit_free(sb_audit *audit);
