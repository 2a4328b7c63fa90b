/* Copies a path into the hypothesis, and takes it out again. */
#include "common/learn/own/obdd/stopgap.h"

void sb_stopgap_add(sb_lazy_obddas *lazy, sb_string e) {
    sb_obddas *s = &lazy->s;
    sb_ids path = {0};
    sb_obddas_path(s, sb_pool_word(&lazy->pool, e), &path);
    uint32_t below = sb_queries_value(&lazy->queries, e);
    for (uint32_t row = (uint32_t)s->nodes.count; path.count > 1; row++) {
        uint32_t edge = sb_vec_pop(&path), bit = edge % 2;
        if (row == s->hypothesis.machine.size)
            sb_hypothesis_add(&s->hypothesis);
        sb_hypothesis_set_label(&s->hypothesis, row, 0, sb_obddas_level(s, edge / 2));
        sb_hypothesis_set_next(&s->hypothesis, row, bit, below);
        sb_hypothesis_set_next(&s->hypothesis, row, !bit, s->edges.items[edge ^ 1].to);
        below = row;
    }
    s->hypothesis.machine.start = below;
    sb_vec_free(&path);
}

void sb_stopgap_remove(sb_lazy_obddas *lazy) {
    sb_obddas *s = &lazy->s;
    for (uint32_t row = (uint32_t)s->nodes.count; row < s->hypothesis.machine.size; row++)
        for (uint32_t bit = 0; bit < 2; bit++)
            sb_hypothesis_set_next(&s->hypothesis, row, bit, 0);
    s->hypothesis.machine.start = s->edges.items[SB_ROOT_EDGE].to;
}
