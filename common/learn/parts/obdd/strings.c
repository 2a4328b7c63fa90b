#include "common/learn/parts/obdd/strings.h"

#include "common/base/hash.h"

enum {
    IN_FLIGHT = SB_UNANSWERED + 1,
    VALUE_MASK = 3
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
    sb_map_free(&strings->values);
    sb_vec_free(&strings->recent);
    sb_vec_free(&strings->results);
    sb_vec_free(&strings->queued);
    sb_vec_free(&strings->sent);
    sb_words_free(&strings->batch);
    sb_words_free(&strings->answers);
    sb_vec_free(&strings->scratch);
}

bool sb_strings_agree(const sb_strings *strings, sb_string a, sb_string b, uint32_t length) {
    const sb_symbol *x = sb_strings_word(strings, a).symbols;
    const sb_symbol *y = sb_strings_word(strings, b).symbols;
    uint32_t whole = length / SB_CELL_BITS, rest = (1U << length % SB_CELL_BITS) - 1;
    return !memcmp(x, y, whole * sizeof *x) && !(rest && (x[whole] ^ y[whole]) & rest);
}

/* Random strings differ in every other bit, which a branch would keep guessing wrong. */
void sb_strings_list_mismatches(const sb_strings *strings, sb_string a, sb_string b, uint32_t from,
                                uint32_t end, sb_ids *positions) {
    const sb_symbol *x = sb_strings_word(strings, a).symbols;
    const sb_symbol *y = sb_strings_word(strings, b).symbols;
    uint32_t *next = sb_vec_extend(positions, end - from);
    for (uint32_t at = from; at < end;) {
        unsigned differing = (x[at / SB_CELL_BITS] ^ y[at / SB_CELL_BITS]) >> at % SB_CELL_BITS;
        uint32_t stop = SB_MIN(end, (at | (SB_CELL_BITS - 1)) + 1);
        for (at = differing ? at : stop; at < stop; at++, differing >>= 1) {
            *next = at;
            next += differing & 1;
        }
    }
    positions->count = (size_t)(next - positions->items);
}

sb_string sb_strings_keep(sb_strings *strings, sb_word assignment) {
    for (uint64_t key = XXH3_64bits(assignment.symbols, assignment.length * sizeof(sb_symbol));;
         key++) {
        sb_string *string = sb_map_at(&strings->by_hash, key);
        if (*string == SB_NONE) {
            *string = (sb_string)strings->by_hash.count - 1;
            sb_symbols_add(&strings->stored, assignment);
        }
        if (sb_word_equal(sb_strings_word(strings, *string), assignment))
            return *string;
    }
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

/* An assignment's entry in `values`, or the one that it would get. */
typedef struct {
    uint64_t key;
    uint32_t check; /* more of the hash, which shares the map's slot with the value */
    uint8_t value;
} entry;

/* Among a billion assignments, the chance that two share key and check is below 10^-10. */
static entry look_up(const sb_strings *strings, sb_word assignment) {
    XXH128_hash_t hash = XXH3_128bits(assignment.symbols, assignment.length * sizeof(sb_symbol));
    entry it = {hash.low64, (uint32_t)hash.high64 >> 3 << 2};
    for (;; it.key++) {
        uint32_t slot = sb_map_get(&strings->values, it.key);
        it.value = slot == SB_NONE ? SB_UNANSWERED : slot & VALUE_MASK;
        if (slot == SB_NONE || (slot ^ it.check) <= VALUE_MASK)
            return it;
    }
}

uint8_t sb_strings_value(const sb_strings *strings, sb_string string) {
    return look_up(strings, sb_strings_word(strings, string)).value;
}

uint8_t sb_strings_recall(sb_strings *strings, sb_splice splice) {
    return look_up(strings, spell(strings, splice)).value;
}

static void add_recent(sb_strings *strings, sb_word assignment, bool value) {
    size_t offset = strings->answered++ % SB_RECENT * (strings->cells + 1);
    if (offset == strings->recent.count)
        (void)sb_vec_extend(&strings->recent, strings->cells + 1);
    memcpy(strings->recent.items + offset, assignment.symbols, strings->cells * sizeof(sb_symbol));
    strings->recent.items[offset + strings->cells] = value;
}

sb_status sb_strings_keep_answered(sb_strings *strings, sb_word assignment, bool value,
                                   sb_string *string) {
    *string = sb_strings_keep(strings, assignment);
    entry it = look_up(strings, assignment);
    if (it.value != SB_UNANSWERED)
        return it.value == value ? SB_OK : sb_contradiction(strings->oracle);
    *sb_map_at(&strings->values, it.key) = it.check | value;
    add_recent(strings, assignment, value);
    return SB_OK;
}

void sb_strings_queue_word(sb_strings *strings, sb_word assignment) {
    if (strings->remember) {
        entry it = look_up(strings, assignment);
        sb_vec_push(&strings->queued, it.key);
        if (it.value != SB_UNANSWERED)
            return;
        *sb_map_at(&strings->values, it.key) = it.check | IN_FLIGHT;
        sb_vec_push(&strings->sent, it.key);
    }
    sb_words_add(&strings->batch, assignment);
}

void sb_strings_queue(sb_strings *strings, sb_splice splice) {
    sb_strings_queue_word(strings, spell(strings, splice));
}

static void collect_results(sb_strings *strings) {
    for (size_t i = 0; i < sb_words_count(&strings->batch); i++) {
        bool value = sb_words_last(&strings->answers, i);
        if (strings->remember) {
            *sb_map_at(&strings->values, strings->sent.items[i]) ^= IN_FLIGHT ^ value;
            add_recent(strings, sb_words_at(&strings->batch, i), value);
        } else {
            sb_vec_push(&strings->results, value);
        }
    }
    for (size_t i = 0; i < strings->queued.count; i++)
        sb_vec_push(&strings->results,
                    sb_map_get(&strings->values, strings->queued.items[i]) & VALUE_MASK);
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
