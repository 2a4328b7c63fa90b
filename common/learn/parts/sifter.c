/* Sifts transitions down a discrimination tree, and splits its leaves. */
#include "common/learn/parts/sifter.h"

#include "common/learn/explain/automata.h"

static uint32_t inputs_of(const sb_sifter *sifter) {
    return sifter->conjecture.hypothesis.machine.inputs;
}

static void open_transitions_of(sb_sifter *sifter, uint32_t state) {
    uint32_t inputs = inputs_of(sifter);
    sb_vec_resize(&sifter->node_of, ((size_t)state + 1) * inputs);
    sb_vec_resize(&sifter->next_resting, sifter->node_of.count);
    for (uint32_t symbol = 0; symbol < inputs; symbol++)
        sb_vec_push(&sifter->open, state * inputs + symbol);
}

static uint32_t *first_at(sb_sifter *sifter, uint32_t node) {
    while (sifter->first_resting.count <= node)
        sb_vec_push(&sifter->first_resting, SB_NONE);
    return &sifter->first_resting.items[node];
}

void sb_sifter_reopen(sb_sifter *sifter, uint32_t node) {
    uint32_t *first = first_at(sifter, node);
    for (; *first != SB_NONE; *first = sifter->next_resting.items[*first]) {
        if (sifter->node_of.items[*first] == SB_NONE)
            continue;
        sifter->node_of.items[*first] = node;
        sb_vec_push(&sifter->open, *first);
    }
}

void sb_sifter_reopen_all(sb_sifter *sifter) {
    sifter->open.count = sifter->node_of.count = sifter->first_resting.count = 0;
    for (uint32_t state = 0; state < sifter->conjecture.access.count; state++)
        open_transitions_of(sifter, state);
}

sb_sifter sb_sifter_new(sb_oracle *oracle) {
    sb_sifter sifter = {.conjecture = sb_conjecture_new(oracle), .tree = sb_tree_new()};
    open_transitions_of(&sifter, 0);
    return sifter;
}

void sb_sifter_destroy(void *learner) {
    sb_sifter *sifter = learner;
    sb_conjecture_free(&sifter->conjecture);
    sb_tree_free(&sifter->tree);
    sb_vec_free(&sifter->open);
    sb_vec_free(&sifter->node_of);
    sb_vec_free(&sifter->first_resting);
    sb_vec_free(&sifter->next_resting);
    sb_vec_free(&sifter->moving);
    free(sifter);
}

void *sb_sifter_create(const sb_learner_setup *setup) {
    sb_sifter sifter = sb_sifter_new(setup->oracle);
    return sb_duplicate(&sifter, 1, sizeof sifter);
}

static sb_status label_start(sb_sifter *sifter, bool branch) {
    sb_conjecture *conjecture = &sifter->conjecture;
    if (sb_labels_transitions(conjecture))
        return SB_OK;
    sb_pose_state(conjecture, 0, (sb_word){0});
    SB_TRY(sb_ask_posed(conjecture));
    uint32_t accepts = sb_outcome_of(conjecture, 0, 0);
    sb_hypothesis_set_label(&conjecture->hypothesis, 0, 0, accepts);
    if (branch) {
        sb_tree_branch(&sifter->tree, SB_ROOT, (sb_word){0});
        sb_tree_add_leaf(&sifter->tree, SB_ROOT, accepts, 0);
    }
    SB_EXPLAIN(
        conjecture->oracle,
        "The empty word is the first access string, and its answer labels the initial state.");
    return SB_OK;
}

sb_status sb_sifter_start(void *learner) {
    SB_TRY(label_start(learner, true));
    return sb_sifter_close(learner);
}

sb_status sb_sifter_start_bare(void *learner) {
    SB_TRY(label_start(learner, false));
    return sb_sifter_close(learner);
}

/* The new state gets a leaf under `parent`, and its transitions are open. */
static void add_state(sb_sifter *sifter, uint32_t string, uint32_t parent, uint32_t outcome) {
    sb_conjecture *conjecture = &sifter->conjecture;
    uint32_t like = sb_tree_at(&sifter->tree, parent)->state;
    uint32_t state = sb_conjecture_add(conjecture, string, like);
    if (!sb_tree_suffix(&sifter->tree, parent).length)
        sb_hypothesis_set_label(&conjecture->hypothesis, state, 0, outcome);
    open_transitions_of(sifter, state);
    sb_tree_add_leaf(&sifter->tree, parent, outcome, state);
}

