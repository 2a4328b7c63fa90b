/* A separator is one word that tells nearly all states apart, as a random one does on a machine
 * that mixes well. Their outputs on it sort states and frontier nodes into groups, and only those
 * of one group need be compared. Until there is such a word, all are in one group. */
#pragma once

#include "common/learn/parts/basis.h"

enum {
    SB_SEPARATOR_SAMPLE = 16 /* states on which a word is tried: few, since it may fail */
};

typedef struct {
    sb_ids states, transitions;
} sb_group;

/* Zeroed is empty. */
typedef struct {
    sb_symbols word;  /* empty until one is adopted */
    sb_ids earlier;   /* transitions explored before that */
    bool provisional; /* the word was assumed, and may be dropped */
    sb_names outputs; /* numbered as the groups are */
    SB_VEC(sb_group) groups;
    sb_symbols scratch;
} sb_separator;

void sb_separator_free(sb_separator *separator);

/* Adopts a word untried, for as long as it keeps the groups small. */
sb_status sb_separator_assume(sb_separator *separator, sb_basis *basis, sb_word word);

/* Asks a sample of the states a random word, and adopts it if it tells them apart. Every state is
 * then asked it. */
sb_status sb_separator_try(sb_separator *separator, sb_basis *basis, sb_random *random);

/* Asks a node a symbol and then the word, if there is one, in one round trip. */
sb_status sb_separator_ask_after(sb_separator *separator, sb_observations *tree, uint32_t node,
                                 sb_symbol symbol);

/* Whether there is a word, and the transition's node has yet to be asked it. */
bool sb_separator_lacking(const sb_separator *separator, const sb_basis *basis,
                          uint32_t transition);

/* Asks a transition's node the word, and gives it the states of its group as candidates. */
sb_status sb_separator_place(sb_separator *separator, sb_basis *basis, uint32_t transition);

/* Asks the newest state the word, and offers it to the frontier nodes that it may be like.
 * Appends the transitions of its group to `unsettled`, if the word is there for good. */
sb_status sb_separator_admit(sb_separator *separator, sb_basis *basis, sb_ids *unsettled);
