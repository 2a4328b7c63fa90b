/* What a team may know and do of a task, whether it is a hosted target or an extension's. */
#pragma once

#include "server/play/extension.h"

/* The extension that offers the task to the caller; NULL if none does. */
const sb_extension *sb_task_provider(const sb_request *request, const char *name);

/* The listed target of that name. */
sb_status sb_task_hosted(sb_request *request, const char *name, sb_hosted **hosted);

/* It changes when another target takes the name. */
uint64_t sb_hosted_stamp(const sb_hosted *hosted);

/* The task and the caller's latest attempt at it. The caller frees report->task.signature. */
sb_status sb_task_describe(sb_request *request, const char *name, sb_task_report *report);

/* Whether the attempt's task may be played now. */
sb_status sb_task_admit(sb_request *request, const sb_attempt *attempt);

/* With the score only if the caller may see it. `attempt` may be NULL. */
sb_attempt_report sb_attempt_tell(const sb_request *request, const sb_attempt *attempt);

/* Whether the caller may hear more of a submitted hypothesis than its score shows. */
bool sb_attempt_may_be_judged(const sb_request *request, const sb_attempt *attempt);

/* What the caller may know of the hypothesis that was submitted. */
sb_judgement sb_attempt_judge(const sb_request *request, const sb_attempt *attempt);

/* Makes a description one of this attempt: its own alphabets, budgets and counts. */
void sb_task_focus(const sb_request *request, const sb_attempt *attempt, sb_task_report *report);

/* Whether `attempt.receipt` serves it. */
bool sb_attempt_has_receipts(const sb_request *request, const sb_attempt *attempt);

/* Whether a client plays the attempt alone, and has been heard from within `hold-seconds`. */
bool sb_attempt_is_held(const sb_server *server, const sb_attempt *attempt);
