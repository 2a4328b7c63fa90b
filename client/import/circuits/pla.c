/* Espresso's PLA format, with binary variables.
 *
 * Don't-cares are `-` in an output, and under `.type fr` whatever is not listed. They give 0, and
 * only `sibyl minimize` may change them. */
#include "client/import/circuits/circuits.h"
#include "client/import/circuits/lines.h"
#include "common/base/limits.h"

typedef struct {
    sb_netlist *netlist;
    sb_lines lines;
    const char *type; /* the sets listed: f is ON, r is OFF, d is don't care */
    uint64_t promised;
    uint32_t promised_line;

    sb_ports *naming; /* whose names may run on to the next line */
    size_t named;

    size_t column; /* in the cube being read */
    uint32_t cube_line;
    uint32_t spanning_line; /* of the first cube that takes several */
    sb_ids literals, cubes;
    sb_text marks; /* a row a cube, a column an output: 1, 0, - or ~ */
} parser;

static sb_status read_count(parser *pla, uint64_t most, uint64_t *count, sb_error *error) {
    char **words = pla->lines.words.items;
    if (pla->lines.words.count < 2 || !sb_parse_number(words[1], count))
        return sb_fail_at(error, pla->lines.number, "`%s` needs a number", words[0]);
    if (*count > most)
        return sb_fail(error, SB_LIMIT, "line %u: `%s %s` is over the limit of %u",
                       pla->lines.number, words[0], words[1], (unsigned)most);
    return SB_OK;
}

static sb_status declare(parser *pla, bool inputs, sb_error *error) {
    uint64_t count;
    SB_TRY(read_count(pla, SB_MAX_VARIABLES, &count, error));
    if ((inputs ? pla->netlist->inputs : pla->netlist->outputs).count)
        return sb_fail_at(error, pla->lines.number, "a second `%s`", pla->lines.words.items[0]);
    while (count--)
        if (inputs)
            sb_netlist_add_input(pla->netlist, NULL);
        else
            sb_netlist_add_output(pla->netlist, NULL, SB_FALSE);
    return SB_OK;
}

static sb_status add_names(parser *pla, size_t first, sb_error *error) {
    for (size_t i = first; i < pla->lines.words.count; i++) {
        if (pla->named == pla->naming->count)
            return sb_fail_at(error, pla->lines.number,
                              "more names than the %zu that `%s` declares", pla->named,
                              pla->naming == &pla->netlist->inputs ? ".i" : ".o");
        sb_netlist_name_port(pla->netlist, &pla->naming->items[pla->named++],
                             pla->lines.words.items[i]);
    }
    return SB_OK;
}

static sb_status set_type(parser *pla, sb_error *error) {
    pla->type = sb_vec_last(&pla->lines.words);
    if (!sb_is_among(pla->type, (const char *[]){"f", "r", "fd", "fr", "dr", "fdr", NULL}))
        return sb_fail_at(error, pla->lines.number, "`.type` is one of f, r, fd, fr, dr and fdr");
    return SB_OK;
}

static sb_status obey(parser *pla, const char *directive, sb_error *error) {
    pla->naming = NULL;
    if (!strcmp(directive, ".i") || !strcmp(directive, ".o"))
        return declare(pla, directive[1] == 'i', error);
    if (sb_is_among(directive, (const char *[]){".ilb", ".ob", ".olb", NULL})) {
        pla->naming = directive[1] == 'i' ? &pla->netlist->inputs : &pla->netlist->outputs;
        pla->named = 0;
        return add_names(pla, 1, error);
    }
    if (!strcmp(directive, ".p")) {
        pla->promised_line = pla->lines.number;
        return read_count(pla, UINT32_MAX, &pla->promised, error);
    }
    if (!strcmp(directive, ".type"))
        return set_type(pla, error);
    /* These tell a minimiser what to do; the function stays as listed. */
    if (sb_is_among(directive, (const char *[]){".phase", ".pair", ".model", ".name", NULL}))
        return SB_OK;
    return sb_fail_at(error, pla->lines.number,
                      "`%s` is not read: Sibyl takes PLAs of binary variables, with no states",
                      directive);
}

static sb_status add_character(parser *pla, char character, sb_error *error) {
    static const char spelt[] = "01-2~34", meant[] = "01--~~1";
    const sb_ports *inputs = &pla->netlist->inputs;
    bool input = pla->column < inputs->count;
    const char *known = memchr(spelt, character, input ? strlen("01-2") : strlen(spelt));
    if (!known)
        return sb_fail_at(error, pla->lines.number, "`%c` cannot stand for an %s in a cube",
                          character, input ? "input" : "output");
    char value = meant[known - spelt];
    if (!input)
        sb_vec_push(&pla->marks, value);
    else if (value != '-')
        sb_vec_push(&pla->literals, inputs->items[pla->column].value ^ (value == '0'));
    pla->column++;
    return SB_OK;
}

static sb_status refuse_width(const parser *pla, sb_error *error) {
    return sb_fail_at(error, pla->cube_line, "this cube does not have %zu inputs and %zu outputs",
                      pla->netlist->inputs.count, pla->netlist->outputs.count);
}

