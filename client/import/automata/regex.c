/* Regular expressions, by Thompson's construction with a stack of open groups. */
#include "client/import/automata/automata.h"
#include "client/import/automata/label.h"

#include <ctype.h>
#include <unistr.h>

/* Limit (files): states and arcs of an expression, with counts such as `{100}` written out. */
#define SB_MAX_REGEX_SIZE 8000000U

#define UNBOUNDED UINT64_MAX

/* While it is the newest, a fragment has all states and arcs from its first ones on, so it can be
 * copied. No arc enters its start or leaves its end. */
typedef struct {
    uint32_t start, end;
    uint32_t first_state;
    size_t first_arc;
} fragment;

typedef struct {
    fragment whole;
    uint32_t tail; /* the end of the alternative so far */
    const char *opened;
} group;

typedef struct {
    sb_diagram nfa;
    const char *text, *at;
    const sb_names *long_symbols;
    SB_VEC(group) groups;
    sb_bytes chosen; /* a flag a symbol: those of the class being read */
    bool has_wildcard, has_infix_plus, has_union;
} parser;

#define refuse(regex, where, error, ...)                                                           \
    (sb_error_set(error, __VA_ARGS__),                                                             \
     sb_error_locate(error, "column %zu", sb_text_column((regex)->text, where)), SB_INVALID)

static bool accept(parser *regex, const char *spelling) {
    bool found = sb_starts_with(regex->at, spelling);
    regex->at += found ? strlen(spelling) : 0;
    return found;
}

static bool is_next(const parser *regex, const char *const *spellings) {
    while (*spellings && !sb_starts_with(regex->at, *spellings))
        spellings++;
    return *spellings != NULL;
}

static void skip_blanks(parser *regex) {
    while (isspace((unsigned char)*regex->at))
        regex->at++;
}

static void join(parser *regex, uint32_t from, uint32_t to) {
    sb_vec_push(&regex->nfa.arcs, (sb_arc){from, to, SB_NONE});
}

static fragment open_fragment(parser *regex) {
    uint32_t start = sb_diagram_add_state(&regex->nfa);
    return (fragment){start, sb_diagram_add_state(&regex->nfa), start, regex->nfa.arcs.count};
}

static void open_group(parser *regex) {
    fragment whole = open_fragment(regex);
    sb_vec_push(&regex->groups, (group){whole, whole.start, regex->at});
}

static void close_alternative(parser *regex) {
    group *open = &sb_vec_last(&regex->groups);
    join(regex, open->tail, open->whole.end);
    open->tail = open->whole.start;
}

static void choose(parser *regex, ucs4_t first, ucs4_t last) {
    for (ucs4_t character = first; character <= last; character++) {
        uint8_t bytes[6];
        int size = u8_uctomb(bytes, character, sizeof bytes);
        if (size < 0)
            continue;
        uint32_t symbol = sb_names_add_bytes(&regex->nfa.inputs, bytes, (size_t)size);
        sb_vec_resize(&regex->chosen, regex->nfa.inputs.count);
        regex->chosen.items[symbol] = true;
    }
}

static sb_status take_character(parser *regex, ucs4_t *character, sb_error *error) {
    const char *at = regex->at;
    if (accept(regex, "\\") && isalnum((unsigned char)*regex->at))
        return refuse(regex, at, error, "`%.2s` is not known; list the symbols, as in [a-z]", at);
    int size = u8_strmbtouc(character, (const uint8_t *)regex->at);
    if (size <= 0)
        return refuse(regex, at, error, "%s", size ? "this is not UTF-8" : "it ends too soon");
    regex->at += size;
    return SB_OK;
}

/* A character, `\d`, or in a class a range. */
static sb_status choose_next(parser *regex, bool in_class, sb_error *error) {
    const char *at = regex->at;
    ucs4_t first = '0', last = '9';
    if (!accept(regex, "\\d")) {
        SB_TRY(take_character(regex, &first, error));
        last = first;
        if (in_class && strncmp(regex->at, "-]", 2) != 0 && accept(regex, "-"))
            SB_TRY(take_character(regex, &last, error));
    }
    if (last < first || last - first > UINT16_MAX)
        return refuse(regex, at, error, "the range runs backwards, or has too many symbols");
    choose(regex, first, last);
    return SB_OK;
}

static sb_status choose_class(parser *regex, sb_error *error) {
    const char *opened = regex->at - 1;
    do {
        if (!*regex->at)
            return refuse(regex, opened, error, "this `[` is not closed");
        if (accept(regex, "[:"))
            return refuse(regex, opened, error,
                          "named classes are not known; write [a-z] or the like");
        SB_TRY(choose_next(regex, true, error));
    } while (!accept(regex, "]"));
    return SB_OK;
}

