/* The steps of `learn --explain`, for a terminal. */
#pragma once

#include "common/base/json.h"

/* Prints one step of an explained run: its sentence and queries, and whichever of the table, the
 * trees and the hypothesis differ from those of `previous`, which may be NULL. */
void sb_print_step(size_t number, const json_t *step, const json_t *previous);
