/* A file of marks, from `lab marks` or `grade`, matched with a roster's students. */
#pragma once

#include "client/contest/students.h"

/* `*item` is {"out of", "points": one for each student, or null; "strangers": those not on the
 * roster}. The caller releases it. A mark that could be either of two students' is refused. */
sb_status sb_marks_match(const char *path, const json_t *students, json_t **item, sb_error *error);
