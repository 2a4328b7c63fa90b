/* Showing a word to which two sides give different answers. */
#pragma once

#include "client/cli/output.h"
#include "common/model/signature.h"

enum {
    SB_SIDES = 2
};

/* Sets `word` and `answers`. Gives the object. */
json_t *sb_difference_write(json_t *object, const sb_signature *signature, sb_word word,
                            const sb_word answers[SB_SIDES]);

void sb_difference_print(const sb_signature *signature, sb_word word,
                         const char *const sides[SB_SIDES], const sb_word answers[SB_SIDES]);
