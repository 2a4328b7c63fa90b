/* Answers that a team has paid for elsewhere, fetched from the server's record of the attempt. */
#pragma once

#include "client/remote/cache_file.h"
#include "client/remote/remote.h"

/* Adds them to the saved answers, and gives what they cost. That is less than the attempt's counts
 * where the journal has been pruned. */
sb_status sb_recall_attempt(sb_remote *remote, const char *name, const sb_task_report *opened,
                            sb_cache_file *saved, sb_counts *recalled, sb_error *error);

/* Whether a counterexample that the attempt has had refutes `machine`. If so, `verdict` gets it. */
sb_status sb_recall_refutation(sb_remote *remote, const char *name, const sb_task_report *opened,
                               const sb_machine *machine, sb_verdict *verdict, bool *refuted,
                               sb_error *error);
