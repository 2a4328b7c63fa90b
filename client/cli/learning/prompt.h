/* Lines from standard input, with editing, history and completion where it is a terminal. */
#pragma once

#include "common/base/names.h"

typedef struct sb_prompt sb_prompt;

/* Tab completes the first word of a line from `first`, and any word from `any`. Borrows both. */
sb_prompt *sb_prompt_new(const sb_names *first, const sb_names *any);
void sb_prompt_free(sb_prompt *prompt);

/* Lends the next line that is not blank, trimmed; NULL at the end of the input. */
char *sb_prompt_read(sb_prompt *prompt);
