/* The rules of a task. Each is one row of SB_RULES, from which come its field in sb_rules, its
 * option, its JSON key, its place on the wire and its place in the journal. */
#pragma once

#include "common/base/limits.h"
#include "common/model/signature.h"

#define SB_UNLIMITED UINT64_MAX

typedef enum {
    SB_POLICY_RANDOM,
    SB_POLICY_SHORTEST,
    SB_POLICY_LONG,
} sb_policy;

/* NULL ends it. */
extern const char *const sb_policy_names[];

static inline const char *sb_policy_name(sb_policy policy) {
    return sb_policy_names[policy];
}

/* The words on which a submission is marked. The numbers are stored and sent. */
typedef enum {
    SB_TEST_AUTO, /* whichever of these suits the target; sb_target_new settles it */
    /* Uniform, and handed out on request. Only the first edition of a contest's rules gives this to
     * an OBDD, which then has 900 uniform assignments of each value. */
    SB_TEST_ZULU,
    SB_TEST_COVERING, /* made from the target, and so hidden */
} sb_test;

extern const char *const sb_test_names[];

/* Whether a live system answers the membership queries. The numbers are stored and sent. */
typedef enum {
    SB_LIVE_NO,
    SB_LIVE_UNMODELLED, /* the target's machine means nothing */
    SB_LIVE_MODELLED,   /* it is a reference model, for equivalence queries and submissions */
} sb_liveness;

extern const char *const sb_liveness_names[];

/* The test of a target that is drawn at random. */
static inline sb_test sb_test_of_random(sb_kind kind) {
    return sb_kind_is_automaton(kind) ? SB_TEST_ZULU : SB_TEST_COVERING;
}

/* The places that hold only some of the rules. */
typedef enum {
    SB_IN_CONTEST = 1 << 0, /* a category, or a practice task */
    SB_IN_SUITE = 1 << 1,
    SB_IN_LAB = 1 << 2,
    SB_IN_GREETING = 1 << 3, /* what a learner program is told */
    SB_IN_ATTEMPT = 1 << 4,  /* a report on an attempt, beside its counts */
    SB_IN_TASK = 1 << 5,     /* a report on a task, which has every rule that has an option */
    SB_IN_FILES = SB_IN_CONTEST | SB_IN_SUITE | SB_IN_LAB,
} sb_rule_place;

/* A row gives the type; the name of the field, the JSON key and the field of `Rules` in
 * sibyl.proto; the option, its value and its help; and then members of sb_rule. The journal holds
 * the rules in the order of SB_RULES, so a new one goes last there. */
#define SB_RULE_OPTIONS(X)                                                                         \
    X(uint64_t, budget, "budget", "N", "allow N membership queries an attempt", SB_BUDGET_RANGE,   \
      .places = SB_IN_FILES | SB_IN_GREETING | SB_IN_ATTEMPT)                                      \
    X(uint64_t, cost_budget, "cost-budget", "N",                                                   \
      "allow N resets and input symbols, together, an attempt", SB_BUDGET_RANGE,                   \
      .places = SB_IN_FILES | SB_IN_GREETING | SB_IN_ATTEMPT)                                      \
    X(uint64_t, equivalence_budget, "equivalence-budget", "N",                                     \
      "allow N equivalence queries an attempt", SB_BUDGET_RANGE,                                   \
      .places = SB_IN_FILES | SB_IN_ATTEMPT, .permission = "equivalence")                          \
    X(sb_policy, counterexamples, "counterexamples", "POLICY",                                     \
      "random (the default), shortest or long", .choices = sb_policy_names,                        \
      .most = SB_POLICY_LONG, .places = SB_IN_FILES)                                               \
    X(uint64_t, attempts, "attempts", "N", "allow each team N attempts", .unset = SB_UNLIMITED,    \
      .least = 1, .most = UINT32_MAX, .places = SB_IN_CONTEST)                                     \
    X(bool, prefix_labels, "prefix-labels", NULL,                                                  \
      "answer a DFA's word with the label of every prefix", .places = SB_IN_CONTEST | SB_IN_SUITE) \
    X(uint32_t, size_bound, "size-bound", "N",                                                     \
      "tell learners that the target has at most N states or nodes", .least = 1,                   \
      .most = SB_MAX_STATES, .places = SB_IN_CONTEST | SB_IN_SUITE | SB_IN_GREETING)

#define SB_BUDGET_RANGE .unset = SB_UNLIMITED, .most = INT64_MAX

/* The test and the liveness follow from the target, so they have no options. */
#define SB_RULES(X)                                                                                \
    X(sb_test, test, NULL, NULL, NULL, .choices = sb_test_names, .most = SB_TEST_COVERING)         \
    SB_RULE_OPTIONS(X)                                                                             \
    X(sb_liveness, live, NULL, NULL, NULL, .choices = sb_liveness_names, .most = SB_LIVE_MODELLED)

typedef struct {
#define X(type, name, ...) type name;
    SB_RULES(X)
#undef X
} sb_rules;

/* A row of SB_RULES, for code that treats all rules alike. */
typedef struct {
    const char *name, *option;
    bool is_flag;
    const char *const *choices; /* the names of an enum's values */
    uint64_t unset;             /* its value where nobody gave one */
    uint64_t least, most;       /* what may be given */
    unsigned places;            /* of sb_rule_place */
    const char *permission;     /* its key in files, if there it also takes true and false */
} sb_rule;

extern const sb_rule sb_rule_table[];
extern const size_t sb_rule_count;

#define SB_FOR_EACH_RULE(rule)                                                                     \
    for (const sb_rule *(rule) = sb_rule_table; (rule) < sb_rule_table + sb_rule_count; (rule)++)

uint64_t sb_rule_get(const sb_rule *rule, const sb_rules *rules);
void sb_rule_set(const sb_rule *rule, sb_rules *rules, uint64_t value);
/* The same for a value from the wire or the journal; false if it is no value of the rule's type. */
bool sb_rule_load(const sb_rule *rule, sb_rules *rules, uint64_t value);

/* No limits, random counterexamples, one bit an answer. */
sb_rules sb_rules_default(void);
bool sb_rules_equal(const sb_rules *a, const sb_rules *b);

/* Whether membership queries are limited, by their number or by their cost. */
static inline bool sb_rules_have_budget(const sb_rules *rules) {
    return rules->budget != SB_UNLIMITED || rules->cost_budget != SB_UNLIMITED;
}

/* All that a learner is told. */
typedef struct {
    sb_signature signature;
    sb_rules rules;
} sb_task;

/* Whether the answer to a word gives away the answers to its prefixes. */
static inline bool sb_task_answers_prefixes(const sb_task *task) {
    return sb_kind_answer(task->signature.kind, task->rules.prefix_labels) != SB_ANSWER_VERDICT;
}

/* Whether its outputs are discovered as they come, so that the signature's grow. */
static inline bool sb_task_discovers_outputs(const sb_task *task) {
    return task->rules.live && sb_kind_has_outputs(task->signature.kind);
}

/* The cells in the answer to a word. */
static inline size_t sb_task_answer_length(const sb_task *task, sb_word word) {
    return sb_answer_length(sb_kind_answer(task->signature.kind, task->rules.prefix_labels),
                            word.length);
}
