/* Odds learned while the learner runs: a log-linear model, fitted by AdaGrad from even odds. They
 * choose which query to ask, and never decide what is true. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    SB_TRAITS = 6,       /* of one case */
    SB_TRAIT_VALUES = 48 /* that one trait may take */
};

typedef struct {
    uint8_t traits[SB_TRAITS];
} sb_case;

typedef struct {
    float factor;   /* by which the trait's value multiplies the odds */
    float squares;  /* the sum of its squared gradients */
    float gradient; /* since the last fit */
} sb_weight;

typedef struct {
    sb_weight weights[SB_TRAITS][SB_TRAIT_VALUES];
} sb_odds;

void sb_odds_init(sb_odds *odds);

static inline double sb_odds_of(const sb_odds *odds, const sb_case *c) {
    double product = 1;
    for (int trait = 0; trait < SB_TRAITS; trait++)
        product *= odds->weights[trait][c->traits[trait]].factor;
    return product;
}

/* `surprise` is 1 if the case happened and 0 if not, less the chance that it was given. */
static inline void sb_odds_observe(sb_odds *odds, const sb_case *c, double surprise) {
    for (int trait = 0; trait < SB_TRAITS; trait++)
        odds->weights[trait][c->traits[trait]].gradient += (float)surprise;
}

/* Takes one step towards what has been observed. */
void sb_odds_fit(sb_odds *odds);

/* 0, 1, 2 for 2 and 3, 3 for 4 to 7, and so on, up to 15. */
static inline uint8_t sb_magnitude(size_t count) {
    return count >> 15 ? 15 : count ? (uint8_t)(32 - __builtin_clz((unsigned)count)) : 0;
}
