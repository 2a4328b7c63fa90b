/* Parses and formats words and answers, by their symbols' names. */
#include "common/model/notation.h"

#include "common/model/assignment.h"

#include <unistr.h>

#define EMPTY_WORD "ε"

enum {
    LISTED_NAMES = 40,     /* in a message: all the letters and digits, and still a few lines */
    QUOTED_BYTES = 200,    /* of a mistyped symbol, so that the alphabet fits in the message too */
    LONGEST_CHARACTER = 4, /* bytes of UTF-8 */
};

/* Bytes in the first character of a string that is not empty; 1 if it is not UTF-8. */
static size_t character_size(const char *string) {
    int size = u8_strmblen((const uint8_t *)string);
    return size > 0 ? (size_t)size : 1;
}

static bool has_short_symbols(const sb_names *alphabet) {
    if (alphabet->longest > LONGEST_CHARACTER)
        return false;
    for (uint32_t id = 0; id < alphabet->count; id++)
        if (character_size(sb_names_at(alphabet, id)) != sb_names_size(alphabet, id))
            return false;
    return true;
}

char *sb_names_listed(const sb_names *names) {
    sb_text list = {0};
    for (uint32_t id = 0; id < SB_MIN(names->count, LISTED_NAMES); id++)
        sb_text_printf(&list, "%s%s", id ? ", " : "", sb_names_at(names, id));
    sb_text_add(&list, names->count > LISTED_NAMES ? ", ..." : "");
    return list.items;
}

static sb_status refuse_symbol(const sb_names *alphabet, const char *name, size_t size,
                               size_t index, sb_error *error) {
    char *list = sb_names_listed(alphabet);
    sb_error_set(error, "`%.*s`, at position %zu, is not in the alphabet (%s)",
                 (int)SB_MIN(size, QUOTED_BYTES), name, index + 1, list);
    free(list);
    return SB_INVALID;
}

/* The bytes of the longest name that ends before a blank, since names may hold blanks themselves;
 * failing that, those up to the first blank. */
static size_t spaced_symbol_size(const sb_names *alphabet, const char *typed) {
    size_t best = strcspn(typed, " ");
    for (size_t size = best; typed[size] && size < alphabet->longest;) {
        size += 1 + strcspn(typed + size + 1, " ");
        if (sb_names_find_bytes(alphabet, typed, size) != SB_NONE)
            best = size;
    }
    return best;
}

static sb_status parse_symbols(const sb_names *alphabet, const char *typed, sb_symbols *word,
                               sb_error *error) {
    bool short_symbols = has_short_symbols(alphabet);
    for (size_t index = 0; *typed;) {
        size_t size = short_symbols ? character_size(typed) : spaced_symbol_size(alphabet, typed);
        uint32_t symbol = sb_names_find_bytes(alphabet, typed, size);
        if (symbol == SB_NONE && *typed != ' ')
            return refuse_symbol(alphabet, typed, size, index, error);
        if (symbol != SB_NONE) {
            sb_vec_push(word, (sb_symbol)symbol);
            index++;
        }
        typed += SB_MAX(size, 1);
    }
    return SB_OK;
}

static sb_status parse_assignment(uint32_t variables, const char *typed, sb_symbols *word,
                                  sb_error *error) {
    size_t first = word->count, given = 0;
    sb_vec_resize(word, first + sb_assignment_cells(variables));
    /* Whole cells of plain digits are the usual case, and go without a test for each. */
    for (size_t plain = SB_MIN(strspn(typed, "01"), variables); given + SB_CELL_BITS <= plain;
         given += SB_CELL_BITS) {
        unsigned cell = 0;
        for (unsigned bit = 0; bit < SB_CELL_BITS; bit++)
            cell |= (*typed++ & 1U) << bit;
        word->items[first + given / SB_CELL_BITS] = (sb_symbol)cell;
    }
    for (; *typed; typed++) {
        if (*typed == ' ')
            continue;
        if (*typed != '0' && *typed != '1')
            return sb_fail(error, SB_INVALID, "`%.*s`, at position %zu, is not 0 or 1",
                           (int)character_size(typed), typed, given + 1);
        if (given < variables)
            word->items[first + given / SB_CELL_BITS] |= (*typed - '0') << given % SB_CELL_BITS;
        given++;
    }
    if (given != variables)
        return sb_fail(error, SB_INVALID, "the assignment has %zu bits, but there are %u variables",
                       given, variables);
    return SB_OK;
}

static bool empty_word_is_free(const sb_signature *signature) {
    return sb_names_find(&signature->input_names, EMPTY_WORD) == SB_NONE;
}

