/* Answers that a team has paid for elsewhere, fetched from the server's record of the attempt. */
#pragma once

#include "client/remote/notes.h"
#include "client/remote/remote.h"

/* Adds them to the notes, and gives what they cost. That is less than the attempt's counts where
 * the journal has been pruned. */
sb_status sb_recall_attempt(sb_remote *remote, const char *name, const sb_task_report *opened,
                            sb_notes *notes, sb_counts *recalled, sb_error *error);
