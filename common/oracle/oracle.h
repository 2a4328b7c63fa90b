/* All that a learner sees of a teacher. Ends (local, remote) and filters (cache, counter, log)
 * implement it, and filters stack. */
#pragma once

#include "common/model/hypothesis.h"
#include "common/rules/counts.h"
#include "common/teacher/verdict.h"

typedef struct sb_oracle sb_oracle;
typedef struct sb_narrator sb_narrator;

typedef sb_status sb_membership(sb_oracle *oracle, const sb_words *words, sb_words *answers);
typedef sb_status sb_equivalence(sb_oracle *oracle, const sb_hypothesis *hypothesis,
                                 sb_verdict *verdict);

/* Implementations embed this as their first member. */
struct sb_oracle {
    const sb_task *task;
    sb_error *error;  /* where a failure is explained; one for the whole stack */
    sb_oracle *below; /* a filter's; NULL at an end */
    sb_membership *membership;
    sb_equivalence *equivalence;
    void (*free)(sb_oracle *oracle); /* this layer alone */
    sb_narrator *narrator;           /* listening, in an explained run: see narration.h */
};

/* One round trip, so ask together whatever does not wait on an answer. `answers` is replaced with
 * one answer a word. On any failure, SB_BUDGET included, it holds the answers to a leading part of
 * the batch. */
static inline sb_status sb_oracle_ask(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    return oracle->membership(oracle, words, answers);
}

/* The caller settles the hypothesis after a success. SB_BUDGET once these queries are spent. */
static inline sb_status sb_oracle_compare(sb_oracle *oracle, const sb_hypothesis *hypothesis,
                                          sb_verdict *verdict) {
    return oracle->equivalence(oracle, hypothesis, verdict);
}

/* The failure for answers that no one machine could have given. */
static inline sb_status sb_contradiction(const sb_oracle *oracle) {
    return sb_fail(oracle->error, SB_INVALID, "the teacher's answers contradict each other");
}

/* The first member of a filter over `below`. */
static inline sb_oracle sb_oracle_filter(sb_oracle *below, sb_membership *membership,
                                         sb_equivalence *equivalence,
                                         void (*release)(sb_oracle *)) {
    return (sb_oracle){below->task, below->error, below,          membership,
                       equivalence, release,      below->narrator};
}

/* For a filter that leaves equivalence queries alone. */
static inline sb_status sb_oracle_pass_equivalence(sb_oracle *oracle,
                                                   const sb_hypothesis *hypothesis,
                                                   sb_verdict *verdict) {
    return sb_oracle_compare(oracle->below, hypothesis, verdict);
}
