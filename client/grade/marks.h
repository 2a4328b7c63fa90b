/* The marks of a class: DIR/marks.csv, and a file for each student in DIR/feedback.
 *
 * A row has the `student`, the `id` and `site` that she came with, whether Canvas called her
 * `late`, her `points` and what they are `out of`, any `problem`, and then her points on each
 * check. */
#pragma once

#include "client/grade/marking.h"

/* `*marks` gets the rows of marks.csv as objects, and the caller releases it either way. */
sb_status sb_marks_write(const char *folder, const sb_assignment *assignment,
                         const sb_hand_in *hand_in, const sb_rows *rows, json_t **marks,
                         sb_error *error);
