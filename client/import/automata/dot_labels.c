/* From the inputs on a drawing's edges to symbols. A label is read as a symbol or a list only where
 * nothing else can be meant; any other is refused, with the option that settles it.
 *
 * `a,b`, `open | close` and several lines are lists. So are `5c, 10c`, `a b` and `a+b`, if each
 * piece is also a label by itself. With `--labels symbols` every input is one symbol as it stands,
 * and with `lists` whatever may be a list is one. */
#include "client/import/automata/dot_graph.h"

#include <ctype.h>

typedef struct {
    const sb_dot_graph *graph;
    const sb_names *texts;
    sb_sketch *sketch;
    regex_t *notations;
    bool tuples; /* some label is like `0,0`, so commas make no lists */
    bool bits;
} reader;

static sb_status refuse(const char *text, const char *reading, uint32_t line, sb_error *error) {
    char *shown = sb_format("%.200s", text);
    for (char *at = shown; (at = strchr(at, '\n'));)
        *at = ' ';
    sb_status status =
        sb_fail_at(error, line,
                   "the label `%s` could be one symbol, or %s. For the first, give --labels "
                   "symbols (or put `labels=symbols;` in the graph); for the second, %s",
                   shown, reading ? reading : "a list of several",
                   reading ? "write out the symbols that it stands for"
                           : "give --labels lists (or put `labels=lists;`)");
    free(shown);
    return status;
}

static bool has_repeat(const char *text) {
    sb_names symbols = {0};
    bool repeat = strchr(text, ',') && sb_label_list(text, ',', &symbols) > symbols.count;
    sb_names_free(&symbols);
    return repeat;
}

static bool is_character_list(const char *text, char separator) {
    sb_names symbols = {0};
    bool list = sb_label_list(text, separator, &symbols);
    sb_names_free(&symbols);
    return list;
}

/* As `<=` or `||`, among the tokens of a language. */
static bool is_operator(const char *text) {
    while (ispunct((unsigned char)*text) && !strchr(",'[", *text))
        text++;
    return !*text;
}

/* As `|open(door)|`, where the bars are quotes: a list neither starts nor ends with its separator.
 */
static bool is_between_bars(const char *text) {
    return *text == '|' && strchr(text + 1, '|') == text + strlen(text) - 1;
}

/* The loosest in the text, or NULL. Protocols have symbols such as `SYN+ACK` and `Client Hello`. */
static const char *find_separator(const reader *dot, const char *text, bool suspect) {
    static const char *const separators[] = {"\n", " | ", ",", "|", ";", " or "};
    for (size_t i = 0; i < SB_COUNT(separators); i++)
        if (sb_label_find(text, separators[i]) && !(dot->tuples && *separators[i] == ','))
            return separators[i];
    if (sb_kind_is_acceptor(dot->sketch->diagram.kind) && is_character_list(text, '+'))
        return "+";
    return !suspect && is_character_list(text, ' ') ? " " : NULL;
}

/* Whether each piece is a whole label somewhere else, or with `characters` a single character. */
static bool are_symbols(const reader *dot, const sb_names *pieces, bool characters) {
    for (uint32_t id = 0; id < pieces->count; id++) {
        const char *piece = sb_names_at(pieces, id);
        if (!(characters && sb_is_one_character(piece)) && !sb_spells_empty(piece) &&
            sb_names_find(dot->texts, piece) == SB_NONE)
            return false;
    }
    return pieces->count > 1;
}

/* Fills in the pieces if the text may be a list, and gives whether it certainly is. Blanks make
 * no list of a `suspect` text, such as `a & b`. */
static bool split_list(const reader *dot, const char *text, bool suspect, sb_names *pieces) {
    for (const char *sign = dot->tuples ? "|" : ",|"; *sign; sign++)
        if (is_character_list(text, *sign))
            return sb_label_list(text, *sign, pieces);
    if (strstr(text, "||") && !strchr(text, '\n'))
        return false;
    int size = (int)strlen(text), braced = *text == '{' && text[size - 1] == '}';
    char *inner = sb_format("%.*s", size - 2 * braced, text + braced);
    const char *separator = find_separator(dot, inner, suspect);
    if (separator)
        sb_label_split(inner, separator, pieces);
    free(inner);
    return pieces->count && (*separator == '\n' || !strcmp(separator, " | ") ||
                             dot->graph->labels & SB_LABELS_LISTS ||
                             are_symbols(dot, pieces, !braced && *separator == ','));
}

