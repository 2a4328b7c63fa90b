/* Submitting a model to the open attempt, for commands that take NAME SOURCE. */
#pragma once

#include "client/arguments/attempts.h"

/* Failures are explained in the session's error. */
typedef sb_status sb_submitter(const sb_args *args, const sb_signature *signature,
                               sb_remote_session *session, const sb_machine *hypothesis);

/* Connects, fits the source to the task, opens the attempt and calls `submit`. */
sb_status sb_submit_source(const sb_args *args, sb_submitter *submit, sb_error *error);
