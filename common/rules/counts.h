/* What an attempt has spent, and what its budgets still allow. */
#pragma once

#include "common/rules/rules.h"

enum {
    /* For defaults that are thought of in queries: a reset, and a word that reaches a state of a
     * small machine and tells it from the others. */
    SB_TYPICAL_QUERY_COST = 10
};

/* A row gives the name of the field, the JSON key and the wire field; then a metric's name and
 * help.
 *
 * A continued query adds its symbols and no reset. Where answers cover prefixes it only lengthens
 * the word before it, and so adds no membership query either; a one-bit answer is always one. */
#define SB_COUNTS(X)                                                                               \
    X(membership, "membership_queries_total", "Membership queries answered.")                      \
    X(resets, "resets_total", "Resets that membership queries took.")                              \
    X(symbols, "symbols_total", "Input symbols in membership queries.")                            \
    X(equivalence, "equivalence_queries_total", "Equivalence queries answered.")

typedef struct {
#define X(name, ...) uint64_t name;
    SB_COUNTS(X)
#undef X
} sb_counts;

static inline void sb_counts_add(sb_counts *total, const sb_counts *more) {
#define X(name, ...) total->name += more->name;
    SB_COUNTS(X)
#undef X
}

/* Resets plus input symbols: unlike a count of queries, it is not lowered by packing many
 * questions into one word. */
static inline uint64_t sb_counts_cost(const sb_counts *counts) {
    return counts->resets + counts->symbols;
}

/* Whether the budgets cover no further word that could tell anything. */
bool sb_counts_spent(const sb_counts *counts, const sb_task *task);

/* Gives SB_BUDGET, for a batch that the budgets cut short. */
sb_status sb_rules_refuse(const sb_rules *rules, sb_error *error);

/* How many of the words, from the first, both budgets still cover. No word is answered in part. */
size_t sb_counts_afford(const sb_counts *counts, const sb_task *task, const sb_words *words);

/* Charges the first `answered` words. */
void sb_counts_charge(sb_counts *counts, const sb_task *task, const sb_words *words,
                      size_t answered);
