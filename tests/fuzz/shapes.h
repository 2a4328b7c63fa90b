/* A small target of each kind, for readers that need an alphabet. */
#pragma once

#include "common/generate/generate.h"
#include "tests/fuzz/fuzz.h"

static const char *const shapes[] = {"dfa:n=1,k=2", "dfa:n=2,k=40", "mealy:n=2,k=2,outputs=2",
                                     "obdd:n=5,m=4"};

static inline sb_model draw(const char *text) {
    sb_shape shape;
    sb_model model = {0};
    sb_error error;
    sb_fuzz_require(!sb_shape_parse(text, &shape, &error) &&
                    !sb_generate(&shape, &(sb_key){0}, &model, NULL, &error));
    return model;
}
