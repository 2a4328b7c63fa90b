/* Opening and playing attempts, for any transport. Fill in a play, then start it with one of the
 * steps: sb_request_start(&play->request, SB_TEAM, sb_play_ask). The outcome is there in `reply`. */
#pragma once

#include "server/requests/request.h"

typedef enum {
    SB_OPEN_RESUME, /* the team's latest attempt if it is open, or else a new one */
    SB_OPEN_FRESH,  /* a new one, unless the latest is untouched and has this seed */
    SB_OPEN_LATEST, /* the latest, even if it has ended; never a new one */
} sb_open_mode;

/* Zeroed is empty. One play can serve request after request. */
typedef struct {
    sb_request request;

    char *task; /* owned */
    sb_open_mode mode;
    uint64_t seed;
    uint64_t attempt_id;
    uint64_t sequence; /* the attempt's next number, or 0 for a request that is never resent */
    sb_words words;
    sb_patch hypothesis;
    uint64_t base; /* the equivalence queries answered when the changes were made */
    bool labelled; /* a submission of `words`, as labels, in place of `hypothesis` */

    sb_attempt *attempt; /* once it is known to be the team's */
    sb_words answers;    /* to the leading words, as far as the budget goes; or the test words */
    sb_verdict verdict;
    bool stale; /* with SB_CONFLICT: the server lacks that base, so send the hypothesis whole */

    /* Private. */
    sb_record record;
    sb_bytes encoded;
    sb_status status;
} sb_play;

/* Frees what it holds, and leaves it empty but for `request`. */
void sb_play_clear(sb_play *play);

/* task, mode, seed -> attempt */
sb_step sb_play_open;
/* attempt_id, sequence, words -> answers. Fewer answers than words is still SB_OK. */
sb_step sb_play_ask;
/* attempt_id, sequence, hypothesis, base -> verdict */
sb_step sb_play_compare;
/* attempt_id -> answers, which are the test words */
sb_step sb_play_lock;
/* attempt_id, and words or hypothesis -> the attempt's score. It locks first if need be. */
sb_step sb_play_submit;

/* Whether the caller may see the attempt's score. */
bool sb_play_reveals_score(const sb_request *request, const sb_attempt *attempt);
