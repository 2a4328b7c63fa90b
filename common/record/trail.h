/* A running hash of an attempt's requests and their replies. The server, a client and an audit each
 * work it out from what they hold, and a receipt signs it. */
#pragma once

#include "common/record/record.h"

/* Zeroed is that of an attempt with no request yet. */
typedef struct {
    uint64_t requests; /* batches of words, equivalence queries and the submission */
    sb_key digest;
} sb_trail;

/* Words [first, first + count) and the answers in the same places. No words make no request. */
void sb_trail_add_answers(sb_trail *trail, const sb_words *words, const sb_words *answers,
                          size_t first, size_t count);
/* The hypothesis counts by its size alone: after a retry, a client cannot tell whether the server
 * recorded it whole or as changes. Only its verdict bears on a score. */
void sb_trail_add_verdict(sb_trail *trail, uint32_t size, const sb_verdict *verdict);
/* The marks stay out, since a team could otherwise find a withheld score by trying each. */
void sb_trail_add_submission(sb_trail *trail, const sb_submission_record *submission);

/* Whichever of those the record holds, if any. */
void sb_trail_add_record(sb_trail *trail, const sb_record *record);
