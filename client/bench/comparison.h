/* Paired comparisons of a section's learners. */
#pragma once

#include "client/bench/section.h"

/* Each pair of learners, by each measure. */
json_t *sb_section_comparisons(const sb_section *section);
