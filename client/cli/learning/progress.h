/* One line of live counts, where standard error is a terminal. */
#pragma once

#include "common/learn/driver.h"

typedef struct {
    bool enabled, visible;
    const char *name;
    uint32_t size;        /* of the latest hypothesis */
    uint64_t finds;       /* counterexamples before it */
    uint64_t found_at;    /* the cost at which either last changed */
    uint64_t tests_after; /* so many equivalence queries; SB_UNLIMITED if it never tests */
    double start, next;
} sb_progress_line;

sb_progress_line sb_progress_line_new(const sb_plan *plan, const sb_task *task);
void sb_progress_line_note(sb_progress_line *progress, const sb_machine *hypothesis,
                           const sb_tally *tally);
void sb_progress_line_show(sb_progress_line *progress, const sb_tally *tally);
void sb_progress_line_clear(sb_progress_line *progress);
