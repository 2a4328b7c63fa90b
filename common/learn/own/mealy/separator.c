/* Finds a separator, and groups states and transitions by their outputs on it. */
#include "common/learn/own/mealy/separator.h"

enum {
    /* A random word is tried at doubling lengths, each of which costs a query for each of the
     * sample. It must tell most of them apart, and is given up if only its start told any. */
    SHORTEST_TRIAL = 32,
    LONGEST_TRIAL = 128,
    LEAST_DIFFERENT = SB_SEPARATOR_SAMPLE * 3 / 4,
    START_SHARE = 4,
    /* The word is this many times as long as the sample needs, to serve far more states. */
    MARGIN = 4,
    /* Probes do all that a short word does, but would not plan a long one: a word that was assumed
     * may have one more state a group for each of these. */
    SYMBOLS_A_STATE = 4,
};

void sb_separator_free(sb_separator *separator) {
    for (size_t i = 0; i < separator->groups.count; i++) {
        sb_vec_free(&separator->groups.items[i].states);
        sb_vec_free(&separator->groups.items[i].transitions);
    }
    sb_vec_free(&separator->groups);
    sb_vec_free(&separator->word);
    sb_vec_free(&separator->earlier);
    sb_vec_free(&separator->scratch);
    sb_names_free(&separator->outputs);
}

/* Lends the node's group until the next call. */
static sb_status find_group(sb_separator *separator, sb_observations *tree, uint32_t node,
                            sb_group **group) {
    uint32_t end = node;
    SB_TRY(sb_observe(tree, &end, sb_word_of(&separator->word)));
    sb_symbols *outputs = &separator->scratch;
    outputs->count = 0;
    sb_observations_spell(tree, node, end, NULL, outputs);
    uint32_t id =
        sb_names_add_bytes(&separator->outputs, outputs->items, outputs->count * sizeof(sb_symbol));
    sb_vec_resize(&separator->groups, separator->outputs.count);
    *group = &separator->groups.items[id];
    return SB_OK;
}

static sb_status add_state(sb_separator *separator, sb_basis *basis, uint32_t state,
                           sb_group **group) {
    SB_TRY(find_group(separator, &basis->tree, basis->nodes.items[state], group));
    sb_vec_push(&(*group)->states, state);
    return SB_OK;
}

static size_t count_different(const uint32_t *classes) {
    size_t different = 0;
    for (uint32_t i = 0; i < SB_SEPARATOR_SAMPLE; i++)
        different += classes[i] == i;
    return different;
}

/* How well a word tells the sample apart. */
typedef struct {
    size_t different; /* outputs, counted up to LEAST_DIFFERENT */
    size_t length;    /* of the shortest prefix that gives as many */
} separation;

/* Moves the nodes along `word`, which they have been asked. */
static separation measure(const sb_observations *tree, uint32_t *nodes, sb_word word) {
    uint32_t classes[SB_SEPARATOR_SAMPLE] = {0}; /* the first node that has answered alike */
    separation best = {1, 0};
    for (size_t at = 0; at < word.length && best.different < LEAST_DIFFERENT; at++) {
        uint64_t keys[SB_SEPARATOR_SAMPLE];
        for (uint32_t i = 0; i < SB_SEPARATOR_SAMPLE; i++) {
            nodes[i] = sb_observations_child(tree, nodes[i], word.symbols[at]);
            keys[i] = sb_pair(classes[i], sb_observation_at(tree, nodes[i])->label);
            for (classes[i] = 0; keys[classes[i]] != keys[i];)
                classes[i]++;
        }
        if (count_different(classes) > best.different)
            best = (separation){count_different(classes), at + 1};
    }
    return best;
}

static sb_status ask_sample(sb_basis *basis, sb_word word, separation *result) {
    uint32_t sample[SB_SEPARATOR_SAMPLE];
    for (size_t i = 0; i < SB_SEPARATOR_SAMPLE; i++) {
        uint32_t end = sample[i] = basis->nodes.items[i * basis->nodes.count / SB_SEPARATOR_SAMPLE];
        SB_TRY(sb_observe(&basis->tree, &end, word));
    }
    *result = measure(&basis->tree, sample, word);
    return SB_OK;
}

