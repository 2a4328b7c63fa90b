/* Tells a plain symbol from a label that may stand for many: a guard, a range or a cube. */
#include "client/import/automata/dot_graph.h"

#include <ctype.h>

#define CUBE "a cube, with don't-cares for some bits"
#define RANGE "a range or a class of characters"
#define CATCH_ALL "a catch-all for other symbols"

/* An end of a range. */
#define END "(.|'.+'|\".\"|[0-9]+|(\\\\[ux]|0x)[[:xdigit:]]+|[^ -~]+)"

static const struct {
    const char *pattern, *reading;
} notations[] = {
    {"^[01][01-]*-[01-]*$|^-[01]*-[01-]*$", CUBE},
    {"^<[[:alpha:]]+>(:|$)|:<eps>", "a special sign, such as the empty word"},
    {"[&<>=]|[^[]\\^|\\|\\||^\\(.*\\||∧|∨|¬|≤|≥|≠|(^|[ (,|])(!|~|not )| and | \\[",
     "a guard, which is a condition on the input"},
    {"\\.\\.|…|^\\[|^Σ|^\\\\[dwsDWS]$|^([[:alnum:]]-[[:alnum:]]_?)+$|(^|[ ,])" END " ?(-|–) ?" END
     "($|[ ,])",
     RANGE},
    {"\\*", "a regular expression or a wildcard"},
};

/* The arguments in `send(x=1)` or `a[0]` are part of a name, whatever they hold. */
static char *without_arguments(const char *text) {
    sb_text bare = {0};
    for (const char *at = text; *at;) {
        bool opens =
            at > text && strchr("([{", *at) && (isalnum((unsigned char)at[-1]) || at[-1] == '_');
        const char *past = opens ? sb_label_past_brackets(at) : NULL;
        sb_vec_push(&bare, past ? '_' : *at);
        at = past ? past : at + 1;
    }
    sb_text_string(&bare);
    return bare.items;
}

static bool is_name(const char *text) {
    while (isalnum((unsigned char)*text) || *text == '_')
        text++;
    return !*text;
}

regex_t *sb_dot_notations(void) {
    regex_t *compiled = sb_alloc(SB_COUNT(notations), sizeof *compiled);
    for (size_t i = 0; i < SB_COUNT(notations); i++)
        if (regcomp(&compiled[i], notations[i].pattern, REG_EXTENDED | REG_NOSUB) != 0)
            abort();
    return compiled;
}

const char *sb_dot_other_reading(const regex_t *compiled, const char *text) {
    char *bare = without_arguments(text);
    const char *reading = NULL;
    for (size_t i = 0; i < SB_COUNT(notations) && !reading && !is_name(bare); i++)
        if (regexec(&compiled[i], bare, 0, NULL, 0) == 0)
            reading = notations[i].reading;
    free(bare);
    return reading;
}

bool sb_dot_are_bits(const sb_names *texts) {
    bool some_bit = false;
    for (uint32_t id = 0; id < texts->count; id++) {
        const char *text = sb_names_at(texts, id);
        if (text[strspn(text, "01xX*?-, ")] || strlen(text) != texts->longest)
            return false;
        some_bit |= isdigit((unsigned char)*text) || !strpbrk(text, "01"); /* unlike x0 and x1 */
    }
    return some_bit;
}

/* MONA writes a line for each variable, and a column for each cube. */
static bool is_column_of_bits(const char *text) {
    return strchr(text, '\n') && strchr(text, 'X') && !text[strspn(text, "01X, \n")];
}

/* Beside other edges, a lone `-` or `true` is a symbol like them. */
const char *sb_dot_wildcard_reading(const char *text, const sb_dot_entry *entry, bool bits) {
    bool wide = text[1] && strpbrk(text, "xX*?-"), lone = entry->alone && strchr("X*?-", *text);
    if ((bits && (wide || lone)) || is_column_of_bits(text))
        return CUBE;
    if (!strcmp(text, "Σ") || sb_is_among(text, (const char *[]){"other", "otherwise", NULL}))
        return CATCH_ALL;
    bool trap = entry->alone && entry->arc.from == entry->arc.to;
    return trap && sb_is_among(text, (const char *[]){"*", "true", "any", "else", NULL}) ? CATCH_ALL
                                                                                         : NULL;
}
