/* Odds learned while the learner runs: a log-linear model, fitted online by AdaGrad. The odds of a
 * case are a product of one factor for each of its features, and start even. They choose which
 * query to ask, and never decide what is true. */
#pragma once

#include "common/base/memory.h"

#include <stddef.h>
#include <stdint.h>

enum {
    SB_FEATURES = 8,
    SB_MAGNITUDES = 16,                   /* the values of sb_magnitude */
    SB_FEATURE_VALUES = 3 * SB_MAGNITUDES /* so that three groups of cases can have their own */
};

typedef struct {
    uint8_t values[SB_FEATURES];
} sb_feature_vector;

typedef struct {
    float factor;   /* by which the feature's value multiplies the odds */
    float squares;  /* the sum of its squared gradients */
    float gradient; /* since the last fit */
} sb_weight;

typedef struct {
    sb_weight weights[SB_FEATURES][SB_FEATURE_VALUES];
} sb_log_linear;

void sb_log_linear_init(sb_log_linear *model);

static inline double sb_log_linear_odds(const sb_log_linear *model, const sb_feature_vector *c) {
    double product = 1;
    for (int feature = 0; feature < SB_FEATURES; feature++)
        product *= model->weights[feature][c->values[feature]].factor;
    return product;
}

/* `residual` is 1 if the case happened and 0 if not, less the chance that it was given. */
static inline void sb_log_linear_observe(sb_log_linear *model, const sb_feature_vector *c,
                                         double residual) {
    for (int feature = 0; feature < SB_FEATURES; feature++)
        model->weights[feature][c->values[feature]].gradient += (float)residual;
}

/* Takes one step towards what has been observed. */
void sb_log_linear_fit(sb_log_linear *model);

/* A count as a feature: 0, 1, 2 for 2 and 3, 3 for 4 to 7, and so on. */
static inline uint8_t sb_magnitude(size_t count) {
    return count ? (uint8_t)SB_MIN(64 - __builtin_clzll(count), SB_MAGNITUDES - 1) : 0;
}
