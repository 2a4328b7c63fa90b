/* Drops the states that only skip a variable from a layered DFA, which leaves an OBDD. */
#include "common/learn/published/obdd/layers.h"

#include "common/model/obdd.h"

sb_machine sb_layers_to_obdd(const sb_machine *dfa, const uint32_t *levels, uint32_t m) {
    /* Breadth first along the transitions that count, which is level by level. */
    uint32_t *order = sb_alloc(dfa->size, sizeof *order), count = 0;
    uint32_t *nodes = sb_alloc(dfa->size, sizeof *nodes);
    order[count++] = dfa->start;
    for (uint32_t i = 0; i < count && levels[order[i]] < m; i++)
        for (uint32_t bit = 0; bit < 2; bit++) {
            uint32_t next = sb_machine_next(dfa, order[i])[bit];
            if (levels[next] == levels[order[i]] + 1 && !nodes[next]) {
                nodes[next] = SB_NONE;
                order[count++] = next;
            }
        }
    sb_machine obdd = sb_machine_new(SB_OBDD, m);
    sb_unique_table unique = {0};
    while (count--) {
        uint32_t state = order[count], level = levels[state], children[2];
        for (uint32_t bit = 0; bit < 2; bit++) {
            uint32_t next = sb_machine_next(dfa, state)[bit];
            children[bit] = levels[next] == level + 1 ? nodes[next] : 0;
        }
        nodes[state] = level == m ? *sb_machine_labels(dfa, state)
                                  : sb_obdd_make(&obdd, &unique, level, children[0], children[1]);
    }
    obdd.start = nodes[dfa->start];
    sb_map_free(&unique);
    free(order);
    free(nodes);
    return obdd;
}
