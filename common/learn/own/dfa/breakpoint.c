/* Follows a word through a sparse table's hypothesis, and bisects the rows that it takes. */
#include "common/learn/own/dfa/breakpoint.h"

#include "common/learn/parts/bisection.h"

#include <assert.h>

static double weight_at(const void *weights_before, size_t cell) {
    return ((const double *)weights_before)[cell];
}

/* Swapping a cell's row for its target gives the word of the next cell or, after the last, the
 * access string of the state that made the prediction. So the answer flips somewhere. */
sb_status sb_path_find_breakpoint(const sb_path *path, sb_sparse_table *table,
                                  const double *weights_before, size_t *breakpoint) {
    sb_bisection search = {0, path->cells.count, weights_before ? sb_cut_by_weight : sb_cut_in_half,
                           weight_at, weights_before};
    while (sb_bisection_next(&search)) {
        bool accepted = false;
        SB_TRY(sb_sparse_find_out(table, path->cells.items[search.at], &accepted));
        sb_bisection_narrow(&search, accepted != path->predicted);
    }
    *breakpoint = search.low;
    return SB_OK;
}

static void follow(sb_path *path, const sb_sparse_table *table, uint32_t rest) {
    uint32_t state = 0;
    path->cells.count = 0;
    while (rest != SB_EMPTY_SUFFIX) {
        uint32_t row = sb_sparse_row_of(table, state, sb_suffix_head(&table->suffixes, rest));
        rest = sb_suffix_tail(&table->suffixes, rest);
        sb_vec_push(&path->cells, {row, rest});
        state = sb_sparse_target(table, row);
    }
    path->predicted = *sb_machine_labels(&table->hypothesis.machine, state);
}

sb_status sb_mend_counterexample(sb_sparse_table *table, sb_word word, sb_word answer,
                                 sb_mender *mend, void *learner) {
    sb_sparse_cell whole = {0, sb_suffixes_number(&table->suffixes, word)};
    bool accepted = answer.symbols[answer.length - 1];
    sb_sparse_write(table, whole, accepted);
    if (sb_sparse_read(table, whole) != (sb_cell_value)accepted)
        return sb_contradiction(table->oracle);
    sb_path path = {0};
    sb_status status = SB_OK;
    while (status == SB_OK) {
        size_t breakpoint = 0;
        follow(&path, table, whole.suffix);
        if (path.predicted == accepted)
            break;
        assert(path.cells.count); /* state 0 has the empty word's label */
        status = sb_path_find_breakpoint(&path, table, NULL, &breakpoint);
        if (status == SB_OK)
            status = mend(learner, path.cells.items[breakpoint]);
    }
    sb_vec_free(&path.cells);
    return status;
}
