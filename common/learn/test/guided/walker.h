/* Writes a test by walking the hypothesis. It counts what every test has covered, and at each
 * choice draws a few options and takes the one tried least. */
#pragma once

#include "common/learn/test/guided/survey.h"
#include "common/model/compare.h"

enum {
    /* A search for a way or for a separating word looks at this many states at most, so that a
     * test's time does not grow with the hypothesis. */
    SB_SEARCH_REACH = 1024,
    SB_KNOWN_DISTANCES = 4096
};

/* Zeroed, it is that of state 0 from itself. */
typedef struct {
    uint64_t pair;
    double distance;
} sb_known_distance;

typedef struct {
    sb_survey survey;
    sb_random *random;
    sb_symbols *word;   /* the test so far */
    uint32_t state;     /* where that leads */
    uint32_t entry;     /* the transition by which it came there, or SB_NONE */
    uint32_t recent[2]; /* keys of its last two changes of state, the latest first */

    uint16_t *counts;  /* by a key's hash: how often it has been tried */
    sb_weights visits; /* by state, access strings aside */
    double all_visits;
    sb_weights to_start;  /* running sums by state, a little out of date */
    uint32_t starts_left; /* until they are worked out again */

    sb_known_distance *distances; /* by a hash of the pair, since they take a pass over two rows */
    sb_comparer comparer;
    sb_symbols plan, best_plan;
    sb_ids queue, came_by;
} sb_walker;

/* Borrows the stream, and the word that it writes to. */
sb_walker sb_walker_new(sb_random *random, sb_symbols *word);
void sb_walker_free(sb_walker *walker);

void sb_walker_survey(sb_walker *walker, const sb_machine *hypothesis);

/* Begins an empty test. */
void sb_walker_reset(sb_walker *walker);

static inline bool sb_walker_chance(sb_walker *walker, double chance) {
    return sb_random_unit(walker->random) < chance;
}

static inline uint32_t sb_walker_below(sb_walker *walker, size_t bound) {
    return (uint32_t)sb_random_below(walker->random, bound);
}

/* A geometric number from 0 up. */
uint32_t sb_walker_about(sb_walker *walker, double mean);

/* An index below `count`: the last, the two before it, the four before those and so on are about
 * equally likely. */
uint32_t sb_walker_latest(sb_walker *walker, size_t count);

/* A state that is new, or has seldom been visited. */
uint32_t sb_walker_draw_state(sb_walker *walker);

/* A symbol that is worth taking from here. */
uint32_t sb_walker_draw_symbol(sb_walker *walker);

/* The count of a key made with sb_mix. Keys share one now and then. */
uint16_t *sb_walker_count(sb_walker *walker, uint32_t key);

static inline double sb_walker_novelty(sb_walker *walker, uint32_t key) {
    return 1.0 / (1 + *sb_walker_count(walker, key));
}

/* The keys under which something is counted: by itself, after the test's last change of state, and
 * after its last two. */
typedef struct {
    uint32_t alone, after_one, after_two;
} sb_contexts;

sb_contexts sb_walker_contexts(const sb_walker *walker, uint32_t key);
void sb_walker_note(sb_walker *walker, sb_contexts tried);

/* A transition's key, which changes if its target does. */
uint32_t sb_walker_key(const sb_walker *walker, uint32_t state, uint32_t symbol);

static inline bool sb_walker_in_sink(const sb_walker *walker) {
    return walker->survey.is_sink.items[walker->state];
}

/* Whether a new test promises more than going on: in a sink, or in a part that many walks end in.
 */
bool sb_walker_is_trapped(sb_walker *walker);

/* Takes a symbol on the way to what is being tested, and so without counting it. */
void sb_walker_pass(sb_walker *walker, uint32_t symbol);
void sb_walker_step(sb_walker *walker, uint32_t symbol);
void sb_walker_follow(sb_walker *walker, sb_word word);

/* From the start, takes the state's access string. */
void sb_walker_access(sb_walker *walker, uint32_t state);

/* From the start, takes a suspect transition that few tests have begun with. */
void sb_walker_take_suspect(sb_walker *walker);

/* Takes the step least tried after the last changes of state. */
void sb_walker_explore(sb_walker *walker);

/* Takes some of the state's loops, in any order: one of them may change what nothing here shows. */
void sb_walker_take_loops(sb_walker *walker);

/* Takes a shortest way to either state. False if it finds none nearby. */
bool sb_walker_travel(sb_walker *walker, uint32_t first, uint32_t second);
