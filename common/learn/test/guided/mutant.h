/* A mutant is one way in which the hypothesis may be wrong. It has a few triggers, which are
 * transitions. Each but the last raises a hidden flag, and the next counts only while that is up.
 * The last one gives a wrong output, or leads to a wrong state. */
#pragma once

#include "common/learn/test/guided/walker.h"

enum {
    SB_MOST_TRIGGERS = 3
};

/* Where a word has led a mutant. */
typedef struct {
    uint32_t state;
    uint32_t flags; /* the triggers that it has passed */
} sb_mutant_place;

typedef struct {
    uint32_t triggers[SB_MOST_TRIGGERS], last;
    uint32_t target; /* of the last trigger; SB_NONE if its output is wrong */
    /* A bit for each symbol, modulo 64, that leaves the flags up: as a loop, and otherwise. */
    uint64_t loops_keep, moves_keep;
    sb_mutant_place at;
} sb_mutant;

/* Running sums, for sb_draw_weighted. Zeroed is empty. */
typedef struct {
    sb_weights to_begin;           /* by state */
    sb_weights to_change, to_show; /* by transition: of hiding a change, and of a wrong output */
} sb_mutant_odds;

void sb_mutant_odds_update(sb_mutant_odds *odds, const sb_survey *survey);
void sb_mutant_odds_free(sb_mutant_odds *odds);

/* False if the draw is no mutant, but the hypothesis itself. */
bool sb_mutant_draw(const sb_mutant_odds *odds, sb_walker *walker, sb_mutant *mutant);

static inline bool sb_mutant_keeps(const sb_mutant *mutant, bool is_loop, uint32_t symbol) {
    return (is_loop ? mutant->loops_keep : mutant->moves_keep) >> symbol % 64 & 1;
}

/* Takes a symbol, on which the hypothesis takes the transition `expected`. False if the outputs
 * differ, which kills the mutant. */
static inline bool sb_mutant_step(const sb_mutant *mutant, const sb_survey *survey,
                                  sb_mutant_place *at, uint32_t expected, uint32_t symbol) {
    uint32_t from = at->state, taken = from * survey->machine.inputs + symbol;
    at->state = survey->machine.next.items[taken];
    if (taken != mutant->triggers[at->flags]) {
        if (at->flags && taken != mutant->triggers[at->flags - 1] &&
            !sb_mutant_keeps(mutant, at->state == from, symbol))
            at->flags = taken == mutant->triggers[0];
    } else if (at->flags++ == mutant->last) {
        *at = (sb_mutant_place){mutant->target};
    }
    return at->state != SB_NONE && survey->shown.items[taken] == survey->shown.items[expected];
}
