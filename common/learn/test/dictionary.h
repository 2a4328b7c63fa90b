/* A filter that lists the words that pass through it, with their answers. The first layer of
 * Balle's stand-in for an equivalence query takes the earliest word that refutes a hypothesis,
 * which the cache cannot tell: it keeps no order, and of a DFA's words only hashes. The guided
 * tester reads the first words of a run, to see what they have ruled out. */
#pragma once

#include "common/oracle/oracle.h"

typedef struct {
    sb_oracle oracle;
    sb_names known; /* the words, numbered as in `words` */
    sb_words words, answers;
    sb_symbols word, answer; /* since the last reset */
    size_t room;             /* in symbols; once the words have taken it, no more are listed */
} sb_dictionary;

/* Borrows `below`. */
sb_dictionary sb_dictionary_over(sb_oracle *below, size_t room);
void sb_dictionary_free(sb_dictionary *dictionary);

static inline bool sb_dictionary_is_full(const sb_dictionary *dictionary) {
    return dictionary->words.symbols.count >= dictionary->room;
}
