/* The only code that answers from a target. It keeps no counts: whoever calls it charges for it. */
#pragma once

#include "common/model/model.h"
#include "common/model/tracker.h"
#include "common/rules/counts.h"
#include "common/teacher/verdict.h"

/* Never changes, so attempts and threads may share it. */
typedef struct {
    sb_task task;
    sb_machine machine; /* minimal */
} sb_target;

/* Takes over a valid model, minimises its machine and leaves `*model` empty. */
sb_target *sb_target_new(sb_model *model, const sb_rules *rules);
void sb_target_free(sb_target *target);

/* The test for a machine that was not drawn at random. */
sb_test sb_test_choose(const sb_machine *minimal);

/* Refuses rules that would mislead a learner about this target. */
sb_status sb_target_check(const sb_target *target, sb_error *error);

/* Where the last word ended, for a query that continues it. Zeroed: no word has been asked, and a
 * continued query starts from the beginning. */
typedef struct {
    uint32_t state;
    uint32_t length; /* symbols since the reset */
} sb_cursor;

/* Refuses a batch that holds a malformed word. The error never depends on the target. */
sb_status sb_teacher_check(const sb_task *task, const sb_cursor *cursor, const sb_words *words,
                           sb_error *error);

/* Replaces `answers` with those to the first `count` words of a checked batch. */
void sb_teacher_answer(const sb_target *target, sb_cursor *cursor, const sb_words *words,
                       size_t count, sb_words *answers);

/* One attempt's equivalence queries. All but `scratch` and `tracker` is state that a restart must
 * restore. */
typedef struct {
    sb_key key;
    uint64_t round;  /* queries answered */
    sb_verdict last; /* the latest outcome */
    sb_comparer scratch;
    sb_tracker *tracker;
} sb_equivalence_state;

/* The same target key and seed give the same counterexamples, on a server or in process. */
sb_equivalence_state sb_equivalence_state_new(const sb_key *target_key, uint64_t seed);
void sb_equivalence_state_free(sb_equivalence_state *equivalence);

/* Answers an equivalence query on a valid hypothesis, in equivalence->last, by the target's policy.
 * `work` bounds the steps, about 10 ns each. If they run out, it returns false and changes nothing,
 * so the query can be put again with more.
 *
 * `changed`, unless NULL, lists every row that differs from the hypothesis of the last answered
 * query. It changes no answer, and makes `shortest` far faster. */
bool sb_teacher_compare(const sb_target *target, sb_equivalence_state *equivalence,
                        const sb_machine *hypothesis, const sb_ids *changed, uint64_t work);
