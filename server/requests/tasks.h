/* What a team may know and do of a task, whether it is a hosted target or an extension's. */
#pragma once

#include "server/requests/extension.h"

/* The extension that offers the task to the caller; NULL if none does. */
const sb_extension *sb_task_provider(const sb_request *request, const char *name);

/* The task and the caller's latest attempt at it. The caller frees report->task.signature. */
sb_status sb_task_describe(sb_request *request, const char *name, sb_task_report *report);

/* Whether the attempt's task may be played now. */
sb_status sb_task_admit(sb_request *request, const sb_attempt *attempt);

/* With the score only if the caller may see it. */
sb_attempt_report sb_attempt_tell(const sb_request *request, const sb_attempt *attempt);

/* The report on one attempt. It borrows the signature. */
sb_task_report sb_task_tell(const sb_request *request, const sb_attempt *attempt);
