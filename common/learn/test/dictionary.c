/* Lists each word once, spelled out from its reset. */
#include "common/learn/test/dictionary.h"

static void note(sb_dictionary *dictionary, sb_word word, sb_word answer, bool continues) {
    if (!continues)
        dictionary->word.count = 0;
    /* A DFA's verdict is all that is compared, and the newest one is the whole word's. */
    if (!continues || sb_kind_is_acceptor(dictionary->oracle.task->signature.kind))
        dictionary->answer.count = 0;
    /* A continued Moore answer starts with the output that the last one ended with. */
    if (continues && sb_kind_has_state_outputs(dictionary->oracle.task->signature.kind))
        answer = sb_word_from(answer, 1);
    sb_symbols_add(&dictionary->word, word);
    sb_symbols_add(&dictionary->answer, answer);

    uint32_t fresh = dictionary->known.count;
    if (sb_names_add_bytes(&dictionary->known, dictionary->word.items,
                           dictionary->word.count * sizeof(sb_symbol)) == fresh) {
        sb_words_add(&dictionary->words, sb_word_of(&dictionary->word));
        sb_words_add(&dictionary->answers, sb_word_of(&dictionary->answer));
    }
}

static sb_status membership(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    sb_status status = sb_oracle_ask(oracle->below, words, answers);
    sb_dictionary *self = (sb_dictionary *)oracle;
    for (size_t i = 0; i < sb_words_count(answers) && !sb_dictionary_is_full(self); i++)
        note(self, sb_words_at(words, i), sb_words_at(answers, i), sb_words_continues(words, i));
    return status;
}

sb_dictionary sb_dictionary_over(sb_oracle *below, size_t room) {
    return (sb_dictionary){sb_oracle_filter(below, membership, sb_oracle_pass_equivalence, NULL),
                           .room = room};
}

void sb_dictionary_free(sb_dictionary *dictionary) {
    sb_names_free(&dictionary->known);
    sb_words_free(&dictionary->words);
    sb_words_free(&dictionary->answers);
    sb_vec_free(&dictionary->word);
    sb_vec_free(&dictionary->answer);
}
