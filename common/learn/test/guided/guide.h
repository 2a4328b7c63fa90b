/* What the guided tester remembers from one search to the next. */
#pragma once

typedef struct sb_guide sb_guide;

void sb_guide_free(sb_guide *guide);
