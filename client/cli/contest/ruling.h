/* What the organiser's small commands share. */
#pragma once

#include "client/arguments/connect.h"
#include "client/cli/command.h"

/* --reason and --phase. */
extern const sb_option sb_reason_option[], sb_phase_option[];

sb_status sb_args_need_reason(const sb_args *args, sb_error *error);

/* Notes the phases' names after `opening`, if there are any. */
void sb_note_phases(const char *opening, const json_t *names);
/* Notes the phases that a reply lists as `frozen`, if any. */
void sb_note_still_frozen(const json_t *reply);
