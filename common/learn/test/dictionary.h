/* A filter that lists the words that pass through it, with their answers, for the first layer of
 * Balle's stand-in for an equivalence query. That takes the earliest word that refutes a
 * hypothesis, which the cache cannot tell: it keeps no order, and of a DFA's words only hashes. */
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
