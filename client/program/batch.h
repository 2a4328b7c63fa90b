/* Membership queries from a program, and their answers. */
#pragma once

#include "common/base/json.h"
#include "common/model/signature.h"

/* Replaces `words` with the value of a `membership` message. */
sb_status sb_batch_from_json(const sb_signature *signature, const json_t *queries, sb_words *words,
                             sb_error *error);

/* The same from a whole NUL-terminated line, several times faster, if it is a valid batch of
 * plain words with no escapes in them. Any other line is left to the JSON parser. */
bool sb_batch_scan(const sb_signature *signature, const char *line, size_t size, sb_words *words);

/* Appends the reply's line. `outputs` is the signature's, from sb_names_quoted. */
void sb_batch_add_answers(sb_text *reply, sb_kind kind, const sb_names *outputs,
                          const sb_words *answers, bool spent);
