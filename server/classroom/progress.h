/* How a student stands, worked out from the ledger. */
#pragma once

#include "server/classroom/labs.h"

typedef struct {
    const sb_classroom *room;
    sb_lab *lab;
    sb_team *team;
} sb_student;

/* The attempts at the exercise that a reset has struck out. She may have one more. */
uint32_t sb_student_resets(const sb_student *student, uint32_t exercise);

/* The one that counts; NULL if she has not begun it. */
sb_attempt *sb_student_attempt(const sb_student *student, uint32_t exercise);

/* Whether she has asked or handed in anything. */
bool sb_attempt_has_work(const sb_attempt *attempt);

/* When her time is up, in Unix milliseconds; 0 for never. */
uint64_t sb_student_deadline(const sb_student *student);

bool sb_student_is_out_of_time(const sb_student *student);

/* Whether anyone still has time. */
bool sb_lab_is_running(const sb_classroom *room, const sb_lab *lab);

/* Queries that the lecturer adds to each exercise's budgets. */
typedef struct {
    uint64_t queries, hypotheses;
} sb_grant;

/* All that a lab's state or a seat has been granted. */
sb_grant sb_grant_of(const json_t *holder);
sb_rules sb_grant_apply(sb_grant grant, sb_rules rules);

/* The rules under which she would begin the exercise now. */
sb_rules sb_student_rules(const sb_student *student, uint32_t exercise);

bool sb_exercise_is_revealed(const sb_classroom *room, const sb_lab *lab, uint32_t exercise);

/* Whether anyone can still work on an exercise of this kind whose target is the same for all, and
 * so may be one from the catalogue. */
bool sb_classroom_hides(const sb_classroom *room, sb_kind kind);

/* `id`, `state`, the counts and the budgets; null for NULL. The state is "open", "solved", "spent"
 * (no equivalence query is left) or "failed" (it ended some other way). */
json_t *sb_progress_to_json(const sb_attempt *attempt);

/* What a student may know of an exercise before she begins it. */
json_t *sb_exercise_to_json(const sb_classroom *room, const sb_lab *lab, uint32_t exercise);

/* The lecturer's row for her: `state` is "joined", "working", "stuck" (with `why`), "done" or
 * "removed". `exercise` is the place of the unsolved one that she is at, or null. */
json_t *sb_student_to_json(const sb_student *student, uint64_t now);
