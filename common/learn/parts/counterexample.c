/* Recognises a counterexample, and finds the transition that it refutes. */
#include "common/learn/parts/counterexample.h"

#include "common/learn/explain/automata.h"

bool sb_refutes(const sb_machine *machine, sb_word *word, sb_word *answer) {
    if (sb_machine_agrees(machine, *word, *answer))
        return false;
    if (sb_kind_has_outputs(machine->kind)) {
        size_t after = answer->length - (sb_outputs_agreement(machine, *word, *answer) + 1);
        word->length -= after;
        answer->length -= after;
    }
    return true;
}

bool sb_find_counterexample(const sb_machine *machine, const sb_words *words,
                            const sb_words *answers, sb_verdict *verdict) {
    for (size_t i = 0; i < sb_words_count(answers); i++) {
        sb_word word = sb_words_at(words, i), answer = sb_words_at(answers, i);
        if (sb_refutes(machine, &word, &answer)) {
            verdict->equal = false;
            sb_symbols_set(&verdict->counterexample, word);
            sb_symbols_set(&verdict->answer, answer);
            return true;
        }
    }
    return false;
}

static uint32_t copy_state(sb_machine *machine, uint32_t state) {
    uint32_t copy = sb_machine_add(machine);
    memcpy(sb_machine_next(machine, copy), sb_machine_next(machine, state),
           machine->width * sizeof(uint32_t));
    memcpy(sb_machine_labels(machine, copy), sb_machine_labels(machine, state),
           machine->label_width * sizeof(uint32_t));
    return copy;
}

void sb_graft(sb_machine *automaton, sb_word word, sb_word answer) {
    bool *visited = sb_alloc(automaton->size + word.length, sizeof *visited), copying = false;
    uint32_t state = automaton->start;
    for (size_t i = 0;; i++) {
        size_t left = word.length - i;
        if (!sb_kind_labels_transitions(automaton->kind) &&
            (sb_kind_has_outputs(automaton->kind) || !left))
            *sb_machine_labels(automaton, state) = answer.symbols[answer.length - 1 - left];
        if (!left)
            break;
        if (sb_kind_labels_transitions(automaton->kind))
            sb_machine_labels(automaton, state)[word.symbols[i]] = answer.symbols[i];
        visited[state] = true;
        uint32_t next = sb_machine_next(automaton, state)[word.symbols[i]];
        if ((copying |= visited[next])) {
            next = copy_state(automaton, next);
            sb_machine_next(automaton, state)[word.symbols[i]] = next;
        }
        state = next;
    }
    free(visited);
}

sb_status sb_refine_fully(sb_conjecture *conjecture, sb_refinement *step, sb_word counterexample,
                          sb_word answer) {
    for (;;) {
        sb_word word = counterexample, outputs = answer;
        if (!sb_refutes(&conjecture->hypothesis.machine, &word, &outputs))
            return SB_OK;
        SB_TRY(step(conjecture, word, outputs));
    }
}

sb_status sb_find_breakpoint(sb_conjecture *conjecture, sb_word counterexample, sb_word answer,
                             sb_cut *cut, sb_breakpoint *breakpoint) {
    const sb_machine *machine = &conjecture->hypothesis.machine;
    sb_symbol truth = answer.symbols[answer.length - 1];
    sb_bisection search = {0, counterexample.length - sb_labels_transitions(conjecture), cut};
    uint32_t low_state = machine->start;
    if (!search.high)
        return sb_contradiction(conjecture->oracle);
    while (sb_bisection_next(&search)) {
        sb_word prefix = sb_word_prefix(counterexample, search.at);
        uint32_t state = sb_machine_run(machine, low_state, sb_word_from(prefix, search.low));
        sb_pose_state(conjecture, state, sb_word_from(counterexample, search.at));
        SB_TRY(sb_ask_posed(conjecture));
        bool kept = sb_words_last(&conjecture->answers, 0) == truth;
        SB_EXPLAIN(conjecture->oracle,
                   "Binary search: putting the access string %s in place of the prefix %s %s.",
                   sb_state_text(conjecture, state), sb_input_text(conjecture, prefix),
                   kept ? "keeps the answer, so the fault is later"
                        : "changes the answer, so the fault is in that prefix");
        sb_bisection_narrow(&search, kept);
        if (kept)
            low_state = state;
    }
    breakpoint->transition = low_state * machine->inputs + counterexample.symbols[search.low];
    breakpoint->suffix = sb_word_from(counterexample, search.high);
    return SB_OK;
}
