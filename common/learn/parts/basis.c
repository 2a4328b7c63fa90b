/* Keeps each frontier node's candidates up to date as the observation tree grows. */
#include "common/learn/parts/basis.h"

/* A list of candidates starts as long as the basis, so keeping that room would be quadratic. It is
 * given back once it is this much more than is used. */
enum {
    ROOM_FACTOR = 4,
    SPARE_ROOM = 16
};

static void add_state(sb_basis *basis, uint32_t node) {
    sb_vec_push(&basis->states, (uint32_t)basis->states.count);
    sb_vec_push(&basis->nodes, node);
    sb_vec_resize(&basis->edges, basis->nodes.count * sb_basis_inputs(basis));
}

void sb_basis_init(sb_basis *basis, sb_oracle *oracle) {
    sb_mealy_view *view =
        sb_kind_has_state_outputs(oracle->task->signature.kind) ? sb_mealy_view_new(oracle) : NULL;
    *basis = (sb_basis){.tree = sb_observations_over(view ? &view->oracle : oracle), .view = view};
    basis->conjecture = sb_conjecture_new(&basis->tree.oracle);
    add_state(basis, 0);
}

void sb_basis_free(sb_basis *basis) {
    for (size_t i = 0; i < basis->edges.count; i++)
        sb_vec_free(&basis->edges.items[i].candidates);
    sb_vec_free(&basis->edges);
    sb_vec_free(&basis->states);
    sb_vec_free(&basis->nodes);
    sb_vec_free(&basis->word);
    sb_vec_free(&basis->outputs);
    sb_observations_free(&basis->tree);
    sb_conjecture_free(&basis->conjecture);
    sb_mealy_view_free(basis->view);
}

sb_hypothesis *sb_basis_hypothesis(void *learner) {
    sb_basis *basis = learner;
    sb_hypothesis *mealy = &basis->conjecture.hypothesis;
    return basis->view ? sb_mealy_view_hypothesis(basis->view, mealy) : mealy;
}

sb_status sb_basis_extend(sb_basis *basis, uint32_t transition, uint32_t from) {
    sb_edge *edge = &basis->edges.items[transition];
    sb_symbol symbol = (sb_symbol)(transition % sb_basis_inputs(basis));
    SB_TRY(sb_observe(&basis->tree, &from, (sb_word){&symbol, 1}));
    sb_conjecture_set_output(&basis->conjecture, transition,
                             sb_observation_at(&basis->tree, from)->label);
    edge->node = from;
    edge->standing = SB_FRONTIER;
    return SB_OK;
}

void sb_basis_set_candidates(sb_basis *basis, uint32_t transition, const sb_ids *states) {
    sb_ids *candidates = &basis->edges.items[transition].candidates;
    candidates->count = basis->edges.items[transition].narrowed = 0;
    sb_vec_append(candidates, states->items, states->count);
}

static bool is_apart(sb_basis *basis, const sb_edge *edge, uint32_t state, uint32_t since) {
    return sb_observations_apart(&basis->tree, edge->node, basis->nodes.items[state], since) !=
           SB_NONE;
}

size_t sb_basis_narrow(sb_basis *basis, uint32_t transition) {
    sb_edge *edge = &basis->edges.items[transition];
    sb_ids *candidates = &edge->candidates;
    uint32_t target = sb_conjecture_target(&basis->conjecture, transition);
    bool target_stays = false;
    size_t kept = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        if (is_apart(basis, edge, candidates->items[i], edge->narrowed))
            continue;
        target_stays |= candidates->items[i] == target;
        candidates->items[kept++] = candidates->items[i];
    }
    edge->narrowed = sb_observations_time(&basis->tree);
    if (kept && !target_stays)
        sb_conjecture_set_target(&basis->conjecture, transition, candidates->items[0]);
    if (candidates->capacity > ROOM_FACTOR * kept + SPARE_ROOM) {
        uint32_t *roomy = candidates->items;
        *candidates = (sb_ids){sb_duplicate(roomy, kept, sizeof *roomy), kept, kept};
        free(roomy);
    }
    return candidates->count = kept;
}

uint32_t sb_basis_promote(sb_basis *basis, uint32_t transition) {
    sb_conjecture *conjecture = &basis->conjecture;
    uint32_t state = sb_conjecture_add(conjecture, sb_conjecture_extend(conjecture, transition),
                                       sb_conjecture_target(conjecture, transition));
    sb_conjecture_set_target(conjecture, transition, state);
    basis->edges.items[transition].standing = SB_PROMOTED;
    add_state(basis, basis->edges.items[transition].node);
    return state;
}

void sb_basis_offer(sb_basis *basis, uint32_t transition) {
    sb_edge *edge = &basis->edges.items[transition];
    uint32_t state = sb_vec_last(&basis->states);
    if (edge->standing == SB_FRONTIER && !is_apart(basis, edge, state, 0))
        sb_vec_push(&edge->candidates, state);
}

sb_status sb_basis_record(sb_basis *basis, sb_word counterexample, sb_word *answer) {
    if (basis->view)
        SB_TRY(sb_mealy_view_answer(basis->view, answer));
    basis->tree.live = SB_NONE;
    basis->outputs.count = 0;
    sb_observations_spell(&basis->tree, 0,
                          sb_observations_add(&basis->tree, counterexample, *answer), NULL,
                          &basis->outputs);
    return sb_word_equal(sb_word_of(&basis->outputs), *answer)
               ? SB_OK
               : sb_contradiction(basis->conjecture.oracle);
}

bool sb_basis_find_conflict(sb_basis *basis) {
    uint32_t node = sb_observations_conflict(&basis->tree, &basis->conjecture.hypothesis.machine);
    if (node == SB_NONE)
        return false;
    basis->word.count = basis->outputs.count = 0;
    sb_observations_spell(&basis->tree, 0, node, &basis->word, &basis->outputs);
    return true;
}
