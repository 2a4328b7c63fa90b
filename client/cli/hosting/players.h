/* Playing `compete`'s tasks side by side, so that they wait for a distant server together. */
#pragma once

#include "client/cli/hosting/competitor.h"

/* Plays the named tasks, `jobs` at a time, and appends a row for each that was begun, in their
 * order. One task's trouble does not keep the others from being played. */
sb_status sb_compete_in_all(sb_competitor *competitor, const sb_names *tasks, uint64_t jobs,
                            json_t *rows, sb_error *error);
