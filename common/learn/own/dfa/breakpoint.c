#include "common/learn/own/dfa/breakpoint.h"

#include <assert.h>

/* Where to cut the cells from `low` up to `high` into two parts of about equal blame. */
static size_t middle(const double *blame, size_t low, size_t high) {
    if (!blame)
        return (low + high) / 2;
    double total = 0, before = blame[low];
    for (size_t i = low; i < high; i++)
        total += blame[i];
    size_t cut = low + 1;
    while (cut + 1 < high && 2 * before + blame[cut] < total)
        before += blame[cut++];
    return cut;
}

/* Swapping a cell's row for its target gives the word of the next cell or, after the last, the
 * access string of the state that made the prediction. So the answer flips somewhere. */
sb_status sb_trail_find_culprit(const sb_trail *trail, sb_notebook *book, const double *blame,
                                size_t *culprit) {
    size_t low = 0, high = trail->cells.count;
    while (high - low > 1) {
        size_t cut = middle(blame, low, high);
        bool accepted = false;
        SB_TRY(sb_notebook_find_out(book, trail->cells.items[cut], &accepted));
        if (accepted == trail->predicted)
            high = cut;
        else
            low = cut;
    }
    *culprit = low;
    return SB_OK;
}

static void follow(sb_trail *trail, const sb_notebook *book, uint32_t rest) {
    uint32_t state = 0;
    trail->cells.count = 0;
    while (rest != SB_EMPTY_SUFFIX) {
        uint32_t row = sb_notebook_row(book, state, sb_suffix_head(&book->suffixes, rest));
        rest = sb_suffix_tail(&book->suffixes, rest);
        sb_vec_push(&trail->cells, {row, rest});
        state = sb_notebook_target(book, row);
    }
    trail->predicted = *sb_machine_labels(&book->hypothesis.machine, state);
}

sb_status sb_mend_counterexample(sb_notebook *book, sb_word word, sb_word answer, sb_mender *mend,
                                 void *learner) {
    sb_book_cell whole = {0, sb_suffixes_number(&book->suffixes, word)};
    bool accepted = answer.symbols[answer.length - 1];
    sb_notebook_write(book, whole, accepted);
    if (sb_notebook_read(book, whole) != (sb_cell_value)accepted)
        return sb_contradiction(book->oracle);
    sb_trail trail = {0};
    sb_status status = SB_OK;
    while (status == SB_OK) {
        size_t culprit = 0;
        follow(&trail, book, whole.suffix);
        if (trail.predicted == accepted)
            break;
        assert(trail.cells.count); /* state 0 has the empty word's label */
        status = sb_trail_find_culprit(&trail, book, NULL, &culprit);
        if (status == SB_OK)
            status = mend(learner, trail.cells.items[culprit]);
    }
    sb_vec_free(&trail.cells);
    return status;
}