/* A line with one gap has it between the halves, or else `.i` and `.o` are miscounted. */
static bool has_halves_astray(const parser *pla) {
    char *const *words = pla->lines.words.items;
    if (pla->column || pla->lines.words.count != 2 || strchr(words[0], '|') ||
        strchr(words[1], '|'))
        return false;
    size_t inputs = pla->netlist->inputs.count, first = strlen(words[0]);
    return first != inputs && first + strlen(words[1]) == inputs + pla->netlist->outputs.count;
}

/* A cube may be broken by blanks, bars and line ends, but it ends with a line. */
static sb_status add_cube_line(parser *pla, sb_error *error) {
    sb_netlist *netlist = pla->netlist;
    if (!netlist->inputs.count || !netlist->outputs.count)
        return sb_fail_at(error, pla->lines.number, "`%s` stands before `.i` and `.o`",
                          pla->lines.words.items[0]);
    size_t width = netlist->inputs.count + netlist->outputs.count;
    if (!pla->column)
        pla->cube_line = pla->lines.number;
    else if (!pla->spanning_line)
        pla->spanning_line = pla->cube_line;
    if (has_halves_astray(pla))
        return refuse_width(pla, error);
    for (size_t i = 0; i < pla->lines.words.count; i++)
        for (const char *at = pla->lines.words.items[i]; *at; at++)
            if (*at != '|')
                SB_TRY(pla->column < width ? add_character(pla, *at, error)
                                           : refuse_width(pla, error));
    if (pla->column == width) {
        sb_vec_push(&pla->cubes, sb_netlist_and(netlist, pla->literals.items, pla->literals.count));
        pla->column = pla->literals.count = 0;
    }
    return SB_OK;
}

static bool is_cube(const char *word) {
    return !word[strspn(word, "01-2~|")];
}

static bool names_run_on(const parser *pla) {
    return pla->naming && pla->named < pla->naming->count && !is_cube(pla->lines.words.items[0]);
}

static bool lists(const parser *pla, char set) {
    return strchr(pla->type, set) || strchr(pla->type, set - 'a' + 'A');
}

/* The union of the cubes that bear `mark`, if the type lists that set. */
static sb_literal set_of(parser *pla, size_t output, char set, char mark) {
    pla->literals.count = 0;
    for (size_t cube = 0; lists(pla, set) && cube < pla->cubes.count; cube++)
        if (pla->marks.items[cube * pla->netlist->outputs.count + output] == mark)
            sb_vec_push(&pla->literals, pla->cubes.items[cube]);
    return sb_netlist_or(pla->netlist, pla->literals.items, pla->literals.count);
}

/* A row that is both ON and a don't-care gives 1, and is outside the care set. */
static void define_output(parser *pla, size_t output) {
    sb_netlist *netlist = pla->netlist;
    sb_port *port = &netlist->outputs.items[output];
    sb_literal on = set_of(pla, output, 'f', '1'), off = set_of(pla, output, 'r', '0');
    port->care = sb_not(set_of(pla, output, 'd', '-'));
    port->value =
        lists(pla, 'f') ? on : sb_netlist_and(netlist, (sb_literal[]){sb_not(off), port->care}, 2);
    if (lists(pla, 'f') && lists(pla, 'r')) {
        sb_literal listed = sb_netlist_or(netlist, (sb_literal[]){on, off}, 2);
        port->care = sb_netlist_and(netlist, (sb_literal[]){listed, port->care}, 2);
        port->sound = sb_not(sb_netlist_and(netlist, (sb_literal[]){on, off}, 2));
    }
}

static sb_status parse(parser *pla, sb_error *error) {
    bool ended = false;
    while (!ended && sb_lines_next(&pla->lines)) {
        const char *first = pla->lines.words.items[0];
        ended = !strcmp(first, ".e") || !strcmp(first, ".end");
        if (*first != '.' && !pla->netlist->inputs.count && !is_cube(first))
            continue; /* a title, which Espresso passes over too */
        if (*first != '.')
            SB_TRY(names_run_on(pla) ? add_names(pla, 0, error) : add_cube_line(pla, error));
        else if (!ended)
            SB_TRY(obey(pla, first, error));
    }
    if (pla->column)
        return refuse_width(pla, error);
    if (!ended && pla->cubes.count < pla->promised)
        return sb_fail_at(error, pla->promised_line,
                          "`.p` promises %u cubes, but the file stops after %zu; is it cut short?",
                          (unsigned)pla->promised, pla->cubes.count);
    for (size_t output = 0; output < pla->netlist->outputs.count; output++)
        define_output(pla, output);
    return SB_OK;
}

sb_status sb_read_pla(const sb_input *input, sb_netlist *netlist, sb_source *loaded,
                      sb_error *error) {
    parser pla = {netlist, {input->text}, .type = "fd"};
    sb_status status = parse(&pla, error);
    if (pla.spanning_line)
        sb_source_note(loaded, "line %u is too short for a cube; read on into the next",
                       pla.spanning_line);
    if (pla.promised_line && pla.promised != pla.cubes.count)
        sb_source_note(loaded, "`.p` says %u cubes; read the %zu that are there",
                       (unsigned)pla.promised, pla.cubes.count);
    sb_vec_free(&pla.lines.words);
    sb_vec_free(&pla.literals);
    sb_vec_free(&pla.cubes);
    sb_vec_free(&pla.marks);
    return status;
}
