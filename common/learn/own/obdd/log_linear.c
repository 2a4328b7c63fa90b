/* AdaGrad's step, on factors rather than on their logarithms. */
#include "common/learn/own/obdd/log_linear.h"

#include <math.h>

/* The learning rate. It is high, since a small target gives only some hundred cases. */
#define RATE 0.6F
/* Where the sum of squared gradients starts, which keeps the first steps short. */
#define FIRST_SQUARES 2.0F
/* A factor stays within this and its inverse, so that no feature rules a case out for good. */
#define WIDEST_FACTOR 0x1p10F

void sb_log_linear_init(sb_log_linear *model) {
    for (int feature = 0; feature < SB_FEATURES; feature++)
        for (int value = 0; value < SB_FEATURE_VALUES; value++)
            model->weights[feature][value] = (sb_weight){1, FIRST_SQUARES};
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

void sb_log_linear_fit(sb_log_linear *model) {
    for (int feature = 0; feature < SB_FEATURES; feature++)
        for (int value = 0; value < SB_FEATURE_VALUES; value++)
            if (model->weights[feature][value].gradient != 0)
                step(&model->weights[feature][value]);
}
