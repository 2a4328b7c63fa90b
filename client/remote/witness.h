/* A run's own account of its part in a contest's attempt. A receipt is checked against it, and then
 * kept (docs/reference/audits.md).
 *
 * Each is a line of receipts/COMMITMENT.jsonl in the state folder, so that name should have the
 * published commitment. Beside the statement goes `seen_from`, the number of requests before this
 * run, if the two agree; `"disputed": true` if they do not; or neither, if others have made
 * requests since. */
#pragma once

#include "client/remote/remote.h"
#include "common/record/trail.h"

typedef struct {
    const char *task;
    uint32_t attempt;   /* 0 if the server gives no receipts for it */
    uint64_t seen_from; /* the requests that it had had before this run */
    sb_trail trail;     /* from there on, by what this run has sent and received */
} sb_witness;

/* Fetches a receipt and appends it to the file for its contest, in the folder that the remote's
 * options name. One that differs from the account is kept too, and told as a notice. The caller
 * releases `*receipt`, if it asks for it. */
sb_status sb_witness_keep_receipt(const sb_witness *witness, sb_remote *remote, json_t **receipt,
                                  sb_error *error);

/* The caller frees it. */
char *sb_receipts_path(const char *folder, const char *commitment);
