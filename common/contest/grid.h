/* A category's grid: one cell for each combination of its axes' values. */
#pragma once

#include "common/contest/cell.h"

enum {
    /* Limit (contests): cells, over all categories. */
    SB_MAX_CELLS = 1000,
    /* Limit (contests): lists in a `grid`. */
    SB_MAX_AXES = 4
};

typedef SB_VEC(sb_cell) sb_cells;

/* Appends the category's cells, the last axis changing fastest. They are the caller's to free,
 * whatever the status. */
sb_status sb_grid_expand(const json_t *category, sb_edition edition, const sb_model_finder *finder,
                         sb_cells *cells, sb_error *error);
