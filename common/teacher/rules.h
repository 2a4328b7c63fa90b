/* The rules of a task, and how queries are counted under them. */
#pragma once

#include "common/model/signature.h"

#define SB_UNLIMITED UINT64_MAX

enum {
    /* For defaults that are thought of in queries: a reset, and a word that reaches a state of a
     * small machine and tells it from the others. */
    SB_TYPICAL_QUERY_COST = 10
};

typedef enum {
    SB_POLICY_RANDOM,
    SB_POLICY_SHORTEST,
    SB_POLICY_LONG,
} sb_policy;

const char *sb_policy_name(sb_policy policy);
bool sb_policy_parse(const char *name, sb_policy *policy);

/* The words on which a submission is marked. The numbers are stored and sent. */
typedef enum {
    SB_TEST_SUITING, /* whichever of these suits the target; sb_target_new settles it */
    /* Uniform, and handed out on request. Only the first edition of a contest's rules gives this to
     * an OBDD, which then has 900 uniform assignments of each value. */
    SB_TEST_ZULU,
    SB_TEST_COVERING, /* made from the target, and so hidden */
} sb_test;

/* The test of a target that is drawn at random. */
static inline sb_test sb_test_of_random(sb_kind kind) {
    return kind == SB_OBDD ? SB_TEST_COVERING : SB_TEST_ZULU;
}

typedef struct {
    uint64_t budget;             /* membership queries */
    uint64_t cost_budget;        /* their resets plus their symbols */
    uint64_t equivalence_budget; /* 0 forbids them */
    uint64_t attempts;           /* a team's; only a server has teams */
    sb_policy counterexamples;
    bool prefix_labels;  /* a DFA's answer labels every prefix */
    uint32_t size_bound; /* at most this many states or nodes; 0 where it is not told */
    sb_test test;
} sb_rules;

/* No limits, random counterexamples, one bit an answer. */
sb_rules sb_rules_default(void);

/* All that a learner is told. */
typedef struct {
    sb_signature signature;
    sb_rules rules;
} sb_task;

/* Whether the answer to a word gives away the answers to its prefixes. */
static inline bool sb_task_answers_prefixes(const sb_task *task) {
    return task->signature.kind == SB_MEALY ||
           (task->signature.kind == SB_DFA && task->rules.prefix_labels);
}

/* The cells in the answer to a word. */
static inline size_t sb_task_answer_length(const sb_task *task, sb_word word) {
    if (task->signature.kind == SB_MEALY)
        return word.length;
    return sb_task_answers_prefixes(task) ? word.length + 1 : 1;
}

/* A continued query adds its symbols and no reset. Where answers cover prefixes it only lengthens
 * the word before it, and so adds no membership query either; a one-bit answer is always one. */
typedef struct {
    uint64_t membership, resets, symbols, equivalence;
} sb_counts;

/* Resets plus input symbols: unlike a count of queries, it is not lowered by packing many
 * questions into one word. */
static inline uint64_t sb_counts_cost(const sb_counts *counts) {
    return counts->resets + counts->symbols;
}

/* Whether membership queries are limited, by their number or by their cost. */
static inline bool sb_rules_have_budget(const sb_rules *rules) {
    return rules->budget != SB_UNLIMITED || rules->cost_budget != SB_UNLIMITED;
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
