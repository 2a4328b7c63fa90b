/* Membership queries from a program, and their answers. */
#pragma once

#include "common/base/json.h"
#include "common/model/signature.h"

/* Whether the NUL-terminated line is a valid `membership` message. Its words replace `words`, up to
 * the first that is at fault. */
bool sb_batch_read(const sb_signature *signature, const char *line, size_t size, sb_words *words);

/* Refuses the value of a `membership` message that gave only the words `read`, saying why. */
sb_status sb_batch_explain(const sb_signature *signature, const json_t *queries, sb_words *read,
                           sb_error *error);

/* Appends the reply's line. `outputs` is the signature's, from sb_names_quoted. */
void sb_batch_add_answers(sb_text *reply, sb_kind kind, const sb_names *outputs,
                          const sb_words *answers, bool spent);
