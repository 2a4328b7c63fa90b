/* L#: Vaandrager, Garhewal, Rot and Wissmann, "A new approach for active automata learning based on
 * apartness" (2022), with adaptive distinguishing sequences in rules R2 and R3. Each symbol of a
 * sequence continues the query, so one sequence is one reset.
 *
 * For n states, k symbols and counterexamples of up to c symbols, it asks at most n equivalence
 * queries and O(kn^2 + n log c) membership queries.
 *
 * Where the paper leaves a choice: the rules are applied in the order R2, R3, R1. A sequence is the
 * one that separates the most pairs of candidates, as in LearnLib, though ties may fall
 * differently. A counterexample is used until the hypothesis gets it right. A Moore machine is
 * learned through parts/mealy_view.h. Each new state is offered to the whole frontier, so its time
 * is at least quadratic. */
#include "common/learn/parts/ads.h"
#include "common/learn/parts/basis.h"

typedef struct {
    sb_basis basis;
    sb_ads ads;
    sb_candidates candidates;
    uint32_t explored; /* transitions before this one have a node */
} lsharp;

static void plan_for(lsharp *self, const sb_ids *states) {
    self->candidates.count = 0;
    for (size_t i = 0; i < states->count; i++)
        sb_vec_push(&self->candidates,
                    (sb_candidate){self->basis.nodes.items[states->items[i]], 1});
    sb_ads_plan(&self->ads, &self->basis.tree, &self->candidates, 1, SIZE_MAX);
}

static sb_status run_sequence(lsharp *self, uint32_t transition) {
    sb_observations *tree = &self->basis.tree;
    uint32_t node = self->basis.edges.items[transition].node, block = 0;
    for (const sb_ads_choice *choice; (choice = sb_ads_choice_at(&self->ads, block));) {
        SB_TRY(sb_observe(tree, &node, (sb_word){&choice->symbol, 1}));
        block = sb_ads_after(&self->ads, choice, sb_observation_at(tree, node)->label);
    }
    tree->live = SB_NONE;
    return SB_OK;
}

/* R2, extension: try each untried symbol from the basis, followed by a sequence for all states. */
static sb_status extend(lsharp *self) {
    sb_basis *basis = &self->basis;
    if (self->explored < basis->edges.count)
        plan_for(self, &basis->states);
    for (; self->explored < basis->edges.count; self->explored++) {
        size_t known = basis->tree.known.nodes.count;
        SB_TRY(sb_basis_extend(basis, self->explored, sb_basis_source(basis, self->explored)));
        if (basis->tree.known.nodes.count > known)
            SB_TRY(run_sequence(self, self->explored));
        sb_basis_set_candidates(basis, self->explored, &basis->states);
        sb_basis_narrow(basis, self->explored);
    }
    return SB_OK;
}

/* R3, separation: one query for each frontier node that has several candidates. For two, a witness
 * is enough. */
static sb_status separate(lsharp *self, bool *asked) {
    sb_basis *basis = &self->basis;
    for (uint32_t transition = 0; transition < basis->edges.count; transition++) {
        const sb_edge *edge = &basis->edges.items[transition];
        if (edge->candidates.count < 2 || sb_basis_narrow(basis, transition) < 2)
            continue;
        if (edge->candidates.count == 2) {
            uint32_t node = edge->node, *states = edge->candidates.items;
            SB_TRY(sb_observe_witness(&basis->tree, &node, basis->nodes.items[states[0]],
                                      basis->nodes.items[states[1]]));
        } else {
            plan_for(self, &edge->candidates);
            SB_TRY(run_sequence(self, transition));
        }
        basis->tree.live = SB_NONE;
        sb_basis_narrow(basis, transition);
        *asked = true;
    }
    return SB_OK;
}

/* R1, promotion: the first isolated frontier node, if there is one, joins the basis. */
static bool promote(sb_basis *basis, bool recheck) {
    for (uint32_t transition = 0; transition < basis->edges.count; transition++) {
        const sb_edge *edge = &basis->edges.items[transition];
        if (edge->standing == SB_FRONTIER &&
            !(recheck ? sb_basis_narrow(basis, transition) : edge->candidates.count)) {
            sb_basis_promote(basis, transition);
            for (uint32_t other = 0; other < basis->edges.count; other++)
                sb_basis_offer(basis, other);
            return true;
        }
    }
    return false;
}

/* Applies R1 to R3 until every frontier node has exactly one candidate. */
static sb_status make_adequate(lsharp *self) {
    for (bool changed = true; changed;) {
        changed = false;
        SB_TRY(extend(self));
        SB_TRY(separate(self, &changed));
        changed |= promote(&self->basis, false) || promote(&self->basis, true);
    }
    return SB_OK;
}

/* R4, equivalence, up to the query itself: a hypothesis must first agree with the tree. */
static sb_status build_hypothesis(void *learner) {
    lsharp *self = learner;
    sb_basis *basis = &self->basis;
    SB_TRY(make_adequate(self));
    while (sb_basis_find_conflict(basis)) {
        /* ProcCounterEx: the search leaves a frontier node apart from its one candidate. */
        sb_breakpoint found;
        SB_TRY(sb_find_breakpoint(&basis->conjecture, sb_word_of(&basis->word),
                                  sb_word_of(&basis->outputs), sb_cut_in_half, &found));
        sb_basis_narrow(basis, found.transition);
        basis->tree.live = SB_NONE;
        SB_TRY(make_adequate(self));
    }
    return SB_OK;
}

/* Once it is in the tree, a counterexample is a conflict like any other. */
static sb_status refine(void *learner, sb_word counterexample, sb_word answer) {
    SB_TRY(sb_basis_record(learner, counterexample, &answer));
    return build_hypothesis(learner);
}

static void *create(const sb_learner_setup *setup) {
    lsharp *self = sb_alloc(1, sizeof *self);
    sb_basis_init(&self->basis, setup->uncached);
    return self;
}

static void destroy(void *learner) {
    lsharp *self = learner;
    sb_basis_free(&self->basis);
    sb_ads_free(&self->ads);
    sb_vec_free(&self->candidates);
    free(self);
}

const sb_learner sb_learner_lsharp = {
    .name = "lsharp",
    .summary = "an observation tree, apartness and adaptive distinguishing sequences",
    .bounds = "at most n equivalence and O(kn^2 + n log c) membership queries",
    .source = "Vaandrager, Garhewal, Rot and Wissmann 2022",
    .kinds = SB_FOR_TRANSDUCERS,
    .create = create,
    .start = build_hypothesis,
    .refine = refine,
    .hypothesis = sb_basis_hypothesis,
    .free = destroy,
};
