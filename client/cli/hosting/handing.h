/* Handing a model to the open attempt, for commands that take NAME SOURCE. */
#pragma once

#include "client/arguments/attempts.h"
#include "client/arguments/connect.h"

/* Failures are explained in the session's error. */
typedef sb_status sb_handing(const sb_args *args, const sb_signature *signature,
                             sb_session *session, const sb_machine *hypothesis);

/* Connects, fits the source to the task, opens the attempt and calls `hand`. */
sb_status sb_hand_in(const sb_args *args, sb_handing *hand, sb_error *error);
