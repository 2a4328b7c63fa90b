/* Lab files (docs/reference/labs.md), and the ready ones that are built in. */
#pragma once

#include "common/base/json.h"

/* The text of the ready lab `dfa`, `mealy`, `moore` or `obdd`; NULL for any other name. */
const char *sb_ready_lab(const char *name);

/* Reads a ready lab or a file, as `lab.start` takes it: each source becomes a model, or in a marked
 * lab a shape to draw from. `marked` makes it marked whatever it says. The caller releases `*lab`.
 */
sb_status sb_lab_file_read(const char *name, bool marked, json_t **lab, sb_error *error);
