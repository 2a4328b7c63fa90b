/* Building and reducing OBDDs through a unique table. */
#include "common/model/obdd.h"

#include "common/base/limits.h"

#include <assert.h>

enum {
    NODE_BITS = 23 /* a key holds two nodes and a variable in 64 bits */
};
static_assert(SB_MAX_STATES < 1U << NODE_BITS && SB_MAX_VARIABLES < 1U << (64 - 2 * NODE_BITS),
              "a node's test must fit a key of the unique table");

static uint64_t test_key(uint32_t variable, uint32_t low, uint32_t high) {
    assert((low | high) >> NODE_BITS == 0);
    return ((uint64_t)variable << NODE_BITS | low) << NODE_BITS | high;
}

uint32_t sb_obdd_add(sb_machine *obdd, uint32_t variable, uint32_t low, uint32_t high) {
    sb_vec_push(&obdd->labels, variable);
    sb_vec_push(&obdd->next, low);
    sb_vec_push(&obdd->next, high);
    return obdd->size++;
}

uint32_t sb_obdd_make(sb_machine *obdd, sb_unique_table *unique, uint32_t variable, uint32_t low,
                      uint32_t high) {
    if (low == high)
        return low;
    uint32_t *node = sb_map_at(unique, test_key(variable, low, high));
    if (*node == SB_NONE)
        *node = sb_obdd_add(obdd, variable, low, high);
    return *node;
}

void sb_obdd_bottom_up(const sb_machine *obdd, sb_ids *nodes) {
    bool *done = sb_alloc(obdd->size, sizeof *done);
    sb_ids path = {0};
    done[0] = done[1] = true;
    if (!done[obdd->start])
        sb_vec_push(&path, obdd->start);
    while (path.count) {
        uint32_t node = sb_vec_last(&path);
        const uint32_t *child = sb_machine_next(obdd, node);
        if (done[child[0]] && done[child[1]]) {
            done[node] = true;
            sb_vec_push(nodes, sb_vec_pop(&path));
        } else {
            sb_vec_push(&path, child[done[child[0]]]);
        }
    }
    sb_vec_free(&path);
    free(done);
}

sb_machine sb_obdd_reduced(const sb_machine *obdd) {
    sb_machine reduced = sb_machine_new(SB_OBDD, obdd->inputs);
    sb_unique_table unique = {0};
    sb_ids order = {0};
    uint32_t *image = sb_alloc(obdd->size, sizeof *image);
    image[1] = 1;
    sb_obdd_bottom_up(obdd, &order);
    for (size_t i = 0; i < order.count; i++) {
        uint32_t node = order.items[i];
        const uint32_t *child = sb_machine_next(obdd, node);
        image[node] = sb_obdd_make(&reduced, &unique, sb_obdd_variable(obdd, node), image[child[0]],
                                   image[child[1]]);
    }
    reduced.start = image[obdd->start];
    free(image);
    sb_vec_free(&order);
    sb_map_free(&unique);
    return reduced;
}
