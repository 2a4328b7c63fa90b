/* Propositional formulas, by Dijkstra's shunting yard.
 *
 * `ab` is one variable, and a name with other signs in it goes in double quotes. */
#include "client/import/circuits/circuits.h"

#include <ctype.h>
#include <unictype.h>
#include <unistr.h>

/* Operators come first, from the loosest to the tightest. */
typedef enum {
    OPEN,
    IFF,
    IMPLIES,
    OR,
    XOR,
    AND,
    NOT,
    CLOSE,
    PRIME,
    ZERO,
    ONE,
    NAME,
    QUOTED,
    END,
    UNKNOWN
} token;

/* A spelling comes before any that it starts with. */
static const struct {
    const char *text;
    token kind;
} spellings[] = {
    {"(", OPEN},    {")", CLOSE},   {"<->", IFF},         {"<=>", IFF},    {"==", IFF},
    {"↔", IFF},     {"⇔", IFF},     {"iff", IFF},         {"->", IMPLIES}, {"=>", IMPLIES},
    {"→", IMPLIES}, {"⇒", IMPLIES}, {"implies", IMPLIES}, {"||", OR},      {"|", OR},
    {"+", OR},      {"∨", OR},      {"or", OR},           {"^", XOR},      {"⊕", XOR},
    {"xor", XOR},   {"&&", AND},    {"&", AND},           {"*", AND},      {"∧", AND},
    {"·", AND},     {"and", AND},   {"!", NOT},           {"~", NOT},      {"¬", NOT},
    {"not", NOT},   {"'", PRIME},   {"0", ZERO},          {"false", ZERO}, {"⊥", ZERO},
    {"1", ONE},     {"true", ONE},  {"⊤", ONE},
};

typedef struct {
    token kind;
    const char *at;
    size_t size;
} lexeme;

typedef struct {
    sb_netlist *netlist;
    const char *text;
    sb_ids values;
    SB_VEC(lexeme) pending;
} parser;

static size_t name_size(const char *at) {
    const uint8_t *bytes = (const uint8_t *)at;
    size_t size = 0;
    for (ucs4_t character; bytes[size];) {
        int step = u8_strmbtouc(&character, bytes + size);
        bool subscript = step > 0 && size && uc_is_general_category(character, UC_OTHER_NUMBER);
        if (step < 0 || !(uc_is_alnum(character) || character == '_' || subscript ||
                          (size && strchr("[].", at[size]))))
            break;
        size += (size_t)step;
    }
    return size;
}

static lexeme scan(const char *at) {
    while (isspace((unsigned char)*at))
        at++;
    const char *closing = *at == '"' && at[1] ? strchr(at + 2, '"') : NULL;
    if (closing)
        return (lexeme){QUOTED, at, (size_t)(closing + 1 - at)};
    size_t word = name_size(at);
    for (size_t i = 0; i < SB_COUNT(spellings); i++) {
        size_t size = strlen(spellings[i].text);
        if (!strncasecmp(at, spellings[i].text, size) && (!word || word == size))
            return (lexeme){spellings[i].kind, at, size};
    }
    if (word)
        return (lexeme){isdigit((unsigned char)*at) ? UNKNOWN : NAME, at, word};
    return (lexeme){*at ? UNKNOWN : END, at, sb_character_size(at)};
}

static sb_status refuse(const parser *formula, lexeme found, const char *due, sb_error *error) {
    if (found.kind == END)
        return sb_fail(error, SB_INVALID, "it ends where %s is due", due);
    return sb_fail(error, SB_INVALID, "column %zu: `%.*s` stands where %s is due",
                   sb_text_column(formula->text, found.at), (int)found.size, found.at, due);
}

/* A chain such as a & b & c becomes one gate, which is built in the best order. */
static void apply(parser *formula) {
    sb_netlist *netlist = formula->netlist;
    token kind = sb_vec_pop(&formula->pending).kind;
    size_t count = kind == NOT ? 1 : 2;
    for (; kind >= OR && kind <= AND && formula->pending.count &&
           sb_vec_last(&formula->pending).kind == kind;
         count++)
        formula->pending.count--;
    formula->values.count -= count - 1;
    sb_literal *operands = &sb_vec_last(&formula->values);
    if (kind == NOT || kind == IMPLIES || kind == IFF)
        *operands = sb_not(*operands);
    if (kind == AND)
        *operands = sb_netlist_and(netlist, operands, count);
    else if (kind == OR || kind == IMPLIES)
        *operands = sb_netlist_or(netlist, operands, count);
    else if (kind != NOT)
        *operands = sb_netlist_xor(netlist, operands, count);
}