/* The transition's string is the newest state's access string, so it needs no more sifting. */
static void make_tree_edge(sb_sifter *sifter, uint32_t transition) {
    sifter->node_of.items[transition] = SB_NONE;
    sb_conjecture_set_target(&sifter->conjecture, transition,
                             (uint32_t)sifter->conjecture.access.count - 1);
}

/* One step of sifting. An outcome that the node has not seen shows a new state. */
static void descend(sb_sifter *sifter, uint32_t transition, uint32_t outcome) {
    uint32_t node = sifter->node_of.items[transition];
    sifter->node_of.items[transition] = sb_tree_child(&sifter->tree, node, outcome);
    if (sifter->node_of.items[transition] != SB_NONE)
        return;
    add_state(sifter, sb_conjecture_extend(&sifter->conjecture, transition), node, outcome);
    make_tree_edge(sifter, transition);
}

/* Passes the tests that the target's known word length answers. */
static void descend_for_free(sb_sifter *sifter, uint32_t transition) {
    const sb_conjecture *conjecture = &sifter->conjecture;
    uint32_t string = conjecture->access.items[transition / inputs_of(sifter)];
    size_t length = sb_prefixes_length(&conjecture->strings, string) + 1;
    for (;;) {
        uint32_t node = sifter->node_of.items[transition];
        if (node == SB_NONE || sb_tree_is_leaf(&sifter->tree, node) ||
            length + sb_tree_suffix(&sifter->tree, node).length == sifter->only_length)
            return;
        descend(sifter, transition, 0);
    }
}

static void come_to_rest(sb_sifter *sifter, uint32_t transition, uint32_t node) {
    uint32_t *first = first_at(sifter, node);
    sifter->next_resting.items[transition] = *first;
    *first = transition;
    sb_conjecture_set_target(&sifter->conjecture, transition,
                             sb_tree_at(&sifter->tree, node)->state);
}

/* Empties `open`: a transition is at rest, or has its next test in the batch. */
static void pose_tests(sb_sifter *sifter) {
    sifter->moving.count = 0;
    for (size_t i = 0; i < sifter->open.count; i++) {
        uint32_t transition = sifter->open.items[i];
        if (sifter->only_length)
            descend_for_free(sifter, transition);
        uint32_t node = sifter->node_of.items[transition];
        if (node == SB_NONE)
            continue;
        if (sb_tree_is_leaf(&sifter->tree, node) || sb_tree_at(&sifter->tree, node)->temporary) {
            come_to_rest(sifter, transition, node);
        } else {
            sb_pose_transition(&sifter->conjecture, transition,
                               sb_tree_suffix(&sifter->tree, node));
            sb_vec_push(&sifter->moving, transition);
        }
    }
    sifter->open.count = 0;
}

static void follow_answer(sb_sifter *sifter, size_t index) {
    sb_conjecture *conjecture = &sifter->conjecture;
    uint32_t transition = sifter->moving.items[index];
    size_t length = sb_tree_suffix(&sifter->tree, sifter->node_of.items[transition]).length;
    if (sb_labels_transitions(conjecture)) {
        sb_word outputs = sb_words_at(&conjecture->answers, index);
        sb_conjecture_set_output(conjecture, transition,
                                 outputs.symbols[outputs.length - length - 1]);
    }
    sb_vec_push(&sifter->open, transition);
    descend(sifter, transition, sb_outcome_of(conjecture, index, length));
}

/* A Mealy transition's first test shows its output too. With no test yet, it needs a query. */
static sb_status ask_outputs(sb_sifter *sifter) {
    sb_conjecture *conjecture = &sifter->conjecture;
    uint32_t first = sifter->labelled * inputs_of(sifter);
    for (uint32_t transition = first; transition < sifter->node_of.count; transition++)
        sb_pose_transition(conjecture, transition, (sb_word){0});
    sb_status status = sb_ask_posed(conjecture);
    for (uint32_t i = 0; i < sb_words_count(&conjecture->answers); i++)
        sb_conjecture_set_output(conjecture, first + i, sb_words_last(&conjecture->answers, i));
    sifter->labelled = (uint32_t)conjecture->access.count;
    if (sb_words_count(&conjecture->answers))
        SB_EXPLAIN(conjecture->oracle, "Each new transition is asked once, for its output.");
    return status;
}

