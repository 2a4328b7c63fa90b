/* What the lecturer's commands share. */
#pragma once

#include "client/cli/hosting/connect.h"

/* --lab and --student. */
extern const sb_option sb_lab_option[], sb_student_option[];

/* Makes the call with `arguments`, which it takes over and which may be NULL, and with --lab,
 * --student and the command's word, as `exercise`, where they were given. */
sb_status sb_lab_call(const sb_args *args, const char *call, json_t *arguments, json_t **result,
                      sb_error *error);

/* The same, and then prints the result as JSON or else notes `done`. */
sb_status sb_lab_order(const sb_args *args, const char *call, json_t *arguments, const char *done,
                       sb_error *error);

/* Makes a call that gives a lecturer's token, and prints the join code and her link. It takes over
 * `arguments`. */
sb_status sb_lab_announce(const sb_args *args, const char *call, json_t *arguments,
                          sb_error *error);
