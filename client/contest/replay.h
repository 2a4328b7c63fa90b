/* One attempt, played again against the target that the secret gives. */
#pragma once

#include "common/contest/standings.h"
#include "common/record/reader.h"

typedef struct {
    sb_cursor cursor;
    sb_equivalence_state equivalence;
    sb_machine hypothesis;
} sb_replayed_session;

typedef struct {
    sb_result result; /* recomputed; the replay owns its `task` */
    sb_target *target;
    sb_key key;
    bool faulty; /* a mismatch has been reported */

    SB_VEC(sb_replayed_session) sessions;
    sb_map session_by_id;
    SB_VEC(uint64_t) positions; /* of its records, to find the words that were asked */
    bool locked;
    sb_words test_words;
} sb_replay;

void sb_replay_start_session(sb_replay *replay, sb_session_record session);

/* Takes the attempt's next record, which `reader` holds at `position`. A failure is a mismatch,
 * after which the replay can go on. */
sb_status sb_replay_take(sb_replay *replay, const sb_record *record, const sb_reader *reader,
                         uint64_t position, sb_error *error);

/* Ends it, unless it has ended, and frees all but its result. */
void sb_replay_end(sb_replay *replay, sb_moment time);
void sb_replay_free(sb_replay *replay);
