/* The cells of a row that tell a program's author what went wrong. */
#pragma once

#include "client/program/program.h"
#include "common/base/json.h"
#include "common/teacher/teacher.h"

/* Sentences with a shortest word on which the model is wrong, both answers and both sizes; or an
 * empty text, if it is right. The caller frees it. */
char *sb_feedback_difference(const sb_target *target, const sb_machine *model);

/* Sets `stderr`, if there was any, to a JSON array of its last lines, which are safe to print. */
void sb_feedback_add_errors(json_t *row, const sb_tail *errors);
