/* L#'s view of an observation tree. The basis is a subtree of nodes that are pairwise apart, and so
 * are different states. Their other children are the frontier. A frontier node's candidates are the
 * states from which it is not apart; with none it is isolated, and is a new state. */
#pragma once

#include "common/learn/parts/counterexample.h"
#include "common/learn/parts/mealy_view.h"
#include "common/learn/parts/observations.h"

typedef enum {
    SB_UNEXPLORED,
    SB_FRONTIER,
    SB_PROMOTED
} sb_standing;

/* What is known of a transition. */
typedef struct {
    sb_standing standing;
    uint32_t node;
    sb_ids candidates; /* may hold states that have come apart from it since `narrowed` */
    uint32_t narrowed; /* a time in the tree, or 0 */
} sb_edge;

typedef struct {
    sb_conjecture conjecture; /* asks through `tree` */
    sb_observations tree;
    sb_mealy_view *view; /* through which the tree asks a Moore machine; else NULL */
    sb_ids states;       /* 0, 1, ... */
    sb_ids nodes;        /* each state's */
    SB_VEC(sb_edge) edges;
    sb_symbols word, outputs;
} sb_basis;

/* The root alone. The basis must not move afterwards. */
void sb_basis_init(sb_basis *basis, sb_oracle *oracle);
void sb_basis_free(sb_basis *basis);

/* sb_learner.hypothesis, for a learner that starts with its basis. */
sb_hypothesis *sb_basis_hypothesis(void *learner);

static inline uint32_t sb_basis_inputs(const sb_basis *basis) {
    return basis->conjecture.hypothesis.machine.inputs;
}

/* The node of the state that a transition leaves. */
static inline uint32_t sb_basis_source(const sb_basis *basis, uint32_t transition) {
    return basis->nodes.items[transition / sb_basis_inputs(basis)];
}

/* Whether a transition's node is not its source's child, but that of a node taken for the source.
 * L# itself never borrows one. */
static inline bool sb_basis_borrows(const sb_basis *basis, uint32_t transition) {
    return basis->tree.links.items[basis->edges.items[transition].node].parent !=
           sb_basis_source(basis, transition);
}

/* Gives a transition a node, the child of `from`, asking for the output if need be. The caller
 * then sets its candidates. */
sb_status sb_basis_extend(sb_basis *basis, uint32_t transition, uint32_t from);
void sb_basis_set_candidates(sb_basis *basis, uint32_t transition, const sb_ids *states);

/* Drops the candidates that are apart from the transition's node, and gives how many are left. The
 * hypothesis's target stays among them. */
size_t sb_basis_narrow(sb_basis *basis, uint32_t transition);

/* Makes an isolated node a state, which the caller then offers to the frontier. */
uint32_t sb_basis_promote(sb_basis *basis, uint32_t transition);

/* Makes the newest state a candidate of a frontier node, unless they are apart. */
void sb_basis_offer(sb_basis *basis, uint32_t transition);

/* Records a counterexample, and leaves its answer as a Mealy machine's. The teacher may have been
 * asked other words since it was last ours. */
sb_status sb_basis_record(sb_basis *basis, sb_word counterexample, sb_word *answer);

/* Puts in `word` and `outputs` a word of the tree on which the hypothesis is wrong, if any. */
bool sb_basis_find_conflict(sb_basis *basis);
