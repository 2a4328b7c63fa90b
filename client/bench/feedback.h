/* The cells of a row that tell a program's author what went wrong. */
#pragma once

#include "client/program/program.h"
#include "common/base/json.h"
#include "common/teacher/teacher.h"

/* Sets `difference`, if the model is wrong: a shortest word that shows it, with both answers. */
void sb_feedback_add_difference(json_t *row, const sb_target *target, const sb_machine *model);

/* Sets `stderr`, if there was any, to a JSON array of its last lines, which are safe to print. */
void sb_feedback_add_errors(json_t *row, const sb_tail *errors);
