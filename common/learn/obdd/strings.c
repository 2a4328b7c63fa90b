#include "common/learn/obdd/strings.h"

#include "common/base/hash.h"

enum {
    IN_FLIGHT = SB_UNANSWERED + 1
};

sb_strings sb_strings_new(sb_oracle *oracle, bool remember) {
    uint32_t m = oracle->task->signature.inputs;
    sb_strings strings = {oracle, m, sb_assignment_cells(m), remember};
    sb_vec_resize(&strings.scratch, strings.cells);
    sb_vec_reserve(&strings.stored, strings.cells);
    return strings;
}

void sb_strings_free(sb_strings *strings) {
    sb_vec_free(&strings->stored);
    sb_map_free(&strings->by_hash);
    sb_vec_free(&strings->values);
    sb_vec_free(&strings->answered);
    sb_vec_free(&strings->results);
    sb_vec_free(&strings->queued);
    sb_vec_free(&strings->sent);
    sb_words_free(&strings->batch);
    sb_words_free(&strings->answers);
    sb_vec_free(&strings->scratch);
}

uint32_t sb_strings_mismatch(const sb_strings *strings, sb_string a, sb_string b, uint32_t from,
                             uint32_t end) {
    const sb_symbol *x = sb_strings_word(strings, a).symbols;
    const sb_symbol *y = sb_strings_word(strings, b).symbols;
    for (uint32_t at = from; a != b && at < end; at += SB_CELL_BITS - at % SB_CELL_BITS) {
        unsigned differing = (x[at / SB_CELL_BITS] ^ y[at / SB_CELL_BITS]) >> at % SB_CELL_BITS;
        if (differing)
            return SB_MIN(end, at + (uint32_t)__builtin_ctz(differing));
    }
    return end;
}

/* SB_NONE if the assignment is not stored. `*key` is where it is, or belongs, in `by_hash`. */
static sb_string find(const sb_strings *strings, sb_word assignment, uint64_t *key) {
    for (*key = XXH3_64bits(assignment.symbols, assignment.length * sizeof(sb_symbol));; ++*key) {
        sb_string string = sb_map_get(&strings->by_hash, *key);
        if (string == SB_NONE || sb_word_equal(sb_strings_word(strings, string), assignment))
            return string;
    }
}

sb_string sb_strings_keep(sb_strings *strings, sb_word assignment) {
    uint64_t key;
    sb_string string = find(strings, assignment, &key);
    if (string != SB_NONE)
        return string;
    string = *sb_map_at(&strings->by_hash, key) = (sb_string)strings->values.count;
    sb_symbols_add(&strings->stored, assignment);
    sb_vec_push(&strings->values, SB_UNANSWERED);
    return string;
}

static void set_value(sb_strings *strings, sb_string string, bool value) {
    if (strings->values.items[string] >= SB_UNANSWERED)
        sb_vec_push(&strings->answered, string);
    strings->values.items[string] = value;
}

sb_string sb_strings_keep_answered(sb_strings *strings, sb_word assignment, bool value) {
    sb_string string = sb_strings_keep(strings, assignment);
    set_value(strings, string, value);
    return string;
}

sb_string sb_strings_zeros(sb_strings *strings) {
    memset(strings->scratch.items, 0, strings->cells * sizeof(sb_symbol));
    return sb_strings_keep(strings, sb_word_of(&strings->scratch));
}

/* Lends the assignment until the next call. */
static sb_word spell(sb_strings *strings, sb_splice splice) {
    sb_symbols_set(&strings->scratch, sb_strings_word(strings, splice.tail));
    sb_symbol *cells = strings->scratch.items;
    sb_assignment_copy(cells, sb_strings_word(strings, splice.head).symbols, 0, splice.cut);
    if (splice.flipped)
        sb_assignment_flip(cells, splice.cut);
    return sb_word_of(&strings->scratch);
}

sb_string sb_strings_join(sb_strings *strings, sb_splice splice) {
    return sb_strings_keep(strings, spell(strings, splice));
}

uint8_t sb_strings_recall(sb_strings *strings, sb_splice splice) {
    uint64_t key;
    sb_string string = find(strings, spell(strings, splice), &key);
    return string == SB_NONE ? SB_UNANSWERED : sb_strings_value(strings, string);
}

void sb_strings_queue(sb_strings *strings, sb_splice splice) {
    sb_word assignment = spell(strings, splice);
    if (strings->remember) {
        sb_string string = sb_strings_keep(strings, assignment);
        sb_vec_push(&strings->queued, string);
        if (strings->values.items[string] != SB_UNANSWERED)
            return;
        strings->values.items[string] = IN_FLIGHT;
        sb_vec_push(&strings->sent, string);
    }
    sb_words_add(&strings->batch, assignment);
}

static void collect_results(sb_strings *strings) {
    for (size_t i = 0; i < sb_words_count(&strings->batch); i++) {
        bool value = sb_words_last(&strings->answers, i);
        if (strings->remember)
            set_value(strings, strings->sent.items[i], value);
        else
            sb_vec_push(&strings->results, value);
    }
    for (size_t i = 0; i < strings->queued.count; i++)
        sb_vec_push(&strings->results, sb_strings_value(strings, strings->queued.items[i]));
}

sb_status sb_strings_run(sb_strings *strings) {
    strings->results.count = 0;
    if (sb_words_count(&strings->batch))
        SB_TRY(sb_oracle_ask(strings->oracle, &strings->batch, &strings->answers));
    collect_results(strings);
    sb_words_clear(&strings->batch);
    strings->queued.count = strings->sent.count = 0;
    return SB_OK;
}

sb_status sb_strings_ask(sb_strings *strings, sb_splice splice, bool *value) {
    sb_strings_queue(strings, splice);
    SB_TRY(sb_strings_run(strings));
    *value = strings->results.items[0];
    return SB_OK;
}