sb_status sb_word_parse(const sb_signature *signature, const char *typed, sb_symbols *word,
                        sb_error *error) {
    size_t first = word->count;
    if (sb_kind_reads_assignments(signature->kind))
        return parse_assignment(signature->inputs, typed, word, error);
    if (!strcmp(typed, EMPTY_WORD) && empty_word_is_free(signature))
        return SB_OK;
    SB_TRY(parse_symbols(&signature->input_names, typed, word, error));
    return sb_signature_check_word(signature, sb_word_from(sb_word_of(word), first), error);
}

static void format_assignment(uint32_t variables, sb_word word, sb_text *text) {
    static const char nibbles[] =
        "0000100001001100001010100110111000011001010111010011101101111111";
    sb_vec_reserve(text, text->count + word.length * SB_CELL_BITS);
    char *digits = text->items + text->count;
    for (size_t cell = 0; cell < word.length; cell++)
        for (unsigned bit = 0; bit < SB_CELL_BITS; bit += 4, digits += 4)
            memcpy(digits, nibbles + (size_t)4 * (word.symbols[cell] >> bit & 15), 4);
    text->count += variables;
    sb_text_string(text);
}

void sb_word_format(const sb_signature *signature, sb_word word, sb_text *text) {
    if (sb_kind_reads_assignments(signature->kind)) {
        format_assignment(signature->inputs, word, text);
        return;
    }
    const char *gap = has_short_symbols(&signature->input_names) ? "" : " ";
    sb_text_add(text, !word.length && empty_word_is_free(signature) ? EMPTY_WORD : "");
    for (size_t i = 0; i < word.length; i++) {
        sb_text_add(text, i ? gap : "");
        sb_text_add(text, sb_names_at(&signature->input_names, word.symbols[i]));
    }
}

void sb_answer_format(const sb_signature *signature, sb_word answer, sb_text *text) {
    if (!sb_kind_has_outputs(signature->kind)) {
        sb_text_add(text, answer.symbols[answer.length - 1] ? "1" : "0");
        return;
    }
    sb_text_string(text);
    for (size_t i = 0; i < answer.length; i++) {
        sb_text_add(text, i ? " " : "");
        sb_text_add(text, sb_signature_output(signature, answer.symbols[i]));
    }
}

json_t *sb_names_to_json(const sb_names *names) {
    json_t *array = json_array();
    for (uint32_t id = 0; id < names->count; id++)
        json_array_append_new(array, json_string(sb_names_at(names, id)));
    return array;
}

json_t *sb_word_to_json(const sb_signature *signature, sb_word word) {
    if (sb_kind_reads_assignments(signature->kind)) {
        sb_text digits = {0};
        format_assignment(signature->inputs, word, &digits);
        json_t *json = json_stringn_nocheck(digits.items, digits.count);
        sb_vec_free(&digits);
        return json;
    }
    json_t *array = json_array();
    for (size_t i = 0; i < word.length; i++)
        json_array_append_new(
            array, json_string_nocheck(sb_names_at(&signature->input_names, word.symbols[i])));
    return array;
}

sb_status sb_word_from_json(const sb_signature *signature, const json_t *json, sb_symbols *word,
                            sb_error *error) {
    if (sb_kind_reads_assignments(signature->kind)) {
        if (!json_is_string(json))
            return sb_fail(error, SB_INVALID, "an assignment must be a string of 0 and 1");
        return parse_assignment(signature->inputs, json_string_value(json), word, error);
    }
    if (!json_is_array(json))
        return sb_fail(error, SB_INVALID, "a word must be an array of symbols");
    size_t first = word->count;
    for (size_t i = 0; i < json_array_size(json); i++) {
        const char *name = json_string_value(json_array_get(json, i));
        if (!name)
            return sb_fail(error, SB_INVALID, "the symbol at position %zu must be a string", i + 1);
        uint32_t symbol = sb_names_find(&signature->input_names, name);
        if (symbol == SB_NONE)
            return refuse_symbol(&signature->input_names, name, strlen(name), i, error);
        sb_vec_push(word, (sb_symbol)symbol);
    }
    return sb_signature_check_word(signature, sb_word_from(sb_word_of(word), first), error);
}

json_t *sb_answer_to_json(const sb_signature *signature, sb_word answer) {
    if (!sb_kind_has_outputs(signature->kind))
        return json_boolean(answer.symbols[answer.length - 1]);
    json_t *array = json_array();
    for (size_t i = 0; i < answer.length; i++)
        json_array_append_new(
            array, json_string_nocheck(sb_signature_output(signature, answer.symbols[i])));
    return array;
}
