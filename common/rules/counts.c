/* Charging membership queries to an attempt, within its budgets. */
#include "common/rules/counts.h"

#include <inttypes.h>

/* An attempt's first word has nothing to continue. */
static bool resets(const sb_counts *counts, const sb_words *words, size_t index) {
    return !sb_words_continues(words, index) || (index == 0 && counts->resets == 0);
}

static uint64_t left_of(uint64_t budget, uint64_t spent) {
    return budget - SB_MIN(spent, budget);
}

static size_t afford_queries(const sb_counts *counts, const sb_task *task, const sb_words *words) {
    uint64_t left = left_of(task->rules.budget, counts->membership);
    size_t count = sb_words_count(words);
    if (left >= count || !sb_task_answers_prefixes(task))
        return SB_MIN(left, count);
    for (size_t i = 0; i < count; i++)
        if (resets(counts, words, i) && left-- == 0)
            return i;
    return count;
}

/* The symbols in the first `count` words, of which there is at least one. */
static uint64_t symbols_in(const sb_task *task, const sb_words *words, size_t count) {
    return sb_kind_reads_assignments(task->signature.kind) ? count * task->signature.inputs
                                                           : words->ends.items[count - 1];
}

size_t sb_counts_afford(const sb_counts *counts, const sb_task *task, const sb_words *words) {
    size_t count = afford_queries(counts, task, words);
    if (task->rules.cost_budget == SB_UNLIMITED)
        return count;
    uint64_t left = left_of(task->rules.cost_budget, sb_counts_cost(counts)), fresh = 0;
    for (size_t i = 0; i < count; i++) {
        fresh += resets(counts, words, i);
        if (fresh + symbols_in(task, words, i + 1) > left)
            return i;
    }
    return count;
}

bool sb_counts_spent(const sb_counts *counts, const sb_task *task) {
    uint64_t cheapest =
        1 + (sb_kind_reads_assignments(task->signature.kind) ? task->signature.inputs : 0);
    return counts->membership >= task->rules.budget ||
           left_of(task->rules.cost_budget, sb_counts_cost(counts)) < cheapest;
}

sb_status sb_rules_refuse(const sb_rules *rules, sb_error *error) {
    if (rules->cost_budget == SB_UNLIMITED)
        return sb_fail(error, SB_BUDGET, "the budget of %" PRIu64 " membership queries is spent",
                       rules->budget);
    sb_error_set(error, "too little is left of the budget of %" PRIu64 " resets and symbols",
                 rules->cost_budget);
    if (rules->budget < rules->cost_budget)
        sb_error_set(error, "%s, or of %" PRIu64 " membership queries", error->message,
                     rules->budget);
    return SB_BUDGET;
}

void sb_counts_charge(sb_counts *counts, const sb_task *task, const sb_words *words,
                      size_t answered) {
    if (!answered)
        return;
    size_t fresh = answered;
    for (size_t i = 0; i < SB_MIN(answered, words->continues.count); i++)
        fresh -= !resets(counts, words, i);
    counts->resets += fresh;
    counts->membership += sb_task_answers_prefixes(task) ? fresh : answered;
    counts->symbols += symbols_in(task, words, answered);
}
