/* L* as improved in Rivest and Schapire, "Inference of finite automata using homing sequences"
 * (1993). A counterexample yields one new column and no row, so the rows in S stay different and
 * the table is always consistent.
 *
 * For n states, k symbols and counterexamples of up to c symbols, it asks at most n equivalence
 * queries and O(kn^2 + n log c) membership queries.
 *
 * Where the paper leaves a choice: a counterexample is used until the hypothesis gets it right. The
 * table is filled and closed as in lstar.c, and if the budget ends, the last complete hypothesis
 * stands. */
#include "common/learn/explain/automata.h"
#include "common/learn/parts/counterexample.h"
#include "common/learn/parts/table.h"

static void *create(const sb_learner_setup *setup) {
    return sb_table_create(sizeof(sb_table), setup->oracle, sb_table_close);
}

static sb_status add_column(void *learner, sb_word counterexample, sb_word answer) {
    sb_table *table = learner;
    sb_breakpoint found;
    SB_TRY(sb_find_breakpoint(&table->conjecture, counterexample, answer, sb_cut_in_half, &found));
    return sb_table_refine_by_column(table, found.suffix);
}

static sb_status refine(void *table, sb_word counterexample, sb_word answer) {
    return sb_refine_fully(table, add_column, counterexample, answer);
}

const sb_learner sb_learner_rivest_schapire = {
    .name = "rivest-schapire",
    .summary = "an observation table; binary search finds one new column in a counterexample",
    .bounds = "at most n equivalence and O(kn^2 + n log c) membership queries",
    .source = "Rivest and Schapire 1993",
    .kinds = SB_FOR_AUTOMATA,
    .create = create,
    .start = sb_table_start,
    .refine = refine,
    .hypothesis = sb_conjecture_hypothesis,
    .show = sb_table_show,
    .free = sb_table_destroy,
};
