/* Takes over from `hunch` once it has met a combination lock. It guesses the lock (lock.h), and if
 * that is wrong it runs `kv`, whose time on a lock is only that of its queries. */
#pragma once

#include "common/learn/learner.h"
#include "common/learn/own/mealy/lock.h"

typedef struct {
    sb_learner_setup setup;
    sb_hypothesis guess;      /* it has no states until one is made */
    sb_symbols code, outputs; /* the first counterexample, which tests may not find again */
    void *kv;                 /* once the guess has failed */
} sb_locksmith;

sb_locksmith sb_locksmith_new(const sb_learner_setup *setup);
void sb_locksmith_free(sb_locksmith *smith);

static inline bool sb_locksmith_has_taken_over(const sb_locksmith *smith) {
    return smith->guess.machine.size;
}

/* As a learner's. Given a first counterexample that opens no lock, it does not take over. */
sb_status sb_locksmith_refine(sb_locksmith *smith, sb_word counterexample, sb_word answer);

/* Once it has taken over. */
sb_hypothesis *sb_locksmith_hypothesis(sb_locksmith *smith);
