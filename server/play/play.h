/* A play is a request about an attempt, with what it takes and gives, in no transport's form. Fill
 * it in, then start it with a step: sb_request_start(&play->request, SB_TEAM, sb_play_ask). */
#pragma once

#include "server/ledger/history.h"
#include "server/play/request.h"

/* In the order of Open.Mode. */
typedef enum {
    SB_OPEN_CURRENT, /* the team's latest attempt unless it has ended, or else a new one */
    SB_OPEN_NEW,
    SB_OPEN_RESUME,    /* a session that attempt `number` has, even if it has ended */
    SB_OPEN_SUBMITTED, /* the latest attempt, with no session, to repeat its submission */
} sb_open_mode;

/* What a worker reads from the journal, or marks against it. Most connections never need it. */
typedef struct {
    sb_history history;
    sb_record record;
    sb_submission_record marked;
} sb_past;

/* Zeroed is empty. One play can serve request after request, and remembers what it has opened. */
typedef struct sb_play {
    sb_request request;

    const char *task; /* borrowed until the reply */
    sb_open_mode mode;
    uint32_t number;
    sb_session_record session;
    bool alone;          /* it is to hold the attempt against others that ask the same */
    sb_attempt *attempt; /* the team's */

    bool numbered; /* `position` is given, so a query that is sent again is known for one */
    uint64_t position;
    sb_words words;
    sb_patch hypothesis; /* borrowed until the reply */
    /* For a submission of labels in place of `hypothesis`: puts them in `words`, on a worker. */
    sb_status (*read_labels)(struct sb_play *play, const sb_words *test_words, sb_error *error);

    sb_words answers; /* to the leading words, as far as the budget goes; or the test words */
    sb_equivalence_state equivalence; /* the verdict is its `last` */
    bool away; /* the query was refused because the target's live system is away */

    /* Private. */
    bool holds;          /* it was given `attempt` to play alone */
    sb_machine base;     /* the last hypothesis that got a verdict */
    uint64_t base_at;    /* the position of the record that holds `base`, or 0 */
    uint64_t seed;       /* of the counterexamples */
    uint64_t base_bytes; /* bytes of `base` on the team's account */
    struct sb_maker *maker;
    bool patched;      /* `base` has become this query's hypothesis */
    size_t affordable; /* words of this batch */
    sb_cursor cursor;
    sb_signature signature; /* for a worker; it borrows from the target and from `outputs` */
    sb_names outputs;
    uint64_t lock; /* the position of the attempt's, when a worker set out */
    sb_past *past; /* NULL until a step needs it */
    uint64_t seen; /* what a worker took as given, to be checked when it is done */
} sb_play;

/* Frees what it holds. */
void sb_play_free(sb_play *play);

/* task, mode, number, session -> attempt. A session that the latest attempt has is resumed in any
 * mode, unless it is 0: that one is for clients with no use for sessions. */
sb_step sb_play_open;

/* These need `attempt`; the queries also need `session.id` to be one that it has. */

/* position, words -> answers. Fewer answers than words is still SB_OK. */
sb_step sb_play_ask;
/* position, hypothesis -> equivalence.last */
sb_step sb_play_compare;
/* -> answers, which are the test words */
sb_step sb_play_lock;
/* read_labels or hypothesis -> the attempt's score. A hypothesis needs no lock before it. */
sb_step sb_play_submit;
/* Ends the attempt with no submission. */
sb_step sb_play_finish;
