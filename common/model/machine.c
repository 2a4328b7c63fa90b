/* Making a machine, running words on it, and measuring it. */
#include "common/model/machine.h"

#include "common/model/assignment.h"

sb_machine sb_machine_new(sb_kind kind, uint32_t inputs) {
    sb_machine machine = {.kind = kind,
                          .inputs = inputs,
                          .width = sb_kind_width(kind, inputs),
                          .label_width = sb_kind_label_width(kind, inputs)};
    for (uint32_t sink = 0; !sb_kind_is_automaton(kind) && sink < SB_SINKS; sink++) {
        sb_machine_add(&machine);
        sb_machine_next(&machine, sink)[0] = sb_machine_next(&machine, sink)[1] = sink;
        *sb_machine_labels(&machine, sink) = inputs;
    }
    return machine;
}

sb_machine sb_machine_copy(const sb_machine *machine) {
    sb_machine copy = *machine;
    copy.next = copy.labels = (sb_ids){0};
    sb_vec_append(&copy.next, machine->next.items, machine->next.count);
    sb_vec_append(&copy.labels, machine->labels.items, machine->labels.count);
    return copy;
}

void sb_machine_free(sb_machine *machine) {
    sb_vec_free(&machine->next);
    sb_vec_free(&machine->labels);
    machine->size = 0;
}

void sb_machine_resize(sb_machine *machine, uint32_t size) {
    sb_vec_resize(&machine->next, (size_t)size * machine->width);
    sb_vec_resize(&machine->labels, (size_t)size * machine->label_width);
    machine->size = size;
}

uint32_t sb_machine_add(sb_machine *machine) {
    sb_machine_resize(machine, machine->size + 1);
    return machine->size - 1;
}

static uint32_t sink_reached(const sb_machine *obdd, uint32_t node, sb_word assignment) {
    while (node >= SB_SINKS) {
        bool value = sb_assignment_get(assignment.symbols, obdd->labels.items[node]);
        node = obdd->next.items[(size_t)node * 2 + value];
    }
    return node;
}

bool sb_machine_accepts(const sb_machine *machine, sb_word word) {
    if (sb_kind_reads_assignments(machine->kind))
        return sink_reached(machine, machine->start, word);
    return machine->labels.items[sb_machine_run(machine, machine->start, word)];
}

static uint32_t write_outputs(const sb_machine *mealy, uint32_t state, sb_word word,
                              sb_symbol *outputs) {
    for (size_t i = 0; i < word.length; i++) {
        outputs[i] = (sb_symbol)sb_machine_labels(mealy, state)[word.symbols[i]];
        state = sb_machine_next(mealy, state)[word.symbols[i]];
    }
    return state;
}

static uint32_t write_state_labels(const sb_machine *automaton, uint32_t state, sb_word word,
                                   sb_symbol *labels) {
    labels[0] = (sb_symbol)automaton->labels.items[state];
    for (size_t i = 0; i < word.length; i++) {
        state = sb_machine_next(automaton, state)[word.symbols[i]];
        labels[i + 1] = (sb_symbol)automaton->labels.items[state];
    }
    return state;
}

uint32_t sb_machine_answer(const sb_machine *machine, uint32_t from, sb_word word,
                           bool prefix_labels, sb_symbols *answer) {
    switch (sb_kind_answer(machine->kind, prefix_labels)) {
    case SB_ANSWER_TRANSITIONS:
        return write_outputs(machine, from, word, sb_vec_extend(answer, word.length));
    case SB_ANSWER_STATES:
        return write_state_labels(machine, from, word, sb_vec_extend(answer, word.length + 1));
    case SB_ANSWER_VERDICT:
        break;
    }
    bool obdd = sb_kind_reads_assignments(machine->kind);
    uint32_t end = obdd ? sink_reached(machine, from, word) : sb_machine_run(machine, from, word);
    sb_vec_push(answer, (sb_symbol)(obdd ? end : machine->labels.items[end]));
    return end;
}

size_t sb_outputs_agreement(const sb_machine *machine, sb_word word, sb_word outputs) {
    uint32_t state = machine->start;
    size_t initial = !sb_kind_labels_transitions(machine->kind), i = 0;
    if (initial && *sb_machine_labels(machine, state) != outputs.symbols[0])
        return 0;
    while (i < word.length &&
           sb_step_label(machine, state, word.symbols[i]) == outputs.symbols[initial + i])
        state = sb_machine_next(machine, state)[word.symbols[i++]];
    return initial + i;
}

bool sb_machine_agrees(const sb_machine *machine, sb_word word, sb_word answer) {
    if (sb_kind_has_outputs(machine->kind))
        return sb_outputs_agreement(machine, word, answer) ==
               sb_answer_length(sb_kinds[machine->kind].answer, word.length);
    return sb_machine_accepts(machine, word) == answer.symbols[answer.length - 1];
}

uint32_t sb_machine_reach(const sb_machine *machine, sb_ids *rows) {
    bool *seen = sb_alloc(machine->size, sizeof *seen);
    uint32_t depth = 0;
    size_t at = rows->count, level_end = at + 1;
    seen[machine->start] = true;
    sb_vec_push(rows, machine->start);
    for (; at < rows->count; at++) {
        if (at == level_end) {
            depth++;
            level_end = rows->count;
        }
        const uint32_t *next = sb_machine_next(machine, rows->items[at]);
        for (uint32_t column = 0; column < machine->width; column++)
            if (!seen[next[column]]) {
                seen[next[column]] = true;
                sb_vec_push(rows, next[column]);
            }
    }
    free(seen);
    return depth;
}

uint32_t sb_machine_depth(const sb_machine *machine) {
    sb_ids rows = {0};
    uint32_t depth = sb_machine_reach(machine, &rows);
    sb_vec_free(&rows);
    return depth;
}

static bool same_ids(const sb_ids *a, const sb_ids *b) {
    return a->count == b->count &&
           (!a->count || !memcmp(a->items, b->items, a->count * sizeof *a->items));
}

bool sb_machine_identical(const sb_machine *a, const sb_machine *b) {
    return a->kind == b->kind && a->inputs == b->inputs && a->start == b->start &&
           same_ids(&a->next, &b->next) && same_ids(&a->labels, &b->labels);
}

uint32_t sb_machine_count(const sb_machine *minimal) {
    return !sb_kind_is_automaton(minimal->kind) && minimal->start < SB_SINKS ? 1 : minimal->size;
}
