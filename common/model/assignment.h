/* An OBDD's words: variable v is bit v % 16 of cell v / 16, and the spare bits are 0. */
#pragma once

#include "common/base/random.h"
#include "common/model/word.h"

enum {
    SB_CELL_BITS = 16
};

static inline size_t sb_assignment_cells(uint32_t variables) {
    return ((size_t)variables + SB_CELL_BITS - 1) / SB_CELL_BITS;
}

static inline bool sb_assignment_get(const sb_symbol *cells, uint32_t variable) {
    return cells[variable / SB_CELL_BITS] >> variable % SB_CELL_BITS & 1;
}

static inline void sb_assignment_flip(sb_symbol *cells, uint32_t variable) {
    cells[variable / SB_CELL_BITS] ^= (sb_symbol)(1U << variable % SB_CELL_BITS);
}

static inline void sb_assignment_set(sb_symbol *cells, uint32_t variable, bool value) {
    if (sb_assignment_get(cells, variable) != value)
        sb_assignment_flip(cells, variable);
}

/* Copies variables [first, end) from one assignment to another. */
void sb_assignment_copy(sb_symbol *to, const sb_symbol *from, uint32_t first, uint32_t end);

void sb_assignment_randomise(sb_symbol *cells, uint32_t variables, sb_random *random);
