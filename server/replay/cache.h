/* The latest replays, kept so that a class that opens one link costs one run. A replay follows from
 * its order alone: nothing here can reach a hosted target. One thread at a time may use a cache. */
#pragma once

#include "common/base/json.h"

enum {
    SB_CACHED_RUNS = 16,             /* so the cache takes 64 MiB at most */
    SB_REPLAY_PART_BYTES = 32 << 10, /* a part ends with the step that passes this */
    /* Limit (replays): bytes in a replayed run's steps, as JSON. */
    SB_MAX_REPLAY_BYTES = 4 << 20,
    /* Limit (replays): seconds of making new replays at full speed, after which that work gets a
     * fifth of one core. */
    SB_REPLAY_BURST_SECONDS = 3,
    SB_REPLAY_PERCENT = 20 /* of one core, for new runs after a burst */
};

typedef struct {
    const char *algorithm, *source;
    const json_t *model; /* the source's, or NULL for a generated one */
    json_int_t part;
} sb_replay_order;

typedef struct {
    char *key;
    sb_text target;
    SB_VEC(sb_text) parts; /* JSON arrays of steps: as text they take far less memory */
    size_t bytes;
    uint64_t used;
} sb_cached_run;

/* Zeroed is empty. */
typedef struct {
    sb_cached_run runs[SB_CACHED_RUNS];
    uint64_t uses;
    double paid_until; /* when the time spent on runs will have been earned */
} sb_replay_cache;

/* Gives the `target`, the number of `parts`, and this part's `steps`. */
sb_status sb_replay_cache_read(sb_replay_cache *cache, const sb_replay_order *order, json_t **reply,
                               sb_error *error);
void sb_replay_cache_free(sb_replay_cache *cache);
