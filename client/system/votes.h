/* Every reply that a system has given, as votes on a tree of words. A node's label is what the
 * system showed after the node's word. A word that passes through a node votes there again, so
 * where answers cover prefixes, most checking is free. Node 0 is the empty word, and parents come
 * before children. */
#pragma once

#include "common/model/machine.h"

typedef struct {
    uint32_t parent;
    uint32_t votes, against; /* for `label`, and for all others */
    uint32_t rivals;         /* the first of their ballots, or SB_NONE */
    uint32_t mark;           /* the referee's: its last round that asked for this node */
    sb_symbol symbol;
    sb_symbol label; /* with the most votes; of equals, the first to get there */
    sb_symbol shown; /* what the learner has been told, or SB_NO_OUTPUT */
    sb_symbol old;   /* what earlier runs vouch for and this one has yet to see, or SB_NO_OUTPUT */
    uint8_t misses;  /* replies in this run that were not `old` */
    bool has_child, is_reused;
    bool surprised; /* the hypothesis of the time did not predict `shown` */
} sb_vote_node;

typedef struct {
    uint32_t next, votes;
    sb_symbol label;
    bool was_far_behind; /* the node's label has led it by more than noise can make up */
} sb_ballot;

typedef struct {
    sb_answer_shape shape;
    SB_VEC(sb_vote_node) nodes;
    sb_map children; /* by parent and symbol: an assignment's cells are too many for rows */
    SB_VEC(sb_ballot) ballots;
    uint64_t replies, repeats; /* all votes, and those that were not a node's first */
    uint64_t outvoted;         /* the votes against a label */
    uint32_t first_overturned; /* the oldest node whose label has given way, or SB_NONE */
    uint32_t split;            /* a node whose dissent is too much for noise, or SB_NONE */
    uint32_t changed;          /* a node that keeps missing its old label, or SB_NONE */
} sb_votes;

sb_votes sb_votes_new(sb_answer_shape shape);
void sb_votes_free(sb_votes *votes);

/* Forgets every word, and keeps the totals that tell how noisy the system is. */
void sb_votes_clear(sb_votes *votes);

static inline sb_vote_node *sb_votes_at(const sb_votes *votes, uint32_t node) {
    return &votes->nodes.items[node];
}

/* Appends the nodes of the cells of a word's answer, making those that are new. */
void sb_votes_find(sb_votes *votes, sb_word word, sb_ids *nodes);

/* Appends the word of a node. */
void sb_votes_spell(const sb_votes *votes, uint32_t node, sb_symbols *word);

/* Counts the answer to a word, all but the part for its first `known` symbols. */
void sb_votes_cast(sb_votes *votes, sb_word word, sb_word answer, size_t known);

/* Makes the labels so far the old ones. */
void sb_votes_age(sb_votes *votes);

/* Makes `favourite` the node's label, if it has as many votes. */
void sb_votes_break_tie(sb_votes *votes, uint32_t node, sb_symbol favourite);

/* Whether the node's replies differ too much for it to be believed yet. Asking again ends in
 * belief, or else sets `split` or `changed`. */
bool sb_votes_are_disputed(const sb_votes *votes, const sb_vote_node *node, bool is_expected);
