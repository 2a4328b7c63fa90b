/* Codes that people read and type, such as W4G-ZDH-9C4. */
#pragma once

#include "common/base/json.h"

enum {
    SB_CODE_LENGTH = 9,     /* 40 bits: too many to guess, and few enough to read off a projector */
    SB_OWN_CODE_LENGTH = 12 /* more, as a guess at a student's is a guess at the whole class's */
};

json_t *sb_code_fresh(int length);

/* It may be typed in either case, with any dashes. The time taken tells nothing of `right`. */
bool sb_code_matches(const char *right, const char *typed);