/* A literal, a class or a dot. */
static sb_status read_symbols(parser *regex, fragment atom, sb_error *error) {
    bool negated = accept(regex, ".") || accept(regex, "Σ");
    if (!negated && accept(regex, "[")) {
        negated = accept(regex, "^");
        SB_TRY(choose_class(regex, error));
    } else if (!negated) {
        SB_TRY(choose_next(regex, false, error));
    }
    regex->has_wildcard |= negated;
    for (uint32_t symbol = 0; symbol < regex->chosen.count; symbol++) {
        if (regex->chosen.items[symbol] != negated)
            sb_vec_push(&regex->nfa.arcs, (sb_arc){atom.start, atom.end, symbol});
        regex->chosen.items[symbol] = false;
    }
    return SB_OK;
}

static sb_status read_atom(parser *regex, fragment *atom, sb_error *error) {
    const char *at = regex->at;
    size_t size = sb_label_symbol_size(at, regex->long_symbols);
    if (size > sb_character_size(at)) {
        *atom = open_fragment(regex);
        uint32_t symbol = sb_names_add_bytes(&regex->nfa.inputs, at, size);
        sb_vec_push(&regex->nfa.arcs, (sb_arc){atom->start, atom->end, symbol});
        regex->at += size;
        return SB_OK;
    }
    if (accept(regex, ")")) {
        if (regex->groups.count == 1)
            return refuse(regex, at, error, "this `)` closes nothing");
        close_alternative(regex);
        *atom = sb_vec_pop(&regex->groups).whole;
        return SB_OK;
    }
    if (strchr("*+?{", *at))
        return refuse(regex, at, error, "`%c` has nothing to repeat; the symbol is `\\%c`", *at,
                      *at);
    if (strchr("^$]}", *at))
        return refuse(regex, at, error, "`%c` has no meaning here; the symbol is `\\%c`", *at, *at);
    if (is_next(regex,
                (const char *[]){"∩", "¬", "∖", "⁺", "∗", "⁎", "⋆", "²", "³", "ⁿ", "Ø", NULL}))
        return refuse(regex, at, error,
                      "`%.*s` is not known; write with | * + ? {n} and ∅, or for the symbol put "
                      "`\\` before it",
                      (int)sb_character_size(at), at);
    *atom = open_fragment(regex);
    if (accept(regex, "ε") || accept(regex, "ϵ") || accept(regex, "λ") || accept(regex, "Λ"))
        join(regex, atom->start, atom->end);
    else if (!accept(regex, "∅"))
        return read_symbols(regex, *atom, error);
    return SB_OK;
}

static sb_status check_size(const parser *regex, uint64_t extra, sb_error *error) {
    if (regex->nfa.accepting.count + regex->nfa.arcs.count + extra <= SB_MAX_REGEX_SIZE)
        return SB_OK;
    return sb_fail(error, SB_LIMIT,
                   "written out, it is over the limit of %u states and arcs; try smaller counts",
                   SB_MAX_REGEX_SIZE);
}

static void copy_arcs(parser *regex, size_t first, size_t count, uint32_t shift) {
    for (size_t i = first; i < first + count; i++) {
        sb_arc arc = regex->nfa.arcs.items[i];
        sb_vec_push(&regex->nfa.arcs, (sb_arc){arc.from + shift, arc.to + shift, arc.symbol});
    }
}

/* Chains copies of the atom, of which the last loops if there is no bound. */
static sb_status repeat(parser *regex, fragment *atom, uint64_t least, uint64_t most,
                        sb_error *error) {
    sb_diagram *nfa = &regex->nfa;
    uint32_t states = (uint32_t)nfa->accepting.count - atom->first_state;
    size_t arcs = nfa->arcs.count - atom->first_arc;
    uint64_t copies = SB_MAX(1, most == UNBOUNDED ? least : most);
    SB_TRY(check_size(regex, (SB_MIN(copies, SB_MAX_REGEX_SIZE) - 1) * (states + arcs + 2), error));
    sb_vec_resize(&nfa->accepting, atom->first_state + copies * states);
    for (uint32_t copy = 1; copy < copies; copy++)
        copy_arcs(regex, atom->first_arc, arcs, copy * states);
    fragment chain = open_fragment(regex);
    uint32_t tail = chain.start;
    for (uint32_t copy = 0; copy < SB_MIN(copies, most); copy++) {
        if (copy >= least)
            join(regex, tail, chain.end);
        join(regex, tail, atom->start + copy * states);
        tail = atom->end + copy * states;
    }
    if (most == UNBOUNDED)
        join(regex, tail, tail - atom->end + atom->start);
    join(regex, tail, chain.end);
    atom->start = chain.start;
    atom->end = chain.end;
    return SB_OK;
}

