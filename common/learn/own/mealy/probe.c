/* Plans an adaptive sequence for a sample of the candidates, sends it, and plans again. */
#include "common/learn/own/mealy/probe.h"

enum {
    PLANNING_WORK = 2500, /* steps at most, so that a probe's time does not grow with the tree */
    /* Or this many for each symbol of depth, since a deep machine needs long words. */
    WORK_A_LEVEL = 48
};

/* For each symbol before a pair is told apart, so that the shorter of two sequences wins. */
static const double DISCOUNT = 0.9;
/* The least share of the candidates' pairs, by weight, that further symbols must tell apart. */
static const double LEAST_GAIN = 0.0002;

void sb_prober_free(sb_prober *prober) {
    sb_ads_free(&prober->ads);
    sb_vec_free(&prober->sample);
    sb_vec_free(&prober->stretch);
}

/* Systematic sampling, half by weight and half evenly; those drawn stand for the others' weight. */
static const sb_candidates *sample(sb_prober *prober, const sb_candidates *all) {
    if (all->count <= SB_PROBE_SAMPLE)
        return all;
    double total = 0, mark = sb_random_unit(&prober->random);
    for (size_t i = 0; i < all->count; i++)
        total += all->items[i].weight;
    double by_weight = SB_PROBE_SAMPLE / (2 * total),
           evenly = SB_PROBE_SAMPLE / (2 * (double)all->count);
    prober->sample.count = 0;
    for (size_t i = 0; i < all->count; i++) {
        sb_candidate candidate = all->items[i];
        double chance = SB_MIN(1, candidate.weight * by_weight + evenly);
        mark += chance;
        if (mark >= 1) {
            mark -= 1;
            sb_vec_push(&prober->sample, (sb_candidate){candidate.node, candidate.weight / chance});
        }
    }
    return &prober->sample;
}

/* Keeps the candidates that are known to answer as was just seen. */
static void follow(const sb_observations *tree, const sb_prefix_node *seen,
                   sb_candidates *candidates) {
    size_t kept = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        sb_candidate candidate = candidates->items[i];
        candidate.node = sb_observations_child(tree, candidate.node, seen->symbol);
        if (candidate.node != SB_NONE &&
            sb_observation_at(tree, candidate.node)->label == seen->label)
            candidates->items[kept++] = candidate;
    }
    candidates->count = kept;
}

static bool is_worth_sending(const sb_ads *ads, uint32_t block, double least_gain) {
    if (!sb_ads_choice_at(ads, block))
        return false;
    double weight = ads->blocks.items[block].weight;
    return ads->blocks.items[block].score > least_gain * weight * weight;
}

/* The heaviest block that a choice may lead to; SB_NONE if the sequence would end there. */
static uint32_t likely_after(const sb_ads *ads, const sb_ads_choice *choice) {
    if (choice->score == 0)
        return choice->first;
    uint32_t likely = SB_NONE;
    for (uint32_t block = choice->first; block < choice->first + choice->count; block++)
        if (likely == SB_NONE || ads->blocks.items[block].weight > ads->blocks.items[likely].weight)
            likely = block;
    return is_worth_sending(ads, likely, LEAST_GAIN) ? likely : SB_NONE;
}

/* Appends the sequence's symbols from a block on, along the likeliest branches. */
static void spell_likeliest(const sb_ads *ads, uint32_t block, sb_symbols *word) {
    for (const sb_ads_choice *choice; (choice = sb_ads_choice_at(ads, block));
         block = likely_after(ads, choice))
        sb_vec_push(word, choice->symbol);
}

/* Sends the likeliest symbols in one round trip. An unlikely output leaves the sequence. */
static sb_status send_stretch(sb_prober *prober, sb_observations *tree, uint32_t *block,
                              uint32_t *node, sb_candidates *candidates) {
    const sb_ads *ads = &prober->ads;
    prober->stretch.count = 0;
    spell_likeliest(ads, *block, &prober->stretch);
    uint32_t at = *node;
    SB_TRY(sb_observe(tree, node, sb_word_of(&prober->stretch)));
    for (size_t i = 0; i < prober->stretch.count; i++) {
        at = sb_observations_child(tree, at, prober->stretch.items[i]);
        const sb_prefix_node *seen = sb_observation_at(tree, at);
        follow(tree, seen, candidates);
        const sb_ads_choice *choice = sb_ads_choice_at(ads, *block);
        *block = choice && choice->symbol == seen->symbol ? sb_ads_after(ads, choice, seen->label)
                                                          : SB_NONE;
    }
    return SB_OK;
}

static uint32_t take_heaviest(sb_candidates *candidates) {
    sb_candidate *heaviest = candidates->items;
    for (size_t i = 1; i < candidates->count; i++)
        if (candidates->items[i].weight > heaviest->weight)
            heaviest = &candidates->items[i];
    uint32_t node = heaviest->node;
    *heaviest = sb_vec_pop(candidates);
    return node;
}

static bool plan(sb_prober *prober, const sb_observations *tree, const sb_candidates *candidates,
                 double least_gain) {
    sb_ads_plan(&prober->ads, tree, sample(prober, candidates), DISCOUNT,
                SB_MAX(PLANNING_WORK, WORK_A_LEVEL * prober->depth));
    return is_worth_sending(&prober->ads, 0, least_gain);
}

sb_status sb_probe(sb_prober *prober, sb_observations *tree, uint32_t node,
                   sb_candidates *candidates) {
    if (!plan(prober, tree, candidates, 0)) {
        uint32_t first = take_heaviest(candidates), second = take_heaviest(candidates);
        return sb_observe_witness(tree, &node, first, second);
    }
    do {
        uint32_t block = 0;
        do
            SB_TRY(send_stretch(prober, tree, &block, &node, candidates));
        while (is_worth_sending(&prober->ads, block, LEAST_GAIN));
    } while (candidates->count > 1 && plan(prober, tree, candidates, LEAST_GAIN));
    return SB_OK;
}

void sb_probe_preset(sb_prober *prober, const sb_observations *tree,
                     const sb_candidates *candidates, sb_symbols *word) {
    if (plan(prober, tree, candidates, 0))
        spell_likeliest(&prober->ads, 0, word);
}
