/* Reads the labels of a drawing's arrows as symbols. */
#include "client/import/automata/label.h"

#include <ctype.h>

void sb_sketch_remark(sb_sketch *sketch, sb_reading reading, const char *label, uint32_t line) {
    static const char *const meanings[] = {
        [SB_READ_AS_LIST] = "a list of symbols",
        [SB_READ_AS_EMPTY] = "the empty word",
        [SB_READ_AS_WORD] = "a word, one symbol a character, as JFLAP does",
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
    return sb_is_among(symbol,
                       (const char *[]){"ε", "ϵ", "ɛ", "𝜀", "λ", "Λ", "epsilon", "eps", "lambda",
                                        "\\epsilon", "\\varepsilon", "\\lambda", "$\\epsilon$",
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

static bool is_range(unsigned char first, unsigned char last) {
    return first < last && ((isdigit(first) && isdigit(last)) ||
                            (islower(first) && islower(last)) || (isupper(first) && isupper(last)));
}

bool sb_label_ranges(const char *label, sb_names *symbols) {
    const char *end = label + strlen(label);
    bool bracketed = *label == '[' && end[-1] == ']', ranged = false;
    end -= bracketed;
    for (const char *at = past_blanks(label + bracketed); at < end;) {
        const char *dash = past_blanks(at + 1);
        const char *last = past_blanks(dash + (*dash == '-' ? 1 : strspn(dash, ".")));
        bool range = (*dash == '-' || !strncmp(dash, "..", 2)) && is_range(*at, *last);
        last = range ? last : at;
        if (!isascii(*at))
            return false;
        for (unsigned char symbol = *at; symbol <= (unsigned char)*last; symbol++)
            sb_names_add_bytes(symbols, &symbol, 1);
        ranged |= range;
        at = past_blanks(last + 1);
        if (*at == ',')
            at = past_blanks(at + 1);
        else if (at < end && !bracketed)
            return false;
    }
    return ranged;
}

size_t sb_label_split(const char *label, const char *separator, sb_names *pieces) {
    char *copy = sb_strdup(label), *piece = copy;
    size_t count = 1, size = strlen(separator);
    int depth = 0;
    for (char *at = copy; *at; at++) {
        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
        if ((depth > 0 && *separator != '\n') || strncmp(at, separator, size) != 0)
            continue;
        *at = '\0';
        sb_names_add(pieces, sb_trim(piece));
        at += size - 1;
        piece = at + 1;
        count++;
    }
    sb_names_add(pieces, sb_trim(piece));
    free(copy);
    return count;
}
