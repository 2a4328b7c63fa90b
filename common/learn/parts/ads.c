/* Plans an adaptive sequence: grows blocks breadth first, then scores them from the deepest up. */
#include "common/learn/parts/ads.h"

void sb_ads_free(sb_ads *ads) {
    sb_vec_free(&ads->candidates);
    sb_vec_free(&ads->blocks);
    sb_vec_free(&ads->choices);
    sb_vec_free(&ads->moved);
    sb_vec_free(&ads->symbols);
}

/* Takes from `moved` the candidates with its first one's output, and gives their weight. They make
 * a block if there are several. */
static double take_alike(sb_ads *ads, const sb_observations *tree) {
    sb_ads_block block = {.first = (uint32_t)ads->candidates.count,
                          .output = sb_observation_at(tree, ads->moved.items[0].node)->label,
                          .choice = SB_NONE};
    size_t kept = 0;
    for (size_t i = 0; i < ads->moved.count; i++) {
        sb_candidate candidate = ads->moved.items[i];
        if (sb_observation_at(tree, candidate.node)->label != block.output) {
            ads->moved.items[kept++] = candidate;
            continue;
        }
        sb_vec_push(&ads->candidates, candidate);
        block.count++;
        block.weight += candidate.weight;
    }
    ads->moved.count = kept;
    if (block.count > 1)
        sb_vec_push(&ads->blocks, block);
    else
        ads->candidates.count--;
    return block.weight;
}

static void add_choice(sb_ads *ads, const sb_observations *tree, uint32_t block, sb_symbol symbol) {
    const sb_candidate *candidates = ads->candidates.items + ads->blocks.items[block].first;
    for (uint32_t i = 0; i < ads->blocks.items[block].count; i++) {
        uint32_t child = sb_observations_child(tree, candidates[i].node, symbol);
        if (child != SB_NONE)
            sb_vec_push(&ads->moved, (sb_candidate){child, candidates[i].weight});
    }
    if (ads->moved.count < 2) {
        ads->moved.count = 0;
        return;
    }
    sb_ads_choice choice = {.block = block, .first = (uint32_t)ads->blocks.count, .symbol = symbol};
    for (double earlier = 0; ads->moved.count;) {
        double weight = take_alike(ads, tree);
        choice.score += earlier * weight;
        earlier += weight;
    }
    choice.count = (uint32_t)ads->blocks.count - choice.first;
    sb_vec_push(&ads->choices, choice);
}

/* Marks the symbols that two of a block's candidates may share. Deep in the tree there are few. */
static void mark_symbols(sb_ads *ads, const sb_observations *tree, uint32_t block) {
    const sb_candidate *candidates = ads->candidates.items + ads->blocks.items[block].first;
    uint32_t with_rows = 0;
    for (uint32_t i = 0; i < ads->blocks.items[block].count && with_rows < 2; i++) {
        const sb_prefix_node *node = sb_observation_at(tree, candidates[i].node);
        with_rows += node->row != 0;
        for (uint32_t child = node->row ? SB_NONE : node->first_child; child != SB_NONE;
             child = sb_observation_at(tree, child)->sibling) {
            sb_symbol symbol = sb_observation_at(tree, child)->symbol;
            ads->symbols.items[symbol / 64] |= UINT64_C(1) << symbol % 64;
        }
    }
    if (with_rows == 2)
        memset(ads->symbols.items, 0xff, ads->symbols.count * sizeof *ads->symbols.items);
}

static void add_choices(sb_ads *ads, const sb_observations *tree, uint32_t block) {
    uint32_t inputs = tree->known.inputs;
    sb_vec_resize(&ads->symbols, (inputs + 63) / 64);
    mark_symbols(ads, tree, block);
    for (uint32_t i = 0; i < ads->symbols.count; i++)
        for (uint64_t *marks = &ads->symbols.items[i]; *marks; *marks &= *marks - 1) {
            uint32_t symbol = 64 * i + (uint32_t)__builtin_ctzll(*marks);
            if (symbol < inputs)
                add_choice(ads, tree, block, (sb_symbol)symbol);
        }
}

/* A block comes after the choice that leads to it, so going backwards meets it scored. */
static void pick_choices(sb_ads *ads, double discount) {
    for (size_t i = ads->choices.count; i--;) {
        const sb_ads_choice *choice = &ads->choices.items[i];
        double score = choice->score;
        for (uint32_t next = choice->first; next < choice->first + choice->count; next++)
            score += discount * ads->blocks.items[next].score;
        sb_ads_block *block = &ads->blocks.items[choice->block];
        if (score > block->score) {
            block->score = score;
            block->choice = (uint32_t)i;
        }
    }
}

void sb_ads_plan(sb_ads *ads, const sb_observations *tree, const sb_candidates *candidates,
                 double discount, size_t work) {
    ads->candidates.count = ads->blocks.count = ads->choices.count = 0;
    sb_vec_append(&ads->candidates, candidates->items, candidates->count);
    sb_ads_block start = {.count = (uint32_t)candidates->count, .choice = SB_NONE};
    for (size_t i = 0; i < candidates->count; i++)
        start.weight += candidates->items[i].weight;
    sb_vec_push(&ads->blocks, start);

    uint32_t inputs = tree->known.inputs;
    size_t done = 0;
    for (uint32_t block = 0; block < ads->blocks.count && done < work; block++) {
        add_choices(ads, tree, block);
        done += (size_t)inputs * ads->blocks.items[block].count;
    }
    pick_choices(ads, discount);
}

const sb_ads_choice *sb_ads_choice_at(const sb_ads *ads, uint32_t block) {
    uint32_t choice = block == SB_NONE ? SB_NONE : ads->blocks.items[block].choice;
    return choice == SB_NONE ? NULL : &ads->choices.items[choice];
}

uint32_t sb_ads_after(const sb_ads *ads, const sb_ads_choice *choice, sb_symbol output) {
    for (uint32_t block = choice->first; block < choice->first + choice->count; block++)
        if (ads->blocks.items[block].output == output)
            return block;
    return SB_NONE;
}
