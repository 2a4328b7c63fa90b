/* Builds the words that an automaton learner asks, and numbers their outcomes. */
#include "common/learn/parts/conjecture.h"

sb_conjecture sb_conjecture_new(sb_oracle *oracle) {
    const sb_signature *signature = &oracle->task->signature;
    sb_conjecture conjecture = {
        .hypothesis = sb_hypothesis_new(signature->kind, signature->inputs),
        .strings = sb_prefixes_new(),
        .oracle = oracle,
    };
    sb_hypothesis_add(&conjecture.hypothesis);
    sb_vec_push(&conjecture.access, SB_EMPTY_PREFIX);
    return conjecture;
}

void sb_conjecture_free(sb_conjecture *conjecture) {
    sb_hypothesis_free(&conjecture->hypothesis);
    sb_prefixes_free(&conjecture->strings);
    sb_vec_free(&conjecture->access);
    sb_words_free(&conjecture->words);
    sb_words_free(&conjecture->answers);
    sb_names_free(&conjecture->outputs);
}

sb_hypothesis *sb_conjecture_hypothesis(void *learner) {
    return &((sb_conjecture *)learner)->hypothesis;
}

uint32_t sb_conjecture_add(sb_conjecture *conjecture, uint32_t string, uint32_t like) {
    sb_hypothesis *hypothesis = &conjecture->hypothesis;
    const sb_machine *machine = &hypothesis->machine;
    uint32_t state = sb_hypothesis_add(hypothesis);
    for (uint32_t i = 0; i < machine->width; i++)
        sb_hypothesis_set_next(hypothesis, state, i, sb_machine_next(machine, like)[i]);
    for (uint32_t i = 0; i < machine->label_width; i++)
        sb_hypothesis_set_label(hypothesis, state, i, sb_machine_labels(machine, like)[i]);
    sb_vec_push(&conjecture->access, string);
    return state;
}

uint32_t sb_conjecture_extend(sb_conjecture *conjecture, uint32_t transition) {
    uint32_t inputs = conjecture->hypothesis.machine.inputs;
    sb_symbol symbol = (sb_symbol)(transition % inputs);
    return sb_prefixes_extend(&conjecture->strings, conjecture->access.items[transition / inputs],
                              (sb_word){&symbol, 1});
}

void sb_conjecture_set_target(sb_conjecture *conjecture, uint32_t transition, uint32_t state) {
    uint32_t inputs = conjecture->hypothesis.machine.inputs;
    if (sb_conjecture_target(conjecture, transition) != state)
        sb_hypothesis_set_next(&conjecture->hypothesis, transition / inputs, transition % inputs,
                               state);
}

void sb_conjecture_set_output(sb_conjecture *conjecture, uint32_t transition, uint32_t output) {
    uint32_t inputs = conjecture->hypothesis.machine.inputs;
    if (conjecture->hypothesis.machine.labels.items[transition] != output)
        sb_hypothesis_set_label(&conjecture->hypothesis, transition / inputs, transition % inputs,
                                output);
}

void sb_pose_string(sb_conjecture *conjecture, uint32_t string, sb_word suffix) {
    sb_prefixes_write(&conjecture->strings, string, &conjecture->words.symbols);
    sb_words_add(&conjecture->words, suffix);
}

void sb_pose_state(sb_conjecture *conjecture, uint32_t state, sb_word suffix) {
    sb_pose_string(conjecture, conjecture->access.items[state], suffix);
}

void sb_pose_transition(sb_conjecture *conjecture, uint32_t transition, sb_word suffix) {
    uint32_t inputs = conjecture->hypothesis.machine.inputs;
    sb_symbols *symbols = &conjecture->words.symbols;
    sb_prefixes_write(&conjecture->strings, conjecture->access.items[transition / inputs], symbols);
    sb_vec_push(symbols, (sb_symbol)(transition % inputs));
    sb_words_add(&conjecture->words, suffix);
}

void sb_pose_word(sb_conjecture *conjecture, sb_word prefix, sb_word suffix) {
    sb_symbols_add(&conjecture->words.symbols, prefix);
    sb_words_add(&conjecture->words, suffix);
}

sb_status sb_ask_posed(sb_conjecture *conjecture) {
    sb_words_clear(&conjecture->answers);
    if (!sb_words_count(&conjecture->words))
        return SB_OK;
    sb_status status = sb_oracle_ask(conjecture->oracle, &conjecture->words, &conjecture->answers);
    sb_words_clear(&conjecture->words);
    return status;
}

static uint32_t number_outputs(sb_conjecture *conjecture, sb_word outputs) {
    return sb_names_add_bytes(&conjecture->outputs, outputs.symbols,
                              outputs.length * sizeof *outputs.symbols);
}

uint32_t sb_outcome_of(sb_conjecture *conjecture, size_t index, size_t suffix_length) {
    if (!sb_labels_transitions(conjecture))
        return sb_words_last(&conjecture->answers, index);
    sb_word answer = sb_words_at(&conjecture->answers, index);
    return number_outputs(conjecture, sb_word_from(answer, answer.length - suffix_length));
}

uint32_t sb_outcome_before(sb_conjecture *conjecture, uint32_t transition, uint32_t outcome) {
    if (!sb_labels_transitions(conjecture))
        return outcome;
    sb_symbols outputs = {0};
    sb_vec_push(&outputs, (sb_symbol)conjecture->hypothesis.machine.labels.items[transition]);
    if (outcome != SB_NONE)
        sb_vec_append(&outputs, sb_names_at(&conjecture->outputs, outcome),
                      sb_names_size(&conjecture->outputs, outcome) / sizeof(sb_symbol));
    outcome = number_outputs(conjecture, sb_word_of(&outputs));
    sb_vec_free(&outputs);
    return outcome;
}
