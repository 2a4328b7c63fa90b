/* Reading in a child process. libcgraph and BuDDy keep global state that one read can spoil for the
 * next, and BuDDy cannot be stopped in mid-operation. */
#pragma once

#include "client/import/reader.h"

typedef sb_status sb_isolated_job(void *job, sb_source *loaded, sb_error *error);

/* Runs `run` in a child, and copies back the model, care set and notes, or the error. If the child
 * is killed by SIGPROF, which is how a job gives up, the result is SB_INTERRUPTED. */
sb_status sb_isolate(sb_isolated_job *run, void *job, sb_source *loaded, sb_error *error);