/* As `ab`, beside the labels that it is made of. */
static bool looks_compound(const reader *dot, const char *text) {
    size_t parts = 0;
    for (const char *at = text; *at; at += sb_character_size(at)) {
        bool known = sb_names_find_bytes(dot->texts, at, sb_character_size(at)) != SB_NONE;
        if (!known && !ispunct((unsigned char)*at))
            return false;
        parts += known;
    }
    return parts > 1 && text[strspn(text, "0123456789")];
}

/* Leaves `pieces` empty if the text is one symbol. */
static sb_status read_text(reader *dot, const char *text, uint32_t line, sb_names *pieces,
                           sb_error *error) {
    if (sb_is_one_character(text) || sb_spells_empty(text) || is_between_bars(text) ||
        (is_operator(text) && !is_character_list(text, '|')))
        return SB_OK;
    const char *other = sb_dot_other_reading(dot->notations, text);
    if (split_list(dot, text, other != NULL, pieces))
        return SB_OK;
    if (!other && !sb_kind_labels_transitions(dot->sketch->diagram.kind) &&
        sb_label_find(text + 1, "/"))
        other = "an input with an output, which other labels lack";
    if (other || pieces->count)
        return refuse(text, other, line, error);
    if (looks_compound(dot, text))
        sb_sketch_remark(dot->sketch, SB_READ_AS_SYMBOL, text, line);
    return SB_OK;
}

/* A list may have several lines, and each line may be a list. */
static sb_status find_symbols(reader *dot, const char *text, uint32_t line, sb_names *symbols,
                              sb_error *error) {
    sb_names pending = {0};
    sb_names_add(&pending, text);
    sb_status status = SB_OK;
    for (uint32_t id = 0; id < pending.count && status == SB_OK; id++) {
        sb_names pieces = {0};
        status = read_text(dot, sb_names_at(&pending, id), line, &pieces, error);
        if (pieces.count)
            sb_sketch_remark(dot->sketch, SB_READ_AS_LIST, text, line);
        else
            sb_names_add(symbols, sb_names_at(&pending, id));
        for (uint32_t i = 0; i < pieces.count; i++)
            sb_names_add(&pending, sb_names_at(&pieces, i));
        sb_names_free(&pieces);
    }
    sb_names_free(&pending);
    return status;
}

/* `symbols` are those of the entry's text, if an earlier entry had the same. */
static sb_status add_entry(reader *dot, const sb_dot_entry *entry, sb_names *symbols,
                           sb_error *error) {
    const char *text = sb_names_at(dot->texts, entry->inputs);
    if (entry->exact) {
        sb_sketch_add_exact(dot->sketch, entry->arc, text);
        return SB_OK;
    }
    if (!*text)
        return sb_fail_at(error, entry->arc.line, "a label here has an empty input");
    if (dot->graph->labels & SB_LABELS_SYMBOLS) {
        sb_sketch_add(dot->sketch, entry->arc, text);
        return SB_OK;
    }
    const char *wildcard = sb_dot_wildcard_reading(text, entry, dot->bits);
    if (wildcard)
        return refuse(text, wildcard, entry->arc.line, error);
    if (!symbols->count)
        SB_TRY(find_symbols(dot, text, entry->arc.line, symbols, error));
    sb_sketch_add_all(dot->sketch, entry->arc, symbols);
    return SB_OK;
}

sb_status sb_dot_add_arcs(const sb_dot_graph *graph, const sb_dot_entries *found, sb_sketch *sketch,
                          sb_error *error) {
    const sb_names *texts = &found->texts;
    reader dot = {graph, texts, sketch, sb_dot_notations(), .bits = sb_dot_are_bits(texts)};
    for (uint32_t id = 0; id < texts->count && !(graph->labels & SB_LABELS_LISTS); id++)
        dot.tuples |= has_repeat(sb_names_at(texts, id));
    sb_names *symbols = sb_alloc(texts->count, sizeof *symbols);
    sb_status status = SB_OK;
    for (size_t i = 0; i < found->entries.count && status == SB_OK; i++)
        status = add_entry(&dot, &found->entries.items[i], &symbols[found->entries.items[i].inputs],
                           error);
    for (uint32_t id = 0; id < texts->count; id++)
        sb_names_free(&symbols[id]);
    free(symbols);
    return status;
}
