#include "common/learn/parts/counterexample.h"

#include "common/learn/explain/automata.h"

bool sb_refutes(const sb_machine *machine, sb_word *word, sb_word *answer) {
    if (sb_machine_agrees(machine, *word, *answer))
        return false;
    if (machine->kind == SB_MEALY)
        word->length = answer->length = sb_mealy_agreement(machine, *word, *answer) + 1;
    return true;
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

/* Each test is at most `stride` before the end of the range left, and the stride doubles. */
static sb_status search(sb_conjecture *conjecture, sb_word counterexample, sb_word answer,
                        size_t stride, sb_breakpoint *breakpoint) {
    const sb_machine *machine = &conjecture->hypothesis.machine;
    sb_symbol truth = answer.symbols[answer.length - 1];
    size_t low = 0, high = counterexample.length - sb_conjecture_is_mealy(conjecture);
    uint32_t low_state = machine->start;
    if (!high)
        return sb_contradiction(conjecture->oracle);
    while (high - low > 1) {
        size_t middle = high - SB_MIN(stride, (high - low + 1) / 2);
        stride *= 2;
        sb_word between = sb_word_from(sb_word_prefix(counterexample, middle), low);
        uint32_t state = sb_machine_run(machine, low_state, between);
        sb_pose_state(conjecture, state, sb_word_from(counterexample, middle));
        SB_TRY(sb_ask_posed(conjecture));
        bool kept = sb_words_last(&conjecture->answers, 0) == truth;
        SB_EXPLAIN(conjecture->oracle,
                   "Binary search: putting the access string %s in place of the prefix %s %s.",
                   sb_state_text(conjecture, state),
                   sb_input_text(conjecture, sb_word_prefix(counterexample, middle)),
                   kept ? "keeps the answer, so the fault is later"
                        : "changes the answer, so the fault is in that prefix");
        if (kept) {
            low = middle;
            low_state = state;
        } else {
            high = middle;
        }
    }
    breakpoint->transition = low_state * machine->inputs + counterexample.symbols[low];
    breakpoint->suffix = sb_word_from(counterexample, high);
    return SB_OK;
}

sb_status sb_find_breakpoint(sb_conjecture *conjecture, sb_word counterexample, sb_word answer,
                             sb_breakpoint *breakpoint) {
    return search(conjecture, counterexample, answer, counterexample.length, breakpoint);
}

sb_status sb_find_late_breakpoint(sb_conjecture *conjecture, sb_word counterexample, sb_word answer,
                                  sb_breakpoint *breakpoint) {
    return search(conjecture, counterexample, answer, 1, breakpoint);
}
