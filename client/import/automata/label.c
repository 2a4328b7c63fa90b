/* Reads the labels of a drawing's arrows as symbols. */
#include "client/import/automata/label.h"

#include <ctype.h>
#include <unistr.h>

enum {
    WIDEST_RANGE = 256 /* symbols: all of Latin-1, or a whole alphabet of another script */
};

void sb_sketch_remark(sb_sketch *sketch, sb_reading reading, const char *label, uint32_t line) {
    static const char *const meanings[] = {
        [SB_READ_AS_LIST] = "a list of symbols",
        [SB_READ_AS_EMPTY] = "the empty word",
        [SB_READ_AS_WORD] = "a word, a step for each symbol, as JFLAP does",
        [SB_READ_AS_LETTERS] = "a word too, commas included: a list has one character an item",
        [SB_READ_AS_RANGE] = "a range of symbols",
        [SB_READ_AS_SYMBOL] = "one symbol, not a list or a word",
        [SB_READ_AS_PAIRS] = "a list of transitions",
        [SB_READ_AS_OUTPUT] = "one transition, whose output holds a `/`",
    };
    if (sketch->remarked >> reading & 1)
        return;
    sketch->remarked |= 1U << reading;
    sb_source_note(sketch->loaded, "read labels such as `%.60s` (line %u) as %s", label, line,
                   meanings[reading]);
}

void sb_sketch_add_exact(sb_sketch *sketch, sb_arc arc, const char *symbol) {
    arc.symbol = *symbol ? sb_names_add(&sketch->diagram.inputs, symbol) : SB_NONE;
    sb_vec_push(&sketch->diagram.arcs, arc);
}

bool sb_spells_empty(const char *symbol) {
    return sb_is_among(symbol, (const char *[]){"ε", "ϵ", "ɛ", "𝜀", "λ", "Λ", "epsilon", "eps",
                                                "lambda", "<eps>", "<epsilon>", "\\epsilon",
                                                "\\varepsilon", "\\lambda", "$\\epsilon$",
                                                "$\\varepsilon$", "$\\lambda$", NULL});
}

void sb_sketch_add(sb_sketch *sketch, sb_arc arc, const char *symbol) {
    bool empty = sb_spells_empty(symbol);
    if (empty)
        sb_sketch_remark(sketch, SB_READ_AS_EMPTY, symbol, arc.line);
    sb_sketch_add_exact(sketch, arc, empty ? "" : symbol);
}

void sb_sketch_add_all(sb_sketch *sketch, sb_arc arc, const sb_names *symbols) {
    for (uint32_t id = 0; id < symbols->count; id++)
        sb_sketch_add(sketch, arc, sb_names_at(symbols, id));
}

static const char *past_blanks(const char *at) {
    return at + strspn(at, " \t\n");
}

size_t sb_label_list(const char *label, char separator, sb_names *symbols) {
    size_t count = 0;
    for (const char *at = label; *at;) {
        size_t size = sb_character_size(at);
        sb_names_add_bytes(symbols, at, size);
        count++;
        const char *next = past_blanks(at + size);
        if (!*next)
            return count > 1 ? count : 0;
        if (separator == ' ' ? next == at + size : *next != separator)
            return 0;
        at = past_blanks(next + (separator != ' '));
    }
    return 0;
}

/* Bare, `+-*` is no range. In brackets, JFLAP takes any two characters as the ends of one. */
static bool is_range(ucs4_t first, ucs4_t last, bool bracketed) {
    if (bracketed)
        return first <= last && last - first < WIDEST_RANGE;
    int a = (int)first, b = (int)last;
    return a < b && isascii(b) &&
           ((isdigit(a) && isdigit(b)) || (islower(a) && islower(b)) || (isupper(a) && isupper(b)));
}

static ucs4_t character_at(const char *at) {
    ucs4_t character = 0;
    u8_strmbtouc(&character, (const uint8_t *)at);
    return character;
}

static void add_characters(ucs4_t first, ucs4_t last, sb_names *symbols) {
    for (ucs4_t character = first; character <= last; character++) {
        uint8_t bytes[6];
        int size = u8_uctomb(bytes, character, sizeof bytes);
        if (size > 0)
            sb_names_add_bytes(symbols, bytes, (size_t)size);
    }
}

bool sb_label_ranges(const char *label, sb_names *symbols) {
    const char *end = label + strlen(label);
    bool bracketed = *label == '[' && end[-1] == ']', ranged = false;
    end -= bracketed;
    const char *at = label + bracketed;
    for (at = strncmp(at, " -", 2) ? past_blanks(at) : at; at < end;) {
        const char *dash = past_blanks(at + sb_character_size(at));
        const char *last = past_blanks(dash + (*dash == '-' ? 1 : strspn(dash, ".")));
        bool range = (*dash == '-' || !strncmp(dash, "..", 2)) && last < end &&
                     is_range(character_at(at), character_at(last), bracketed);
        last = range ? last : at;
        add_characters(character_at(at), character_at(last), symbols);
        ranged |= range;
        at = past_blanks(last + sb_character_size(last));
        if (*at == ',')
            at = past_blanks(at + 1);
        else if (at < end && !bracketed)
            return false;
    }
    bool negated = !strncmp(label, "[^", 2) && label[2] != '-';
    return ranged && !negated;
}

size_t sb_label_symbol_size(const char *at, const sb_names *declared) {
    size_t size = strnlen(at, declared->longest), least = sb_character_size(at);
    while (size > least && sb_names_find_bytes(declared, at, size) == SB_NONE)
        size--;
    return SB_MAX(size, least);
}

const char *sb_label_past_brackets(const char *open) {
    int depth = 0;
    for (const char *at = open; (at = strpbrk(at, "([{}])")); at++)
        if (!(depth += strchr("([{", *at) ? 1 : -1))
            return at + 1;
    return NULL;
}

const char *sb_label_find(const char *label, const char *sign) {
    const char *found = strstr(label, sign);
    for (const char *at = label; found && at < found && *sign != '\n';) {
        at = strchr("([{", *at) ? sb_label_past_brackets(at) : at + 1;
        if (!at)
            break;
        if (at > found)
            found = strstr(at, sign);
    }
    return found;
}

void sb_label_split(const char *label, const char *separator, sb_names *pieces) {
    for (const char *at = label; at;) {
        const char *end = sb_label_find(at, separator);
        char *copy = end ? sb_format("%.*s", (int)(end - at), at) : sb_strdup(at);
        if (*sb_trim(copy))
            sb_names_add(pieces, sb_trim(copy));
        free(copy);
        at = end ? end + strlen(separator) : NULL;
    }
}
