/* Machines as DOT text. */
#pragma once

#include "common/base/text.h"
#include "common/model/signature.h"

typedef enum {
    SB_DOT_EXCHANGE, /* an edge a transition, as AALpy, LearnLib and Sibyl read it */
    SB_DOT_PICTURE,  /* for the eye alone: edges merged or folded (fold.h), long labels cut */
} sb_dot_style;

/* Appends the whole machine, unreachable rows included. */
void sb_dot_write(const sb_signature *signature, const sb_machine *machine, sb_dot_style style,
                  sb_text *text);