static uint64_t take_number(parser *regex, uint64_t absent) {
    skip_blanks(regex);
    if (!isdigit((unsigned char)*regex->at))
        return absent;
    char *end;
    uint64_t number = strtoull(regex->at, &end, 10);
    regex->at = end;
    skip_blanks(regex);
    return SB_MIN(number, UINT32_MAX);
}

static sb_status read_count(parser *regex, uint64_t *least, uint64_t *most, sb_error *error) {
    const char *opened = regex->at - 1;
    *least = take_number(regex, 0);
    *most = accept(regex, ",") ? take_number(regex, UNBOUNDED) : *least;
    if (regex->at == opened + 1 || !accept(regex, "}") || *most < *least)
        return refuse(regex, opened, error, "a count is {n}, {n,} or {n,m}, with n at most m");
    return SB_OK;
}

/* 0 if none is next. A typeset page has a star and a plus of its own. */
static char take_repeat(parser *regex) {
    skip_blanks(regex);
    if (*regex->at && strchr("*+?{", *regex->at))
        return *regex->at++;
    if (accept(regex, "∗"))
        return '*';
    if (accept(regex, "⁺"))
        return '+';
    return 0;
}

static sb_status read_repeats(parser *regex, fragment *atom, sb_error *error) {
    for (char sign; (sign = take_repeat(regex));) {
        uint64_t least = sign == '+', most = sign == '?' ? 1 : UNBOUNDED;
        if (sign == '{')
            SB_TRY(read_count(regex, &least, &most, error));
        skip_blanks(regex);
        if (least && *regex->at == '?')
            return refuse(regex, regex->at, error,
                          "this `?` could mean optional or lazy; use brackets, or leave it out");
        regex->has_infix_plus |= sign == '+' && !strchr(")|$", *regex->at);
        SB_TRY(repeat(regex, atom, least, most, error));
    }
    return SB_OK;
}

static sb_status read_step(parser *regex, sb_error *error) {
    if (accept(regex, "(?:") || accept(regex, "(")) {
        open_group(regex);
    } else if (accept(regex, "|") || accept(regex, "∪")) {
        regex->has_union = true;
        close_alternative(regex);
    } else if (!accept(regex, "·") && !accept(regex, "∘") && !accept(regex, "⋅")) {
        fragment atom = {0};
        SB_TRY(read_atom(regex, &atom, error));
        SB_TRY(read_repeats(regex, &atom, error));
        group *open = &sb_vec_last(&regex->groups);
        join(regex, open->tail, atom.start);
        open->tail = atom.end;
    }
    return check_size(regex, 0, error);
}

/* Whole words are matched, so anchors at the ends say nothing. */
static sb_status parse(parser *regex, sb_error *error) {
    regex->nfa.accepting.count = regex->nfa.arcs.count = regex->nfa.starts.count = 0;
    regex->at = regex->text;
    open_group(regex);
    accept(regex, "^");
    for (skip_blanks(regex); *regex->at && strcmp(regex->at, "$") != 0; skip_blanks(regex))
        SB_TRY(read_step(regex, error));
    if (regex->groups.count > 1)
        return refuse(regex, sb_vec_last(&regex->groups).opened - 1, error,
                      "this `(` is not closed");
    close_alternative(regex);
    fragment whole = sb_vec_pop(&regex->groups).whole;
    sb_vec_push(&regex->nfa.starts, whole.start);
    regex->nfa.accepting.items[whole.end] = true;
    return SB_OK;
}

static sb_status compile(parser *regex, sb_source *loaded, sb_error *error) {
    SB_TRY(parse(regex, error));
    if (regex->has_wildcard) {
        SB_TRY(parse(regex, error)); /* now that the alphabet is known */
        sb_source_note(loaded,
                       "`.`, `Σ` and `[^...]` range over the %u symbol%s that the expression names",
                       regex->nfa.inputs.count, sb_plural(regex->nfa.inputs.count));
    }
    if (regex->has_infix_plus && !regex->has_union)
        sb_source_note(loaded, "read `+` as one or more; for a union, write `|`");
    return sb_diagram_finish(&regex->nfa, loaded, error);
}

sb_status sb_read_regex_over(const char *text, const sb_names *long_symbols, sb_source *loaded,
                             sb_error *error) {
    parser regex = {.nfa.kind = SB_DFA, .text = text, .long_symbols = long_symbols};
    sb_status status = compile(&regex, loaded, error);
    sb_diagram_free(&regex.nfa);
    sb_vec_free(&regex.groups);
    sb_vec_free(&regex.chosen);
    return status;
}

sb_status sb_read_regex(const sb_input *input, sb_source *loaded, sb_error *error) {
    return sb_read_regex_over(input->text, &(sb_names){0}, loaded, error);
}
