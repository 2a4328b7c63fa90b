/* Paired comparisons of a section's learners. */
#pragma once

#include "client/bench/section.h"

/* Each pair of learners, by each measure. */
json_t *sb_section_comparisons(const sb_section *section);

/* Gives each object in `pairs` the member `corrected`: its p-value `test`, by Holm's method. */
void sb_add_corrected(json_t *pairs, const char *test, const char *corrected);
