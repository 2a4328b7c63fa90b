/* A family like that of Nakamura's Theorem 1, on which learning the DFA takes on the order of mn^2
 * membership queries. It is rebuilt from the counterexamples in his Appendix B, not from Fig. B.1.
 *
 * With h = (n - 1) / 3, an assignment is true if its first 1 is at some i < h, and its last 1 is
 * the i-th of a block of h variables near the end. So each level in between has h states, no suffix
 * is accepted from two of them, and their classification tree is a chain under any counterexamples.
 */
#include "common/generate/family.h"

#include "common/model/obdd.h"

static uint32_t block_length(const sb_shape *shape) {
    return (shape->size - 1) / 3;
}

/* What is left of n goes on variables after the block, which must be 0. */
static uint32_t tail_length(const sb_shape *shape) {
    return (shape->size - 1) % 3;
}

sb_status sb_theorem1_check(const sb_shape *shape, sb_error *error) {
    if (shape->size < 4)
        return sb_fail(error, SB_INVALID, "this family has at least 4 nodes");
    uint32_t least = 2 * block_length(shape) + tail_length(shape);
    if (shape->inputs < least)
        return sb_fail(error, SB_INVALID, "%u nodes of this family need at least %u variables",
                       shape->size, least);
    return SB_OK;
}

const char *sb_theorem1_obdd(const sb_shape *shape, sb_random *random, sb_machine *machine) {
    (void)random;
    uint32_t m = shape->inputs, h = block_length(shape);
    sb_machine obdd = sb_machine_new(SB_OBDD, m);
    uint32_t block = m - tail_length(shape) - h, only_zeros = 1;
    for (uint32_t variable = m; variable-- > block;) {
        if (variable < block + h) {
            uint32_t last_one = sb_obdd_add(&obdd, variable, 0, only_zeros);
            obdd.start = sb_obdd_add(&obdd, variable - block, obdd.start, last_one);
        }
        only_zeros = sb_obdd_add(&obdd, variable, only_zeros, 0);
    }
    *machine = sb_machine_minimal(&obdd);
    sb_machine_free(&obdd);
    return "theorem-1";
}
