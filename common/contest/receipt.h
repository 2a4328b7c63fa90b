/* A server's signed statement of what an attempt has held so far (docs/reference/audits.md).
 *
 * A receipt is {"statement": {...}, "signature": HEX}. The signature is Ed25519, of the statement
 * as UTF-8 JSON with sorted keys and no spaces. The statement has no score. It has:
 *
 *   team, task, attempt   the attempt, by its number
 *   time, ended           Unix milliseconds, and whether the attempt has ended
 *   requests, digest      how many it has had, and their running hash, as record/trail.c lays out
 *   membership, resets, symbols, equivalence, cost
 *   key, contents, chain  as in commitment.h; `chain` is the latest link
 *
 * So it proves any request that was dropped, changed or added before it, and if `ended`, any that
 * was added afterwards. Of the hypothesis in an equivalence query, the digest covers only the
 * size. */
#pragma once

#include "common/contest/commitment.h"
#include "common/record/trail.h"

typedef struct {
    const char *team, *task;
    uint32_t attempt;
    sb_moment time;
    bool ended;
    sb_counts counts;
    sb_trail trail;
} sb_statement;

/* The chain has started, with the signer's key. */
json_t *sb_receipt_issue(const sb_statement *statement, const sb_chain *chain,
                         const sb_signer *signer);

/* A receipt whose signature holds. It borrows its strings from the JSON. */
typedef struct {
    sb_statement says;
    sb_hex commitment; /* that binds the key which signed it */
    const char *chain; /* the latest link at the time */
} sb_signed_receipt;

sb_status sb_receipt_verify(const json_t *json, sb_signed_receipt *receipt, sb_error *error);
