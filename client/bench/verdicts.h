/* Significance tests on each target, over its seeds. */
#pragma once

#include "client/bench/section.h"

/* Tests every learner against the first, by `column`, and puts the result in its cell as `test`.
 * `targets` is the section's array of that name. Gives the tests' names, for a caption. */
const char *sb_section_add_verdicts(const sb_section *section, sb_column column, json_t *targets);
