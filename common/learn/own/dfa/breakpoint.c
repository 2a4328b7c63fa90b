/* Follows a word through a sparse table's hypothesis, and bisects the rows that it takes. */
#include "common/learn/own/dfa/breakpoint.h"

#include <assert.h>

static double weight_at(const void *weights_before, size_t cell) {
    return ((const double *)weights_before)[cell];
}

sb_bisection sb_path_search(const sb_path *path, const double *weights_before) {
    return (sb_bisection){0, path->cells.count, weights_before ? sb_cut_by_weight : sb_cut_in_half,
                          weight_at, weights_before};
}

/* Swapping a cell's row for its target gives the word of the next cell or, after the last, the
 * access string of the state that made the prediction. So the answer flips somewhere. */
bool sb_path_narrow(const sb_path *path, const sb_sparse_table *table, sb_bisection *search) {
    while (sb_bisection_next(search)) {
        sb_cell_value answer = sb_sparse_read(table, path->cells.items[search->at]);
        if (answer == SB_CELL_UNKNOWN)
            return true;
        sb_bisection_narrow(search, answer != (sb_cell_value)path->predicted);
    }
    return false;
}

static sb_status find_breakpoint(const sb_path *path, sb_sparse_table *table, size_t *breakpoint) {
    sb_bisection search = sb_path_search(path, NULL);
    while (sb_path_narrow(path, table, &search)) {
        sb_sparse_want(table, path->cells.items[search.at]);
        SB_TRY(sb_sparse_ask(table));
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
        status = find_breakpoint(&path, table, &breakpoint);
        if (status == SB_OK)
            status = mend(learner, path.cells.items[breakpoint]);
    }
    sb_vec_free(&path.cells);
    return status;
}
