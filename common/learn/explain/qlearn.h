/* What `qlearn` shows and names when it explains itself. */
#pragma once

#include "common/learn/explain/narration.h"
#include "common/learn/published/obdd/qlearn.h"

/* Each is for the arguments of SB_TELL: bits [first, end) of a string, and an access string. */
const char *sb_told_part(const sb_qlearn *q, sb_string string, uint32_t first, uint32_t end);
const char *sb_told_node(const sb_qlearn *q, uint32_t node);

void sb_qlearn_show(void *learner, sb_narrator *narrator);