static sb_status group_states(sb_separator *separator, sb_basis *basis) {
    sb_group *group;
    for (uint32_t state = 0; separator->word.count && state < basis->states.count; state++)
        SB_TRY(add_state(separator, basis, state, &group));
    return SB_OK;
}

sb_status sb_separator_assume(sb_separator *separator, sb_basis *basis, sb_word word) {
    sb_symbols_set(&separator->word, word);
    separator->provisional = true;
    return group_states(separator, basis);
}

sb_status sb_separator_try(sb_separator *separator, sb_basis *basis, sb_random *random) {
    sb_symbols *word = &separator->word;
    while (word->count < (size_t)MARGIN * LONGEST_TRIAL)
        sb_vec_push(word, (sb_symbol)sb_random_below(random, sb_basis_inputs(basis)));
    separation result;
    for (size_t length = SHORTEST_TRIAL; length <= LONGEST_TRIAL; length *= 2) {
        SB_TRY(ask_sample(basis, (sb_word){word->items, length}, &result));
        /* A word that soon stopped separating has run into a sink, or merged the states. */
        if (result.different >= LEAST_DIFFERENT || result.length <= length / START_SHARE)
            break;
    }
    word->count = result.different >= LEAST_DIFFERENT ? MARGIN * result.length : 0;
    return group_states(separator, basis);
}

sb_status sb_separator_ask_after(sb_separator *separator, sb_observations *tree, uint32_t node,
                                 sb_symbol symbol) {
    sb_symbols_set(&separator->scratch, (sb_word){&symbol, 1});
    sb_symbols_add(&separator->scratch, sb_word_of(&separator->word));
    return sb_observe(tree, &node, sb_word_of(&separator->scratch));
}

bool sb_separator_lacking(const sb_separator *separator, const sb_basis *basis,
                          uint32_t transition) {
    uint32_t node = basis->edges.items[transition].node;
    return sb_observations_follow(&basis->tree, &node, sb_word_of(&separator->word)).length;
}

sb_status sb_separator_place(sb_separator *separator, sb_basis *basis, uint32_t transition) {
    if (!separator->word.count) {
        sb_vec_push(&separator->earlier, transition);
        sb_basis_set_candidates(basis, transition, &basis->states);
        return SB_OK;
    }
    sb_group *group;
    SB_TRY(find_group(separator, &basis->tree, basis->edges.items[transition].node, &group));
    sb_vec_push(&group->transitions, transition);
    sb_basis_set_candidates(basis, transition, &group->states);
    return SB_OK;
}

static void offer(sb_basis *basis, const sb_ids *transitions) {
    for (size_t i = 0; i < transitions->count; i++) {
        /* A transition that was explored twice is listed twice. */
        const sb_ids *candidates = &basis->edges.items[transitions->items[i]].candidates;
        if (!candidates->count || sb_vec_last(candidates) != sb_vec_last(&basis->states))
            sb_basis_offer(basis, transitions->items[i]);
    }
}

static bool has_large_groups(const sb_separator *separator, const sb_basis *basis) {
    double states_a_group = 1 + (double)separator->word.count / SYMBOLS_A_STATE;
    return (double)basis->states.count > (double)separator->groups.count * states_a_group;
}

static void give_up(sb_separator *separator, const sb_basis *basis) {
    sb_separator_free(separator);
    *separator = (sb_separator){0};
    for (uint32_t transition = 0; transition < basis->edges.count; transition++)
        if (basis->edges.items[transition].standing == SB_FRONTIER)
            sb_vec_push(&separator->earlier, transition);
}

sb_status sb_separator_admit(sb_separator *separator, sb_basis *basis, sb_ids *unsettled) {
    if (separator->word.count) {
        sb_group *group;
        SB_TRY(add_state(separator, basis, sb_vec_last(&basis->states), &group));
        offer(basis, &group->transitions);
        if (!separator->provisional)
            sb_vec_append(unsettled, group->transitions.items, group->transitions.count);
        else if (has_large_groups(separator, basis))
            give_up(separator, basis);
    }
    offer(basis, &separator->earlier);
    return SB_OK;
}
