/* L*: Angluin, "Learning regular sets from queries and counterexamples" (1987), with Niese's
 * columns (2003) for Mealy machines.
 *
 * For n states, k symbols and counterexamples of up to c symbols, it asks at most n equivalence
 * queries and O(kcn^2) membership queries.
 *
 * Where the paper leaves a choice: the table is closed before it is made consistent, and the oldest
 * row that is like none in S joins S first. The empty cells are asked together. If the budget ends,
 * the last complete hypothesis stands. */
#include "common/learn/explain/automata.h"
#include "common/learn/parts/table.h"

static sb_status repair(sb_table *table) {
    for (bool consistent = false; !consistent;) {
        SB_TRY(sb_table_close(table));
        SB_TRY(sb_table_repair_consistency(table, &consistent));
    }
    return SB_OK;
}

static void *create(const sb_learner_setup *setup) {
    return sb_table_create(sizeof(sb_table), setup->oracle, repair);
}

const sb_learner sb_learner_lstar = {
    .name = "lstar",
    .summary = "an observation table; every prefix of a counterexample becomes a row",
    .bounds = "at most n equivalence and O(kcn^2) membership queries",
    .source = "Angluin 1987",
    .kinds = SB_FOR_AUTOMATA,
    .create = create,
    .start = sb_table_start,
    .refine = sb_table_refine_by_rows,
    .hypothesis = sb_conjecture_hypothesis,
    .show = sb_table_show,
    .free = sb_table_destroy,
};
