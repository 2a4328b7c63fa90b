/* What the guided tester works out once for each hypothesis: how to reach its states, which of them
 * resemble each other, and which transitions are worth taking. */
#pragma once

#include "common/base/random.h"
#include "common/model/machine.h"

typedef SB_VEC(float) sb_weights;

typedef struct {
    uint32_t transition;
    float doubt; /* roughly, the chance that its target is no sink */
} sb_dead_end;

/* Zeroed, it has seen no hypothesis. */
typedef struct {
    /* The hypothesis's reachable part. A state keeps its number from one hypothesis to the next,
     * however the learner numbers it, so the newest states are the last. */
    sb_machine machine;
    sb_ids order; /* the states, breadth first */
    sb_ids entry; /* by state: the last transition of its access string; SB_NONE for the start */
    sb_ids twin;  /* by state: the one that it was taken for until it was found */
    sb_ids shown; /* by transition: the label that taking it shows */
    sb_bytes is_sink;
    double mean_depth;
    double mixing; /* near 1 if every symbol leads to a different state, as in a random machine */

    /* By transition, summed along each state's row, for sb_draw_weighted. */
    sb_weights to_walk, to_suspect;
    sb_weights activity; /* by symbol: how often it changes the state, where 1 is the mean */

    sb_ids live_symbols; /* those that some state takes to no sink */

    /* A transition into a sink is a dead end if few others get there with the same output. The
     * sink may then stand for a state that refuses nearly every symbol. */
    SB_VEC(sb_dead_end) dead_ends; /* the likeliest first */
    sb_ids peers; /* by transition: how many have its label and target, loops aside */

    /* Lists laid end to end: those of `moves` by state, those of `alike` by a hash. */
    sb_ids moves, move_starts;  /* one transition to each other state that is a step away */
    sb_ids alike, alike_starts; /* transitions with one symbol and label, but not into a sink */
} sb_survey;

/* The hypothesis needs at least one symbol. */
void sb_survey_update(sb_survey *survey, const sb_machine *hypothesis);
void sb_survey_free(sb_survey *survey);

static inline uint32_t sb_survey_next(const sb_survey *survey, uint32_t state, uint32_t symbol) {
    return sb_machine_next(&survey->machine, state)[symbol];
}

/* An index below `count`, by the weights whose running sums these are. */
uint32_t sb_draw_weighted(sb_random *random, const float *sums, uint32_t count);

/* A symbol, by the state's row of `to_walk` or `to_suspect`. */
static inline uint32_t sb_survey_draw(const sb_survey *survey, const sb_weights *sums,
                                      uint32_t state, sb_random *random) {
    uint32_t inputs = survey->machine.inputs;
    return sb_draw_weighted(random, sums->items + (size_t)state * inputs, inputs);
}

/* A transition that most likely has the same symbol and label as this one. */
uint32_t sb_survey_draw_alike(const sb_survey *survey, uint32_t transition, sb_random *random);

/* Mixes two numbers into a key for a table of counts. */
static inline uint32_t sb_mix(uint32_t a, uint32_t b) {
    uint64_t product = sb_pair(a, b) * 0x9E3779B97F4A7C15U; /* 2^64 over the golden ratio */
    return (uint32_t)((product ^ product >> 29) * 0x9E3779B97F4A7C15U >> 32);
}
