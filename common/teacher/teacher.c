/* Targets, and the checking and answering of membership queries. */
#include "common/teacher/teacher.h"

#include "common/base/limits.h"

enum {
    LANES = 8 /* words walked in step: about as many cache misses as a core can overlap */
};

sb_target *sb_target_new(sb_model *model, const sb_rules *rules) {
    sb_target *target = sb_alloc(1, sizeof *target);
    target->task = (sb_task){model->signature, *rules};
    target->machine = sb_machine_minimal(&model->machine);
    if (rules->test == SB_TEST_AUTO)
        target->task.rules.test = sb_test_choose(&target->machine);
    sb_machine_free(&model->machine);
    *model = (sb_model){0};
    return target;
}

void sb_target_free(sb_target *target) {
    if (!target)
        return;
    sb_signature_free(&target->task.signature);
    sb_machine_free(&target->machine);
    free(target);
}

sb_status sb_target_check(const sb_target *target, sb_error *error) {
    const sb_rules *rules = &target->task.rules;
    uint32_t size = sb_machine_count(&target->machine);
    if (rules->size_bound && rules->size_bound < size)
        return sb_fail(error, SB_INVALID, "the size bound is %u, but the target's size is %u",
                       rules->size_bound, size);
    if (rules->test == SB_TEST_ZULU && sb_kind_reads_assignments(target->machine.kind))
        return sb_fail(error, SB_INVALID, "only an automaton can be tested on Zulu's words");
    if (rules->prefix_labels && !sb_kind_is_acceptor(target->machine.kind))
        return sb_fail(error, SB_INVALID, "only a DFA has prefix labels");
    if (rules->live && rules->prefix_labels)
        return sb_fail(error, SB_INVALID, "a live system gives no prefix labels");
    if (rules->live == SB_LIVE_UNMODELLED && rules->equivalence_budget)
        return sb_fail(error, SB_INVALID,
                       "a live system has equivalence queries only with a reference model");
    return SB_OK;
}

/* The usual batch is cleared in one pass. */
static bool is_plainly_valid(const sb_signature *signature, const sb_words *words) {
    return sb_kind_is_automaton(signature->kind) && !words->continues.count &&
           words->symbols.count <= SB_MAX_WORD &&
           sb_word_greatest(sb_word_of(&words->symbols)) < signature->inputs;
}

static sb_status check_word(const sb_signature *signature, sb_word word, bool continued,
                            size_t *length, sb_error *error) {
    if (continued && sb_kind_reads_assignments(signature->kind))
        return sb_fail(error, SB_INVALID, "an assignment is whole, and cannot continue another");
    SB_TRY(sb_signature_check_word(signature, word, error));
    *length = (continued ? *length : 0) + word.length;
    if (*length > SB_MAX_WORD)
        return sb_fail(error, SB_LIMIT, "%zu symbols since the last reset are over the limit of %u",
                       *length, SB_MAX_WORD);
    return SB_OK;
}

sb_status sb_teacher_check(const sb_task *task, const sb_cursor *cursor, const sb_words *words,
                           sb_error *error) {
    if (is_plainly_valid(&task->signature, words))
        return SB_OK;
    size_t length = cursor->length;
    for (size_t i = 0; i < sb_words_count(words); i++) {
        sb_status status = check_word(&task->signature, sb_words_at(words, i),
                                      sb_words_continues(words, i), &length, error);
        if (status != SB_OK) {
            sb_error_locate(error, "word %zu", i + 1);
            return status;
        }
    }
    return SB_OK;
}

/* Each step of a walk waits for the load before it. Walking several words in step overlaps those
 * waits, which on a large target are cache misses. Their lengths differ unpredictably, so a word
 * that has ended reads on, into the words after it, and keeps its state without a branch. */
static void accept_in_lanes(const sb_machine *dfa, const sb_words *words, size_t first,
                            sb_words *answers) {
    const sb_symbol *symbols = words->symbols.items;
    const size_t *ends = words->ends.items + first, last = words->symbols.count - 1;
    const uint32_t *next = dfa->next.items;
    size_t starts[LANES], shortest = SIZE_MAX, longest = 0, width = dfa->width;
    uint32_t states[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
        starts[lane] = first + lane ? words->ends.items[first + lane - 1] : 0;
        states[lane] = dfa->start;
        shortest = SB_MIN(shortest, ends[lane] - starts[lane]);
        longest = SB_MAX(longest, ends[lane] - starts[lane]);
    }
    for (size_t i = 0; i < shortest; i++)
        for (size_t lane = 0; lane < LANES; lane++)
            states[lane] = next[states[lane] * width + symbols[starts[lane] + i]];
    for (size_t i = shortest; i < longest; i++)
        for (size_t lane = 0; lane < LANES; lane++) {
            size_t at = starts[lane] + i;
            uint32_t moved = next[states[lane] * width + symbols[SB_MIN(at, last)]];
            states[lane] ^= (states[lane] ^ moved) & -(uint32_t)(at < ends[lane]);
        }
    sb_symbol *verdicts = sb_vec_extend(&answers->symbols, LANES);
    size_t *answer_ends = sb_vec_extend(&answers->ends, LANES);
    for (size_t lane = 0; lane < LANES; lane++) {
        verdicts[lane] = (sb_symbol)dfa->labels.items[states[lane]];
        answer_ends[lane] = first + lane + 1;
    }
}

void sb_teacher_answer(const sb_target *target, sb_cursor *cursor, const sb_words *words,
                       size_t count, sb_words *answers) {
    const sb_machine *machine = &target->machine;
    bool prefix_labels = target->task.rules.prefix_labels;
    size_t i = 0;
    sb_words_clear(answers);
    /* The last word is left to the loop below, which moves the cursor. */
    if (sb_kind_is_acceptor(machine->kind) && !prefix_labels && !words->continues.count)
        for (; i + LANES < count; i += LANES)
            accept_in_lanes(machine, words, i, answers);
    for (; i < count; i++) {
        sb_word word = sb_words_at(words, i);
        if (!sb_words_continues(words, i) || !cursor->length)
            *cursor = (sb_cursor){.state = machine->start};
        cursor->state =
            sb_machine_answer(machine, cursor->state, word, prefix_labels, &answers->symbols);
        cursor->length += (uint32_t)word.length;
        sb_words_end(answers);
    }
}
