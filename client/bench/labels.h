/* Names and numbers as they are printed in tables and plots. */
#pragma once

#include "client/bench/section.h"

/* Gives a section's summary its `rules_label`, and each target and cell its `label`. A name that
 * the suite chose stays as it is. */
void sb_section_add_labels(const sb_section *section, json_t *described);

/* Rounds a count, and from five digits on parts them in threes. */
void sb_text_add_grouped(sb_text *text, double count, const char *separator);
