/* Counts votes, and tells noise from nondeterminism by how many dissent. */
#include "client/system/votes.h"

enum {
    /* Dissent is noise up to this many votes and this fraction of all. Where one reply in twenty is
     * garbled, a node passes that less than once in a million. */
    SPLIT_VOTES = 8,
    SPLIT_FRACTION = 8,
    /* A label needs this many votes for each against, or one fewer if it was expected. Being under
     * SPLIT_FRACTION, it leaves no share of dissent that neither settles nor splits. */
    VOTES_A_DISSENT = 3,
    /* Noise does not give one wrong label this many times ahead of the right one. */
    SURE_VOTES = 5,
    MISSES_FOR_CHANGE = 4, /* nor miss a right one this many times running */
};

static uint32_t add_node(sb_votes *votes, uint32_t parent, sb_symbol symbol) {
    sb_vec_push(&votes->nodes, (sb_vote_node){.parent = parent,
                                              .rivals = SB_NONE,
                                              .symbol = symbol,
                                              .shown = SB_NO_OUTPUT,
                                              .old = SB_NO_OUTPUT});
    return (uint32_t)votes->nodes.count - 1;
}

sb_votes sb_votes_new(sb_answer_shape shape) {
    sb_votes votes = {
        .shape = shape, .first_overturned = SB_NONE, .split = SB_NONE, .changed = SB_NONE};
    add_node(&votes, SB_NONE, 0);
    return votes;
}

void sb_votes_free(sb_votes *votes) {
    sb_vec_free(&votes->nodes);
    sb_map_free(&votes->children);
    sb_vec_free(&votes->ballots);
}

void sb_votes_clear(sb_votes *votes) {
    sb_votes cleared = sb_votes_new(votes->shape);
    cleared.replies = votes->replies;
    cleared.repeats = votes->repeats;
    cleared.outvoted = votes->outvoted;
    sb_votes_free(votes);
    *votes = cleared;
}

static uint32_t child_of(sb_votes *votes, uint32_t node, sb_symbol symbol) {
    uint32_t *child = sb_map_at(&votes->children, sb_pair(node, symbol));
    if (*child == SB_NONE)
        *child = add_node(votes, node, symbol);
    return *child;
}

static bool has_label(const sb_votes *votes, size_t depth, size_t length) {
    return votes->shape == SB_ANSWER_VERDICT ? depth == length
                                             : depth || votes->shape == SB_ANSWER_STATES;
}

void sb_votes_find(sb_votes *votes, sb_word word, sb_ids *nodes) {
    uint32_t node = 0;
    for (size_t depth = 0; depth <= word.length; depth++) {
        node = depth ? child_of(votes, node, word.symbols[depth - 1]) : 0;
        if (has_label(votes, depth, word.length))
            sb_vec_push(nodes, node);
    }
}

void sb_votes_spell(const sb_votes *votes, uint32_t node, sb_symbols *word) {
    size_t length = 0;
    for (uint32_t at = node; at; at = sb_votes_at(votes, at)->parent)
        length++;
    sb_symbol *symbols = sb_vec_extend(word, length);
    for (uint32_t at = node; at; at = sb_votes_at(votes, at)->parent)
        symbols[--length] = sb_votes_at(votes, at)->symbol;
}

static sb_ballot *find_ballot(const sb_votes *votes, const sb_vote_node *node, sb_symbol label) {
    for (uint32_t at = node->rivals; at != SB_NONE; at = votes->ballots.items[at].next)
        if (votes->ballots.items[at].label == label)
            return &votes->ballots.items[at];
    return NULL;
}

/* The rival has as many votes as the label. */
static void overturn(sb_votes *votes, uint32_t id, sb_ballot *rival) {
    sb_vote_node *node = sb_votes_at(votes, id);
    sb_symbol loser = node->label;
    node->label = rival->label;
    rival->label = loser;
    votes->first_overturned = SB_MIN(votes->first_overturned, id);
    if (rival->was_far_behind)
        votes->split = id;
}

static void dissent(sb_votes *votes, uint32_t id, sb_symbol label) {
    sb_vote_node *node = sb_votes_at(votes, id);
    sb_ballot *ballot = find_ballot(votes, node, label);
    if (!ballot) {
        sb_vec_push(&votes->ballots, (sb_ballot){node->rivals, 0, label});
        node->rivals = (uint32_t)votes->ballots.count - 1;
        ballot = &sb_vec_last(&votes->ballots);
    }
    ballot->was_far_behind |= node->votes >= ballot->votes + SURE_VOTES;
    if (ballot->votes == node->votes) {
        overturn(votes, id, ballot);
        node->votes++;
        return;
    }
    ballot->votes++;
    node->against++;
    votes->outvoted++;
    if (node->against >= SPLIT_VOTES + (node->votes + node->against) / SPLIT_FRACTION)
        votes->split = id;
}

static void vote(sb_votes *votes, uint32_t id, sb_symbol label) {
    sb_vote_node *node = sb_votes_at(votes, id);
    votes->replies++;
    votes->repeats += node->votes > 0;
    if (node->old == label)
        node->old = SB_NO_OUTPUT;
    if (node->old != SB_NO_OUTPUT && ++node->misses == MISSES_FOR_CHANGE)
        votes->changed = id;
    if (!node->votes)
        node->label = label;
    if (node->label == label)
        node->votes++;
    else
        dissent(votes, id, label);
}

void sb_votes_cast(sb_votes *votes, sb_word word, sb_word answer, size_t known) {
    uint32_t node = 0;
    size_t cell = 0;
    for (size_t depth = 0; depth <= word.length; depth++) {
        if (depth) {
            sb_votes_at(votes, node)->has_child = true;
            node = child_of(votes, node, word.symbols[depth - 1]);
        }
        if (!has_label(votes, depth, word.length))
            continue;
        if (!known || depth > known)
            vote(votes, node, answer.symbols[cell]);
        cell++;
    }
}

/* Of a noisy system, one vote vouches for nothing. */
void sb_votes_age(sb_votes *votes) {
    for (size_t id = 0; id < votes->nodes.count; id++) {
        sb_vote_node *node = &votes->nodes.items[id];
        node->is_reused = node->votes;
        if (node->votes > node->against + (votes->outvoted > 0))
            node->old = node->label;
    }
    votes->first_overturned = SB_NONE;
}

void sb_votes_break_tie(sb_votes *votes, uint32_t node, sb_symbol favourite) {
    const sb_vote_node *tied = sb_votes_at(votes, node);
    sb_ballot *ballot = find_ballot(votes, tied, favourite);
    if (ballot && ballot->votes == tied->votes)
        overturn(votes, node, ballot);
}

/* One vote settles a tie of outputs, where the wrong one would have had to be garbled into just
 * what was expected. A garbled bit is that half the time. */
bool sb_votes_are_disputed(const sb_votes *votes, const sb_vote_node *node, bool is_expected) {
    if (node->misses && node->old != SB_NO_OUTPUT)
        return true;
    if (!is_expected)
        return node->votes < VOTES_A_DISSENT * node->against;
    return node->votes + (votes->shape != SB_ANSWER_VERDICT) <
           (VOTES_A_DISSENT - 1) * node->against;
}
