/* DFAs of known shapes, and runs of a learner on them in this process. */
#pragma once

#include "common/learn/driver.h"
#include "common/teacher/teacher.h"

typedef struct {
    const char *name;
    /* About `states` states; not always minimal. */
    sb_machine (*make)(uint32_t states, uint32_t inputs, uint64_t seed);
} dfa_shape;

/* Shapes unlike random ones; a NULL name ends the list. */
extern const dfa_shape odd_dfa_shapes[];

/* Uniform transitions and fair labels from SplitMix64, which any language can repeat: the targets
 * on which other libraries are measured. */
sb_machine splitmix_dfa(uint32_t states, uint32_t inputs, uint64_t seed);

/* Takes over the machine. Its symbols have no names. */
sb_target *dfa_target(sb_machine machine, const sb_rules *rules);

/* Aborts if the run fails. The caller frees the hypothesis. */
sb_outcome learn_dfa(const sb_target *target, const char *algorithm, uint64_t seed);

/* The share of `count` test words that the hypothesis labels rightly: Zulu's words, or uniform
 * ones of 10 to 20 symbols. */
double dfa_accuracy(const sb_target *target, const sb_machine *hypothesis, bool zulu, size_t count);

/* Sorts the values. */
double median_of(double *values, size_t count);
