/* Weighs a transition's candidates by running the hypothesis along what has been observed. */
#include "common/learn/own/mealy/posterior.h"

/* What one observed output does to a candidate's likelihood. The hypothesis may itself be wrong, so
 * contradicting it makes a candidate unlikely, no more. */
static const double CONTRADICTED = 0.02, UNEXPLORED = 0.5;
/* A candidate so unlikely is followed no further, and keeps this weight in case all are so. */
static const double NEGLIGIBLE = 1e-6;

void sb_posterior_free(sb_posterior *posterior) {
    sb_prior_free(&posterior->prior);
    sb_vec_free(&posterior->candidates);
    sb_vec_free(&posterior->pairs);
    sb_vec_free(&posterior->word);
    sb_vec_free(&posterior->likelihoods);
}

/* Whether the candidate has itself been asked the word from `start` to `end`. It then gave the same
 * outputs, so if the hypothesis has others, that is no fault of the candidate's. */
static bool has_shown(sb_posterior *posterior, const sb_basis *basis, uint32_t candidate,
                      uint32_t start, uint32_t end) {
    posterior->word.count = 0;
    sb_observations_spell(&basis->tree, start, end, &posterior->word, NULL);
    uint32_t node = basis->nodes.items[candidate];
    return !sb_observations_follow(&basis->tree, &node, sb_word_of(&posterior->word)).length;
}

/* Brings a candidate's likelihood up to date with what has been seen since `posterior->time`. */
static double likelihood(sb_posterior *posterior, sb_basis *basis, uint32_t transition,
                         uint32_t candidate) {
    const sb_prefix_node *nodes = basis->tree.known.nodes.items;
    const sb_machine *machine = &basis->conjecture.hypothesis.machine;
    double chance = posterior->time ? posterior->likelihoods.items[candidate] : 1;
    uint32_t start = basis->edges.items[transition].node;
    posterior->pairs.count = 0;
    sb_vec_push(&posterior->pairs, (sb_node_pair){start, candidate});
    while (posterior->pairs.count && chance > NEGLIGIBLE) {
        sb_node_pair pair = sb_vec_pop(&posterior->pairs);
        basis->tree.steps += 2; /* one in the tree, and one in the hypothesis */
        for (uint32_t child = nodes[pair.node].first_child; child != SB_NONE;
             child = nodes[child].sibling) {
            if (basis->tree.links.items[child].grown <= posterior->time)
                continue;
            uint32_t step = pair.other * machine->inputs + nodes[child].symbol;
            uint32_t next = step == transition ? candidate : machine->next.items[step];
            bool is_explored = basis->edges.items[step].standing != SB_UNEXPLORED;
            if (is_explored && machine->labels.items[step] == nodes[child].label)
                sb_vec_push(&posterior->pairs, (sb_node_pair){child, next});
            else if (child >= posterior->time && !is_explored)
                chance *= UNEXPLORED;
            else if (child >= posterior->time &&
                     !has_shown(posterior, basis, candidate, start, child))
                chance *= CONTRADICTED;
        }
    }
    return posterior->likelihoods.items[candidate] = SB_MAX(chance, NEGLIGIBLE);
}

double sb_posterior_reweigh(sb_posterior *posterior, sb_basis *basis, uint32_t transition) {
    const sb_machine *machine = &basis->conjecture.hypothesis.machine;
    const sb_ids *candidates = &basis->edges.items[transition].candidates;
    sb_prior_forget(&posterior->prior, machine, transition);
    const double *prior = candidates->count > 1
                              ? sb_prior_predict(&posterior->prior, machine, transition, candidates)
                              : NULL;

    uint32_t now = sb_observations_time(&basis->tree);
    sb_vec_resize(&posterior->likelihoods, machine->size);
    double total = 0, best = 0;
    uint32_t favourite = 0;
    posterior->candidates.count = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        uint32_t state = candidates->items[i];
        double weight = prior ? prior[i] * likelihood(posterior, basis, transition, state) : 1;
        sb_vec_push(&posterior->candidates, (sb_candidate){basis->nodes.items[state], weight});
        total += weight;
        if (weight > best) {
            best = weight;
            favourite = state;
        }
    }
    sb_conjecture_set_target(&basis->conjecture, transition, favourite);
    if (!posterior->is_wary || candidates->count == 1)
        sb_prior_count(&posterior->prior, machine, transition);
    posterior->time = now;
    return 1 - best / total;
}

double sb_posterior_weigh(sb_posterior *posterior, sb_basis *basis, uint32_t transition) {
    posterior->time = 0;
    return sb_posterior_reweigh(posterior, basis, transition);
}

/* The transition has the output that it had in the state from which its source was split. */
void sb_posterior_expect(sb_posterior *posterior, const sb_basis *basis, uint32_t transition) {
    const double *prior = sb_prior_predict(&posterior->prior, &basis->conjecture.hypothesis.machine,
                                           transition, &basis->states);
    posterior->candidates.count = 0;
    for (size_t state = 0; state < basis->nodes.count; state++)
        sb_vec_push(&posterior->candidates,
                    (sb_candidate){basis->nodes.items[state], prior[state]});
}
