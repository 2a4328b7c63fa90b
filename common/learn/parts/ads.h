/* Adaptive distinguishing sequences, read off an observation tree: which symbol to send next, given
 * the outputs so far, to find out which of several nodes the target is behaving like.
 *
 * A sequence scores the pairs of nodes that it is known to tell apart, each pair by the product of
 * its weights. The best one is found by trying every word that two of the nodes share. */
#pragma once

#include "common/learn/parts/observations.h"

typedef struct {
    uint32_t node;
    double weight;
} sb_candidate;

typedef SB_VEC(sb_candidate) sb_candidates;

/* A point in the sequence: the two or more candidates that have answered alike so far. */
typedef struct {
    uint32_t first, count; /* in `candidates` */
    sb_symbol output;      /* that led here */
    uint32_t choice;       /* the best */
    double weight, score;
} sb_ads_block;

/* A symbol that could be sent at a block, and the blocks that its outputs would leave. */
typedef struct {
    uint32_t block, first, count;
    sb_symbol symbol;
    double score; /* of the pairs that the symbol itself tells apart */
} sb_ads_choice;

/* Zeroed is empty. The sequence starts at block 0. */
typedef struct {
    sb_candidates candidates;
    SB_VEC(sb_ads_block) blocks;
    SB_VEC(sb_ads_choice) choices;
    sb_candidates moved;
    SB_VEC(uint64_t) symbols; /* a bit for each that is still to be tried at a block */
} sb_ads;

/* Each further symbol scales a pair's score by `discount`. The search is breadth first, and stops
 * after about `work` steps, perhaps having found nothing. */
void sb_ads_plan(sb_ads *ads, const sb_observations *tree, const sb_candidates *candidates,
                 double discount, size_t work);
void sb_ads_free(sb_ads *ads);

/* The block's best choice; NULL where the sequence has ended, as at the block SB_NONE. */
const sb_ads_choice *sb_ads_choice_at(const sb_ads *ads, uint32_t block);

/* The block that an output leads to; SB_NONE if it leaves fewer than two candidates. */
uint32_t sb_ads_after(const sb_ads *ads, const sb_ads_choice *choice, sb_symbol output);
