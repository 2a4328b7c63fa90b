/* A filter that keeps every answer that passes through it, so that a hypothesis can be confronted
 * with them: the first layer of Balle's stand-in for an equivalence query. */
#pragma once

#include "common/oracle/oracle.h"

typedef struct {
    sb_oracle oracle;
    sb_names known; /* the words, numbered as in `words` */
    sb_words words, answers;
    sb_symbols word, answer; /* since the last reset */
} sb_dictionary;

/* Borrows `below`. */
sb_dictionary sb_dictionary_over(sb_oracle *below);
void sb_dictionary_free(sb_dictionary *dictionary);

/* The first word of a batch on which the machine is wrong; false if there is none. */
bool sb_find_counterexample(const sb_machine *machine, const sb_words *words,
                            const sb_words *answers, sb_verdict *verdict);
