/* Turns a Moore machine's answers into Mealy ones, and a Mealy hypothesis into a Moore one. */
#include "common/learn/parts/mealy_view.h"

sb_status sb_mealy_view_answer(sb_mealy_view *view, sb_word *answer) {
    if (view->initial == SB_NONE)
        view->initial = answer->symbols[0];
    if (view->initial != answer->symbols[0])
        return sb_contradiction(&view->oracle);
    *answer = sb_word_from(*answer, 1);
    return SB_OK;
}

static sb_status membership(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    sb_mealy_view *view = (sb_mealy_view *)oracle;
    sb_status status = sb_oracle_ask(oracle->below, words, &view->answers);
    sb_words_clear(answers);
    for (size_t i = 0; i < sb_words_count(&view->answers); i++) {
        sb_word answer = sb_words_at(&view->answers, i);
        if (sb_words_continues(words, i))
            answer = sb_word_from(answer, 1);
        else
            SB_TRY(sb_mealy_view_answer(view, &answer));
        sb_words_add(answers, answer);
    }
    return status;
}

sb_mealy_view *sb_mealy_view_new(sb_oracle *below) {
    sb_mealy_view *view = sb_alloc(1, sizeof *view);
    view->oracle = sb_oracle_filter(below, membership, NULL, NULL);
    view->oracle.task = &view->task;
    view->task = *below->task;
    view->task.signature.kind = SB_MEALY;
    view->initial = SB_NONE;
    view->moore = sb_hypothesis_new(SB_MOORE, view->task.signature.inputs);
    sb_hypothesis_add(&view->moore);
    return view;
}

void sb_mealy_view_free(sb_mealy_view *view) {
    if (!view)
        return;
    sb_words_free(&view->answers);
    sb_hypothesis_free(&view->moore);
    sb_map_free(&view->copies);
    sb_vec_free(&view->originals);
    sb_vec_free(&view->newest_copy);
    sb_vec_free(&view->older_copy);
    free(view);
}

/* A new copy has no transitions yet. */
static uint32_t copy_of(sb_mealy_view *view, uint32_t state, uint32_t output) {
    uint32_t *copy = sb_map_at(&view->copies, sb_pair(state, output));
    if (*copy == SB_NONE) {
        *copy = view->originals.count ? sb_hypothesis_add(&view->moore) : 0;
        sb_hypothesis_set_label(&view->moore, *copy, 0, output);
        sb_vec_push(&view->originals, state);
        sb_vec_push(&view->older_copy, view->newest_copy.items[state]);
        view->newest_copy.items[state] = *copy;
    }
    return *copy;
}

static void copy_transitions(sb_mealy_view *view, const sb_machine *mealy, uint32_t copy) {
    uint32_t state = view->originals.items[copy];
    for (uint32_t symbol = 0; symbol < mealy->inputs; symbol++)
        sb_hypothesis_set_next(&view->moore, copy, symbol,
                               copy_of(view, sb_machine_next(mealy, state)[symbol],
                                       sb_machine_labels(mealy, state)[symbol]));
}

sb_hypothesis *sb_mealy_view_hypothesis(sb_mealy_view *view, sb_hypothesis *mealy) {
    if (view->initial == SB_NONE)
        return &view->moore;
    while (view->newest_copy.count < mealy->machine.size)
        sb_vec_push(&view->newest_copy, SB_NONE);
    uint32_t first_new = (uint32_t)view->originals.count;
    copy_of(view, 0, view->initial);
    for (size_t i = 0; i < mealy->changed.count; i++)
        for (uint32_t copy = view->newest_copy.items[mealy->changed.items[i]]; copy != SB_NONE;
             copy = view->older_copy.items[copy])
            copy_transitions(view, &mealy->machine, copy);
    for (uint32_t copy = first_new; copy < view->originals.count; copy++)
        copy_transitions(view, &mealy->machine, copy);
    sb_hypothesis_settle(mealy);
    return &view->moore;
}