/* For when the queries have run out: sends each to a state below the node that it has reached. */
static void guess_targets(sb_sifter *sifter, const sb_ids *transitions) {
    const sb_tree *tree = &sifter->tree;
    for (size_t i = 0; i < transitions->count; i++) {
        uint32_t transition = transitions->items[i], node = sifter->node_of.items[transition];
        if (node == SB_NONE)
            continue;
        uint32_t leaf = tree->leaves.items[sb_conjecture_target(&sifter->conjecture, transition)];
        if (sb_tree_ancestor(tree, leaf, node) != node)
            sb_conjecture_set_target(&sifter->conjecture, transition,
                                     sb_tree_at(tree, node)->state);
    }
}

sb_status sb_sifter_close(sb_sifter *sifter) {
    sb_conjecture *conjecture = &sifter->conjecture;
    sb_status status = SB_OK;
    while (status == SB_OK && sifter->open.count) {
        if (sb_labels_transitions(conjecture) &&
            (sifter->outputs_apart || sb_tree_is_leaf(&sifter->tree, SB_ROOT)))
            SB_TRY(ask_outputs(sifter));
        pose_tests(sifter);
        status = sb_ask_posed(conjecture);
        size_t known = conjecture->access.count;
        for (size_t i = 0; i < sb_words_count(&conjecture->answers); i++)
            follow_answer(sifter, i);
        if (sb_words_count(&conjecture->answers))
            SB_EXPLAIN(
                conjecture->oracle,
                "Sifting %s: a node's distinguishing string is appended, and the answer leads "
                "one level down%s.",
                sb_transitions_text(conjecture, &sifter->moving),
                conjecture->access.count > known ? "; an answer new to its node makes a new state"
                                                 : "");
    }
    if (status != SB_OK)
        guess_targets(sifter, &sifter->moving);
    else
        SB_EXPLAIN(conjecture->oracle,
                   "Every transition has reached a leaf, which is its target in the hypothesis.");
    return status;
}

sb_status sb_sifter_split(sb_sifter *sifter, uint32_t state, uint32_t string, sb_word suffix) {
    sb_conjecture *conjecture = &sifter->conjecture;
    sb_pose_state(conjecture, state, suffix);
    sb_pose_string(conjecture, string, suffix);
    SB_TRY(sb_ask_posed(conjecture));
    uint32_t old_outcome = sb_outcome_of(conjecture, 0, suffix.length);
    uint32_t new_outcome = sb_outcome_of(conjecture, 1, suffix.length);
    if (old_outcome == new_outcome)
        return sb_contradiction(conjecture->oracle);

    uint32_t node = sifter->tree.leaves.items[state];
    sb_tree_branch(&sifter->tree, node, suffix);
    sb_tree_add_leaf(&sifter->tree, node, old_outcome, state);
    sb_sifter_reopen(sifter, node);
    add_state(sifter, string, node, new_outcome);
    SB_EXPLAIN(
        conjecture->oracle,
        "%s was taken for the state %s, but the distinguishing string %s tells them apart, so "
        "that leaf splits.",
        sb_string_text(conjecture, string), sb_state_text(conjecture, state),
        sb_input_text(conjecture, suffix));
    return SB_OK;
}

sb_status sb_sifter_split_at(sb_sifter *sifter, sb_breakpoint breakpoint) {
    sb_conjecture *conjecture = &sifter->conjecture;
    SB_TRY(sb_sifter_split(sifter, sb_conjecture_target(conjecture, breakpoint.transition),
                           sb_conjecture_extend(conjecture, breakpoint.transition),
                           breakpoint.suffix));
    make_tree_edge(sifter, breakpoint.transition);
    return SB_OK;
}

sb_status sb_sifter_force(sb_sifter *sifter, uint32_t transition) {
    sb_conjecture *conjecture = &sifter->conjecture;
    sb_word suffix = sb_tree_suffix(&sifter->tree, sifter->node_of.items[transition]);
    sb_pose_transition(conjecture, transition, suffix);
    SB_TRY(sb_ask_posed(conjecture));
    descend(sifter, transition, sb_outcome_of(conjecture, 0, suffix.length));
    uint32_t node = sifter->node_of.items[transition];
    if (node != SB_NONE)
        sb_conjecture_set_target(conjecture, transition, sb_tree_at(&sifter->tree, node)->state);
    return sb_sifter_close(sifter);
}
