/* Copying and drawing assignments, a cell at a time. */
#include "common/model/assignment.h"

static void copy_masked(sb_symbol *to, const sb_symbol *from, size_t cell, unsigned mask) {
    to[cell] = (sb_symbol)((to[cell] & ~mask) | (from[cell] & mask));
}

void sb_assignment_copy(sb_symbol *to, const sb_symbol *from, uint32_t first, uint32_t end) {
    if (first >= end)
        return;
    size_t head = first / SB_CELL_BITS, tail = (end - 1) / SB_CELL_BITS;
    unsigned head_mask = ~0U << first % SB_CELL_BITS;
    unsigned tail_mask = (2U << (end - 1) % SB_CELL_BITS) - 1;
    if (head == tail) {
        copy_masked(to, from, head, head_mask & tail_mask);
        return;
    }
    copy_masked(to, from, head, head_mask);
    memmove(to + head + 1, from + head + 1, (tail - head - 1) * sizeof *to);
    copy_masked(to, from, tail, tail_mask);
}

void sb_assignment_randomise(sb_symbol *cells, uint32_t variables, sb_random *random) {
    size_t count = sb_assignment_cells(variables);
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++, bits >>= SB_CELL_BITS) {
        if (i % (64 / SB_CELL_BITS) == 0)
            bits = sb_random_bits(random);
        cells[i] = (sb_symbol)bits;
    }
    if (variables % SB_CELL_BITS)
        cells[count - 1] &= (sb_symbol)((1U << variables % SB_CELL_BITS) - 1);
}
