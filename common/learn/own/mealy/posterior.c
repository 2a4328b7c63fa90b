#include "common/learn/own/mealy/posterior.h"

/* What one observed output does to a candidate's likelihood. The hypothesis may itself be wrong, so
 * contradicting it makes a candidate unlikely, no more. */
static const double CONTRADICTED = 0.02, UNEXPLORED = 0.5;
static const double NEGLIGIBLE = 1e-6;

void sb_odds_free(sb_odds *odds) {
    sb_habits_free(&odds->habits);
    sb_vec_free(&odds->suspects);
    sb_vec_free(&odds->pairs);
    sb_vec_free(&odds->word);
    sb_vec_free(&odds->likelihoods);
}

/* Whether the candidate has itself been asked the word from `start` to `end`. It then gave the same
 * outputs, so if the hypothesis has others, that is no fault of the candidate's. */
static bool has_shown(sb_odds *odds, const sb_basis *basis, uint32_t candidate, uint32_t start,
                      uint32_t end) {
    odds->word.count = 0;
    sb_observations_spell(&basis->tree, start, end, &odds->word, NULL);
    uint32_t node = basis->nodes.items[candidate];
    return !sb_observations_follow(&basis->tree, &node, sb_word_of(&odds->word)).length;
}

/* Brings a candidate's likelihood up to date with what has been seen since `odds->time`. */
static double likelihood(sb_odds *odds, sb_basis *basis, uint32_t transition, uint32_t candidate) {
    const sb_observation *nodes = basis->tree.nodes.items;
    const sb_machine *machine = &basis->conjecture.hypothesis.machine;
    double chance = odds->time ? odds->likelihoods.items[candidate] : 1;
    uint32_t start = basis->edges.items[transition].node;
    odds->pairs.count = 0;
    sb_vec_push(&odds->pairs, (sb_node_pair){start, candidate});
    while (odds->pairs.count && chance > NEGLIGIBLE) {
        sb_node_pair pair = sb_vec_pop(&odds->pairs);
        basis->tree.steps += 2; /* one in the tree, and one in the hypothesis */
        for (uint32_t child = nodes[pair.node].first_child; child != SB_NONE;
             child = nodes[child].sibling) {
            if (nodes[child].grown <= odds->time)
                continue;
            uint32_t step = pair.other * machine->inputs + nodes[child].symbol;
            uint32_t next = step == transition ? candidate : machine->next.items[step];
            bool is_explored = basis->edges.items[step].standing != SB_UNEXPLORED;
            if (is_explored && machine->labels.items[step] == nodes[child].output)
                sb_vec_push(&odds->pairs, (sb_node_pair){child, next});
            else if (child >= odds->time && !is_explored)
                chance *= UNEXPLORED;
            else if (child >= odds->time && !has_shown(odds, basis, candidate, start, child))
                chance *= CONTRADICTED;
        }
    }
    return odds->likelihoods.items[candidate] = SB_MAX(chance, NEGLIGIBLE);
}

double sb_odds_reweigh(sb_odds *odds, sb_basis *basis, uint32_t transition) {
    const sb_machine *machine = &basis->conjecture.hypothesis.machine;
    const sb_ids *candidates = &basis->edges.items[transition].candidates;
    sb_habits_forget(&odds->habits, machine, transition);
    const double *prior = candidates->count > 1
                              ? sb_habits_predict(&odds->habits, machine, transition, candidates)
                              : NULL;

    uint32_t now = sb_observations_time(&basis->tree);
    sb_vec_resize(&odds->likelihoods, machine->size);
    double total = 0, best = 0;
    uint32_t favourite = 0;
    odds->suspects.count = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        uint32_t state = candidates->items[i];
        double weight = prior ? prior[i] * likelihood(odds, basis, transition, state) : 1;
        sb_vec_push(&odds->suspects, (sb_suspect){basis->nodes.items[state], weight});
        total += weight;
        if (weight > best) {
            best = weight;
            favourite = state;
        }
    }
    sb_conjecture_set_target(&basis->conjecture, transition, favourite);
    if (!odds->is_wary || candidates->count == 1)
        sb_habits_note(&odds->habits, machine, transition);
    odds->time = now;
    return 1 - best / total;
}

double sb_odds_weigh(sb_odds *odds, sb_basis *basis, uint32_t transition) {
    odds->time = 0;
    return sb_odds_reweigh(odds, basis, transition);
}
