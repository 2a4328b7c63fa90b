/* Targets that a server hosts. */
#pragma once

#include "client/bench/suite.h"
#include "client/remote/remote.h"

bool sb_suite_is_hosted(const sb_suite *suite);

/* Refuses, before any attempt is spent, a target that the server lacks, that allows fewer attempts
 * than it has runs, that comes with rules of the suite's, or that two entries share. */
sb_status sb_suite_check_hosted(const sb_suite *suite, sb_remote *remote, sb_error *error);
