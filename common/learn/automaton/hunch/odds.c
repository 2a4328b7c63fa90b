#include "common/learn/automaton/hunch/odds.h"

/* What one observed output does to a candidate's likelihood. The hypothesis may itself be wrong, so
 * contradicting it makes a candidate unlikely, no more. */
static const double CONTRADICTED = 0.02, UNEXPLORED = 0.5;
static const double NEGLIGIBLE = 1e-6;

void sb_odds_free(sb_odds *odds) {
    sb_habits_free(&odds->habits);
    sb_vec_free(&odds->suspects);
    sb_vec_free(&odds->pairs);
}

static double likelihood(sb_odds *odds, const sb_basis *basis, uint32_t transition,
                         uint32_t candidate) {
    const sb_observation *nodes = basis->tree.nodes.items;
    const sb_machine *machine = &basis->conjecture.hypothesis.machine;
    double chance = 1;
    odds->pairs.count = 0;
    sb_vec_push(&odds->pairs, (sb_node_pair){basis->edges.items[transition].node, candidate});
    while (odds->pairs.count && chance > NEGLIGIBLE) {
        sb_node_pair pair = sb_vec_pop(&odds->pairs);
        for (uint32_t child = nodes[pair.node].first_child; child != SB_NONE;
             child = nodes[child].sibling) {
            uint32_t step = pair.other * machine->inputs + nodes[child].symbol;
            uint32_t next = step == transition ? candidate : machine->next.items[step];
            if (basis->edges.items[step].standing == SB_UNEXPLORED)
                chance *= UNEXPLORED;
            else if (machine->labels.items[step] != nodes[child].output)
                chance *= CONTRADICTED;
            else
                sb_vec_push(&odds->pairs, (sb_node_pair){child, next});
        }
    }
    return SB_MAX(chance, NEGLIGIBLE);
}

double sb_odds_weigh(sb_odds *odds, sb_basis *basis, uint32_t transition) {
    const sb_machine *machine = &basis->conjecture.hypothesis.machine;
    const sb_ids *candidates = &basis->edges.items[transition].candidates;
    sb_habits_forget(&odds->habits, machine, transition);
    const double *prior = candidates->count > 1
                              ? sb_habits_predict(&odds->habits, machine, transition, candidates)
                              : NULL;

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
    sb_habits_note(&odds->habits, machine, transition);
    return 1 - best / total;
}
