/* From the public words and machines to the oracle's, and back. */
#include "client/bindings/c/attempt.h"
#include "common/model/assignment.h"
#include "common/teacher/scoring.h"

#include <math.h>

static const sb_signature *signature_of(const sibyl_attempt *attempt) {
    return &attempt->top->task->signature;
}

static sibyl_word lend(sb_word word) {
    return (sibyl_word){word.symbols, word.length, false};
}

static sb_status add_assignment(sibyl_attempt *attempt, const sibyl_word *word) {
    if (word->length != attempt->task.inputs || word->continues)
        return sb_fail(&attempt->error, SB_INVALID,
                       "an assignment has exactly %u variables, and continues nothing",
                       attempt->task.inputs);
    sb_symbols *cells = &attempt->words.symbols;
    size_t start = cells->count;
    sb_vec_resize(cells, start + sb_assignment_cells(attempt->task.inputs));
    for (uint32_t variable = 0; variable < word->length; variable++) {
        if (word->symbols[variable] > 1)
            return sb_fail(&attempt->error, SB_INVALID, "variable %u is neither 0 nor 1", variable);
        sb_assignment_set(cells->items + start, variable, word->symbols[variable]);
    }
    sb_words_end(&attempt->words);
    return SB_OK;
}

static sb_status add_word(sibyl_attempt *attempt, const sibyl_word *word) {
    if (attempt->task.kind == SIBYL_OBDD)
        return add_assignment(attempt, word);
    sb_word symbols = {word->symbols, word->length};
    SB_TRY(sb_signature_check_word(signature_of(attempt), symbols, &attempt->error));
    sb_words_add(&attempt->words, symbols);
    if (word->continues)
        sb_words_mark_continued(&attempt->words);
    return SB_OK;
}

static sb_status ask(sibyl_attempt *attempt, const sibyl_word *words, size_t count) {
    sb_words_clear(&attempt->words);
    sb_words_clear(&attempt->answers);
    for (size_t i = 0; i < count; i++) {
        sb_status status = add_word(attempt, &words[i]);
        if (status != SB_OK) {
            sb_error_locate(&attempt->error, "words[%zu]", i);
            return status;
        }
    }
    return sb_oracle_ask(attempt->top, &attempt->words, &attempt->answers);
}

sibyl_status sibyl_ask(sibyl_attempt *attempt, const sibyl_word *words, size_t count,
                       const sibyl_word **answers, size_t *answered) {
    sb_status status = ask(attempt, words, count);
    sb_vec_resize(&attempt->lent_answers, sb_words_count(&attempt->answers));
    for (size_t i = 0; i < attempt->lent_answers.count; i++)
        attempt->lent_answers.items[i] = lend(sb_words_at(&attempt->answers, i));
    *answers = attempt->lent_answers.items;
    if (answered)
        *answered = attempt->lent_answers.count;
    return sb_public_status(status);
}

/* A checked view of the caller's tables, to be read and never freed. */
static sb_status view(sibyl_attempt *attempt, const sibyl_machine *given, sb_machine *machine) {
    const sb_signature *signature = signature_of(attempt);
    uint32_t width = sb_kind_width(signature->kind, signature->inputs);
    uint32_t label_width = sb_kind_label_width(signature->kind, signature->inputs);
    *machine =
        (sb_machine){.kind = signature->kind,
                     .inputs = signature->inputs,
                     .width = width,
                     .label_width = label_width,
                     .size = given->size,
                     .start = given->start,
                     .next = {(uint32_t *)given->next, (size_t)given->size * width},
                     .labels = {(uint32_t *)given->labels, (size_t)given->size * label_width}};
    return sb_signature_check_machine(signature, machine, &attempt->error);
}

static void update(sb_hypothesis *hypothesis, const sb_machine *machine) {
    const sb_machine *old = &hypothesis->machine;
    if (!old->size || old->size > machine->size || old->start != machine->start) {
        sb_hypothesis_replace(hypothesis, sb_machine_copy(machine));
        return;
    }
    while (old->size < machine->size)
        sb_hypothesis_add(hypothesis);
    for (size_t i = 0; i < machine->next.count; i++)
        if (old->next.items[i] != machine->next.items[i])
            sb_hypothesis_set_next(hypothesis, i / old->width, i % old->width,
                                   machine->next.items[i]);
    for (size_t i = 0; i < machine->labels.count; i++)
        if (old->labels.items[i] != machine->labels.items[i])
            sb_hypothesis_set_label(hypothesis, i / old->label_width, i % old->label_width,
                                    machine->labels.items[i]);
}

static sibyl_word lend_counterexample(sibyl_attempt *attempt) {
    const sb_symbols *found = &attempt->verdict.counterexample;
    if (attempt->task.kind != SIBYL_OBDD)
        return lend(sb_word_of(found));
    sb_vec_resize(&attempt->lent_assignment, attempt->task.inputs);
    for (uint32_t variable = 0; variable < attempt->task.inputs; variable++)
        attempt->lent_assignment.items[variable] = sb_assignment_get(found->items, variable);
    return lend(sb_word_of(&attempt->lent_assignment));
}

static sb_status compare(sibyl_attempt *attempt, const sibyl_machine *given,
                         sibyl_verdict *verdict) {
    sb_machine machine;
    SB_TRY(view(attempt, given, &machine));
    update(&attempt->hypothesis, &machine);
    SB_TRY(sb_oracle_compare(attempt->top, &attempt->hypothesis, &attempt->verdict));
    sb_hypothesis_settle(&attempt->hypothesis);
    verdict->equal = attempt->verdict.equal;
    if (!verdict->equal) {
        verdict->counterexample = lend_counterexample(attempt);
        verdict->answer = lend(sb_word_of(&attempt->verdict.answer));
    }
    return SB_OK;
}

sibyl_status sibyl_equivalence(sibyl_attempt *attempt, const sibyl_machine *hypothesis,
                               sibyl_verdict *verdict) {
    *verdict = (sibyl_verdict){0};
    return sb_public_status(compare(attempt, hypothesis, verdict));
}

static sb_status submit(sibyl_attempt *attempt, const sibyl_machine *given, double *accuracy) {
    sb_machine machine;
    SB_TRY(view(attempt, given, &machine));
    if (attempt->target) {
        *accuracy = sb_teacher_accuracy(attempt->target, &attempt->key, &machine);
        return SB_OK;
    }
    sb_attempt_report report;
    SB_TRY(sb_remote_session_submit(attempt->served.session, &machine, &report));
    if (report.total)
        *accuracy = (double)report.correct / report.total;
    return SB_OK;
}

sibyl_status sibyl_submit(sibyl_attempt *attempt, const sibyl_machine *hypothesis,
                          double *accuracy) {
    *accuracy = NAN;
    return sb_public_status(submit(attempt, hypothesis, accuracy));
}
