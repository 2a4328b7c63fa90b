/* Tasks and attempts, to and from their messages. */
#pragma once

#include "common/rules/counts.h"
#include "common/wire/frame.h"

Sibyl__Task *sb_wire_task(sb_arena *arena, const sb_task *task);

/* The caller frees task->signature; on failure there is nothing to free. */
sb_status sb_wire_read_task(const Sibyl__Task *message, sb_task *task, sb_error *error);

/* In the order of Attempt.State. */
typedef enum {
    SB_ATTEMPT_OPEN,
    SB_ATTEMPT_LOCKED,
    SB_ATTEMPT_SOLVED,
    SB_ATTEMPT_SUBMITTED,
    SB_ATTEMPT_CLOSED,
} sb_attempt_state;

/* "open", "locked", "solved", "submitted" or "closed". */
const char *sb_attempt_state_name(sb_attempt_state state);

/* Whether a hypothesis equals the target. In the order of Attempt.Judgement. */
typedef enum {
    SB_UNTOLD,
    SB_RIGHT,
    SB_WRONG,
} sb_judgement;

/* What a team is told of an attempt. */
typedef struct {
    uint32_t number; /* 0: there is none */
    sb_attempt_state state;
    sb_counts counts;
    uint32_t correct, total; /* `total` is 0 where there is no score to show */
    sb_judgement judgement;
    bool played; /* a client holds it now */
} sb_attempt_report;

static inline bool sb_attempt_live(const sb_attempt_report *attempt) {
    return attempt->number && attempt->state <= SB_ATTEMPT_LOCKED;
}

/* NULL where there is no attempt. */
Sibyl__Attempt *sb_wire_attempt(sb_arena *arena, const sb_attempt_report *attempt);
sb_status sb_wire_read_attempt(const Sibyl__Attempt *message, sb_attempt_report *attempt,
                               sb_error *error);

/* What a team is told of a task and its part in it. */
typedef struct {
    sb_task task;
    sb_attempt_report attempt;
    bool tested;    /* it is scored by a submission */
    uint64_t stamp; /* changes when another target takes the name; 0 for a contest's task */
} sb_task_report;

Sibyl__Status *sb_wire_status(sb_arena *arena, const sb_task_report *report);

/* The caller frees report->task.signature; on failure there is nothing to free. */
sb_status sb_wire_read_status(const Sibyl__Status *message, sb_task_report *report,
                              sb_error *error);
