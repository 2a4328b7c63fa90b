/* What `qlearn` shows and names when it explains itself. */
#pragma once

#include "common/learn/explain/narration.h"
#include "common/learn/published/obdd/qlearn.h"

/* Each is for the arguments of SB_EXPLAIN: bits [first, end) of a string, and an access string. */
const char *sb_part_text(const sb_qlearn *q, sb_string string, uint32_t first, uint32_t end);
const char *sb_node_text(const sb_qlearn *q, uint32_t node);

void sb_qlearn_show(void *learner, sb_narrator *narrator);
