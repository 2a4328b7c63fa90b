/* Makes whole words of a batch, and a batch's answers of theirs. */
#include "server/play/errand.h"

#include "common/model/notation.h"

enum {
    /* Limit (protocol): symbols between resets of a live target, for which all others wait. */
    SB_MAX_LIVE_WORD = 10000
};

static sb_status check_lengths(sb_play *play, size_t length) {
    for (size_t i = 0; i < play->affordable; i++) {
        length = sb_words_continues(&play->words, i) ? length : 0;
        length += sb_words_at(&play->words, i).length;
        if (length > SB_MAX_LIVE_WORD)
            return sb_fail(&play->request.error, SB_LIMIT,
                           "word %zu: %zu symbols since the last reset are over the limit of %d "
                           "for a live system",
                           i + 1, length, SB_MAX_LIVE_WORD);
    }
    return SB_OK;
}

sb_status sb_errand_new(sb_play *play, sb_word before, sb_errand **made) {
    SB_TRY(check_lengths(play, before.length));
    *made = sb_duplicate(&(sb_errand){play}, 1, sizeof **made);
    sb_symbols_set(&(*made)->word, before);
    return SB_OK;
}

void sb_errand_free(sb_errand *errand) {
    sb_vec_free(&errand->word);
    free(errand);
}

sb_chain sb_errand_deal(sb_errand *errand) {
    const sb_play *play = errand->play;
    bool joins = sb_task_answers_prefixes(&play->attempt->task);
    if (!sb_words_continues(&play->words, errand->dealt))
        errand->word.count = 0;
    sb_chain chain = {errand, errand->dealt, errand->dealt, errand->word.count};
    do
        sb_symbols_add(&errand->word, sb_words_at(&play->words, chain.end++));
    while (joins && chain.end < play->affordable && sb_words_continues(&play->words, chain.end));
    errand->dealt = chain.end;
    errand->out++;
    return chain;
}

void sb_chain_answer(const sb_chain *chain, sb_word answer) {
    sb_play *play = chain->errand->play;
    const sb_task *task = &play->attempt->task;
    size_t at = sb_task_answers_prefixes(task) ? chain->known : 0;
    for (size_t i = chain->first; i < chain->end; i++) {
        sb_word word = sb_words_at(&play->words, i);
        sb_words_add(&play->answers,
                     sb_word_prefix(sb_word_from(answer, at), sb_task_answer_length(task, word)));
        at += word.length;
    }
    chain->errand->out--;
}

void sb_chain_fail(const sb_chain *chain, sb_word word, const char *cause) {
    sb_errand *errand = chain->errand;
    const sb_attempt *attempt = errand->play->attempt;
    errand->out--;
    if (errand->status != SB_OK)
        return;
    if (*cause && sb_is_text(cause, strlen(cause))) {
        errand->status =
            sb_fail(&errand->play->request.error, SB_IO, "nothing was charged, as %s", cause);
        return;
    }
    sb_text text = {0};
    sb_word_format(&attempt->task.signature, word, &text);
    errand->status =
        sb_fail(&errand->play->request.error, SB_IO,
                "nothing was charged, as the system behind `%s` fails on the word `%s`",
                attempt->name, sb_text_string(&text));
    sb_vec_free(&text);
}
