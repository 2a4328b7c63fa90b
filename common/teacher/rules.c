#include "common/teacher/rules.h"

static const char *const policy_names[] = {
    [SB_POLICY_RANDOM] = "random",
    [SB_POLICY_SHORTEST] = "shortest",
    [SB_POLICY_LONG] = "long",
};

const char *sb_policy_name(sb_policy policy) {
    return policy_names[policy];
}

bool sb_policy_parse(const char *name, sb_policy *policy) {
    for (size_t i = 0; i < SB_COUNT(policy_names); i++)
        if (!strcmp(name, policy_names[i])) {
            *policy = (sb_policy)i;
            return true;
        }
    return false;
}

sb_rules sb_rules_default(void) {
    return (sb_rules){
        .budget = SB_UNLIMITED, .equivalence_budget = SB_UNLIMITED, .attempts = SB_UNLIMITED};
}

/* An attempt's first word has nothing to continue. */
static bool resets(const sb_counts *counts, const sb_words *words, size_t index) {
    return !sb_words_continues(words, index) || (index == 0 && counts->resets == 0);
}

size_t sb_counts_afford(const sb_counts *counts, const sb_task *task, const sb_words *words) {
    uint64_t left = task->rules.budget - SB_MIN(counts->membership, task->rules.budget);
    size_t count = sb_words_count(words);
    if (left >= count || !sb_task_answers_prefixes(task))
        return SB_MIN(left, count);
    for (size_t i = 0; i < count; i++)
        if (resets(counts, words, i) && left-- == 0)
            return i;
    return count;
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
    counts->symbols += task->signature.kind == SB_OBDD ? answered * task->signature.inputs
                                                       : words->ends.items[answered - 1];
}
