/* Words as JSON arrays, written with no JSON value in between: each name is escaped once. */
#pragma once

#include "common/base/json.h"
#include "common/model/signature.h"

/* Each name as a JSON string, followed by a comma and a space. */
sb_names sb_names_quoted(const sb_names *names);
/* Adds the names that have come since, as a live system's outputs do. */
void sb_names_quote_new(const sb_names *names, sb_names *quoted);

/* `quoted` is as sb_names_quoted gave it, with room to be read past its end. */
void sb_quoted_add_word(sb_text *text, const sb_names *quoted, sb_word word);
