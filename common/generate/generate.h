/* Random targets with exactly the size asked for (docs/reference/models.md). */
#pragma once

#include "common/base/random.h"
#include "common/model/model.h"

/* What "dfa:n=100,k=5", "mealy:n=50,k=5,outputs=3" or "obdd:n=100,m=1000,seed=7" asks for. */
typedef struct {
    const struct sb_family *family;
    sb_kind kind;
    uint32_t size, inputs, outputs;
    bool seeded;
    uint64_t seed;
} sb_shape;

/* Whether `source` starts with a family's name and a colon. */
bool sb_shape_recognised(const char *source);
sb_status sb_shape_parse(const char *source, sb_shape *shape, sb_error *error);

/* Refuses a shape that no machine has, without drawing anything. */
sb_status sb_shape_check(const sb_shape *shape, sb_error *error);

/* The alphabets of every model of this shape. A small one may leave an output unused. */
sb_signature sb_shape_signature(const sb_shape *shape);

/* Draws a minimal model from `key`; shape->seed is the caller's to turn into a key. `*method`,
 * if wanted, lends the name of the generator that made it. Refuses as sb_shape_check does. */
sb_status sb_generate(const sb_shape *shape, const sb_key *key, sb_model *model,
                      const char **method, sb_error *error);
