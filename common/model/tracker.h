/* The least difference between a fixed automaton and one that changes a little at a time.
 *
 * A fresh search passes everything that a learner already has right, so n of them take quadratic
 * time. A tracker keeps its search, and redoes only what hangs on the rows that changed. */
#pragma once

#include "common/model/compare.h"

typedef struct sb_tracker sb_tracker;

sb_tracker *sb_tracker_new(void);
void sb_tracker_free(sb_tracker *tracker);

/* Tells it of rows that have changed. It must hear of every one. */
void sb_tracker_note(sb_tracker *tracker, const sb_ids *changed);

/* As sb_automata_compare, from the empty word and in alphabet order.
 *
 * Very deep automata, and those whose product is large, make it give up for good: it is then
 * undecided with work left over. */
sb_comparison sb_tracker_compare(sb_tracker *tracker, const sb_machine *fixed,
                                 const sb_machine *moving, uint64_t *work, sb_symbols *word);
bool sb_tracker_gave_up(const sb_tracker *tracker);
