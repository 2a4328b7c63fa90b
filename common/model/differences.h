/* The distinct ways in which two automata differ. */
#pragma once

#include "common/model/machine.h"

enum {
    /* Limit (commands): pairs of states that `equal --all` looks through. */
    SB_MAX_DIFFERENCE_PAIRS = 1 << 22,
};

/* Appends a shortest word for each distinct difference, shortest first. A difference is an input
 * and the two outputs that it gets, after a word on which the automata agreed throughout. Their
 * symbols are numbered alike. False if the limit ended the search. */
bool sb_list_differences(const sb_machine *a, const sb_machine *b, sb_words *words);
