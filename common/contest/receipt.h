/* A server's signed statement of what an attempt has held so far (docs/reference/audits.md). */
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

/* {"statement": {...}, "signature": HEX}. The chain has started, with the signer's key. */
json_t *sb_receipt_issue(const sb_statement *statement, const sb_chain *chain,
                         const sb_signer *signer);

/* A receipt whose signature holds. It borrows its strings from the JSON. */
typedef struct {
    sb_statement says;
    sb_hex commitment; /* that binds the key which signed it */
    const char *chain; /* the latest link at the time */
} sb_signed_receipt;

sb_status sb_receipt_verify(const json_t *json, sb_signed_receipt *receipt, sb_error *error);
