/* L*: Angluin, "Learning regular sets from queries and counterexamples" (1987), with Niese's
 * columns (2003) for Mealy machines.
 *
 * For n states, k symbols and counterexamples of up to m symbols, it asks at most n equivalence
 * queries and O(kmn^2) membership queries. */
#include "common/learn/automaton/counterexample.h"
#include "common/learn/automaton/table.h"
#include "common/learn/automaton/telling.h"

static sb_status conjecture(sb_table *table) {
    for (bool consistent = false; !consistent;) {
        SB_TRY(sb_table_close(table));
        SB_TRY(sb_table_repair_consistency(table, &consistent));
    }
    sb_table_conjecture(table);
    return SB_OK;
}

static sb_status start(void *table) {
    SB_TRY(sb_table_fill(table));
    return conjecture(table);
}

static sb_status refine(void *table, sb_word counterexample, sb_word answer) {
    size_t states = ((sb_table *)table)->conjecture.access.count;
    (void)answer;
    SB_TRY(sb_table_add_prefixes(table, counterexample));
    SB_TRY(conjecture(table));
    return sb_check_progress(table, states);
}

const sb_learner sb_learner_lstar = {
    .name = "lstar",
    .summary = "an observation table; every prefix of a counterexample becomes a row",
    .bounds = "at most n equivalence and O(kmn^2) membership queries",
    .source = "Angluin 1987",
    .kinds = SB_FOR_AUTOMATA,
    .create = sb_table_create,
    .start = start,
    .refine = refine,
    .hypothesis = sb_conjecture_hypothesis,
    .show = sb_table_show,
    .free = sb_table_destroy,
};
