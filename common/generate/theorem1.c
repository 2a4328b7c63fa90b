#include "common/generate/theorem1.h"

#include "common/model/obdd.h"

sb_status sb_theorem1_obdd(const sb_shape *shape, sb_random *random, sb_machine *machine,
                           const char **method, sb_error *error) {
    (void)random;
    if (shape->size < 4)
        return sb_fail(error, SB_INVALID, "this family has at least 4 nodes");
    /* What is left of n goes on variables after the block, which must be 0. */
    uint32_t m = shape->inputs, h = (shape->size - 1) / 3, tail = (shape->size - 1) % 3;
    if (m < 2 * h + tail)
        return sb_fail(error, SB_INVALID, "%u nodes of this family need at least %u variables",
                       shape->size, 2 * h + tail);
    sb_machine obdd = sb_machine_new(SB_OBDD, m);
    uint32_t block = m - tail - h, only_zeros = 1;
    for (uint32_t variable = m; variable-- > block;) {
        if (variable < block + h) {
            uint32_t last_one = sb_obdd_add(&obdd, variable, 0, only_zeros);
            obdd.start = sb_obdd_add(&obdd, variable - block, obdd.start, last_one);
        }
        only_zeros = sb_obdd_add(&obdd, variable, only_zeros, 0);
    }
    *machine = sb_machine_minimal(&obdd);
    sb_machine_free(&obdd);
    *method = "theorem-1";
    return SB_OK;
}