/* Equal operators wait, and so group to the right: only `->` can tell. */
static void apply_tighter(parser *formula, token than) {
    while (formula->pending.count && sb_vec_last(&formula->pending).kind > than)
        apply(formula);
}

static sb_literal value_of(parser *formula, lexeme found) {
    if (found.kind < NAME)
        return found.kind == ONE ? SB_TRUE : SB_FALSE;
    int quote = found.kind == QUOTED;
    char *name = sb_format("%.*s", (int)found.size - 2 * quote, found.at + quote);
    sb_literal variable = sb_netlist_signal(formula->netlist, name, 1);
    free(name);
    return variable;
}

static sb_status take_operand(parser *formula, lexeme found, bool *operand_due, sb_error *error) {
    if (found.kind == NAME && memchr(found.at, '.', found.size))
        return sb_fail(error, SB_INVALID,
                       "column %zu: the `.` in `%.*s` could mean and; write `&` for that, or put "
                       "the name in double quotes",
                       sb_text_column(formula->text, found.at), (int)found.size, found.at);
    *operand_due = found.kind == OPEN || found.kind == NOT;
    if (*operand_due)
        sb_vec_push(&formula->pending, found);
    else if (found.kind >= ZERO && found.kind <= QUOTED)
        sb_vec_push(&formula->values, value_of(formula, found));
    else
        return refuse(formula, found, "a variable, `!` or `(`", error);
    return SB_OK;
}

static sb_status take_operator(parser *formula, lexeme found, bool *operand_due, sb_error *error) {
    *operand_due = found.kind >= IFF && found.kind <= AND;
    if (*operand_due) {
        apply_tighter(formula, found.kind);
        sb_vec_push(&formula->pending, found);
    } else if (found.kind == PRIME) {
        sb_vec_last(&formula->values) = sb_not(sb_vec_last(&formula->values));
    } else if (found.kind == CLOSE || found.kind == END) {
        apply_tighter(formula, OPEN);
        if ((formula->pending.count > 0) != (found.kind == CLOSE))
            return refuse(formula, found, found.kind == END ? "`)`" : "an operator", error);
        formula->pending.count -= found.kind == CLOSE;
    } else {
        return refuse(formula, found, "an operator (& | ^ -> <->)", error);
    }
    return SB_OK;
}

static sb_status parse(parser *formula, sb_error *error) {
    bool operand_due = true;
    for (lexeme found = {UNKNOWN, formula->text, 0}; found.kind != END;) {
        found = scan(found.at + found.size);
        SB_TRY((operand_due ? take_operand : take_operator)(formula, found, &operand_due, error));
    }
    sb_netlist_add_output(formula->netlist, NULL, sb_vec_last(&formula->values));
    return SB_OK;
}

/* Books write a sum of products as `AB + CD`. */
static void note_products(const parser *formula, sb_source *loaded) {
    lexeme product = {END};
    for (lexeme found = scan(formula->text); found.kind != END;
         found = scan(found.at + found.size)) {
        if (found.kind == AND)
            return;
        if (found.kind == NAME && found.size > 1 && isalpha((unsigned char)found.at[1]))
            product = found;
    }
    if (product.kind == NAME && strchr(formula->text, '+'))
        sb_source_note(loaded, "read `%.*s` as one variable; for a product, write `&`",
                       (int)product.size, product.at);
}

static int naturally(const void *a, const void *b) {
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

/* By name, x2 before x10, so that rewriting a formula leaves its order as it is. */
static sb_status declare_variables(sb_netlist *netlist, sb_error *error) {
    uint32_t count = netlist->signals.count;
    const char **names = sb_alloc(count, sizeof *names);
    for (uint32_t id = 0; id < count; id++)
        names[id] = sb_names_at(&netlist->signals, id);
    qsort(names, count, sizeof *names, naturally);
    sb_status status = SB_OK;
    for (uint32_t i = 0; i < count && status == SB_OK; i++)
        status = sb_netlist_declare(netlist, &netlist->inputs, names[i], 1, error);
    free(names);
    return status;
}

sb_status sb_read_formula(const sb_input *input, sb_netlist *netlist, sb_source *loaded,
                          sb_error *error) {
    parser formula = {netlist, input->text};
    sb_status status = parse(&formula, error);
    if (status == SB_OK)
        note_products(&formula, loaded);
    sb_vec_free(&formula.values);
    sb_vec_free(&formula.pending);
    netlist->undeclared = true;
    if (status == SB_OK && !netlist->signals.count && !input->options->order)
        return sb_fail(error, SB_INVALID, "it has no variable; name at least one with --order");
    return status == SB_OK ? declare_variables(netlist, error) : status;
}
