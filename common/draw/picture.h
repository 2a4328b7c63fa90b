/* Pictures of machines, laid out by Graphviz's `dot` in a time-limited child process. */
#pragma once

#include "common/base/text.h"
#include "common/model/signature.h"

/* Laying out a random DFA takes 2 s at 100 states and over 12 s at 200. An OBDD comes already
 * ranked, and is far quicker. */
/* Limit (files): states in a picture. */
#define SB_MAX_PICTURE_STATES 100U
/* Limit (files): nodes in a picture. */
#define SB_MAX_PICTURE_NODES 2000U
/* Limit (files): seconds for Graphviz to lay out a picture that a user asked for. */
#define SB_MAX_PICTURE_SECONDS 20

/* Appends the picture; `format` is "svg" or "png". Blocks for at most `seconds`, and may be called
 * from any thread. SB_LIMIT if the machine is too large or the time runs out; SB_UNAVAILABLE if
 * Graphviz is not installed. */
sb_status sb_picture_draw(const sb_signature *signature, const sb_machine *machine,
                          const char *format, double seconds, sb_text *picture, sb_error *error);
