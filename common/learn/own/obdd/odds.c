#include "common/learn/own/obdd/odds.h"

#include "common/base/memory.h"

#include <math.h>

#define RATE 0.6F
#define FIRST_SQUARES 2.0F /* keeps the first steps short */
#define WIDEST_FACTOR 0x1p10F

void sb_odds_init(sb_odds *odds) {
    for (int trait = 0; trait < SB_TRAITS; trait++)
        for (int value = 0; value < SB_TRAIT_VALUES; value++)
            odds->weights[trait][value] = (sb_weight){1, FIRST_SQUARES};
}

/* (1 + x/2) / (1 - x/2) stands for exp(x): it rounds alike under every C library, so that a seed
 * gives the same queries everywhere. */
static void step(sb_weight *weight) {
    weight->squares += weight->gradient * weight->gradient;
    float x = RATE * weight->gradient / sqrtf(weight->squares);
    float factor = weight->factor * (2 + x) / (2 - x);
    weight->factor = SB_MIN(SB_MAX(factor, 1 / WIDEST_FACTOR), WIDEST_FACTOR);
    weight->gradient = 0;
}

void sb_odds_fit(sb_odds *odds) {
    for (int trait = 0; trait < SB_TRAITS; trait++)
        for (int value = 0; value < SB_TRAIT_VALUES; value++)
            if (odds->weights[trait][value].gradient != 0)
                step(&odds->weights[trait][value]);
}
