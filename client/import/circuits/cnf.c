/* DIMACS CNF. Variable k is named xk. */
#include "client/import/circuits/circuits.h"
#include "client/import/circuits/lines.h"
#include "common/base/limits.h"

typedef struct {
    sb_netlist *netlist;
    sb_lines lines;
    uint64_t promised;
    uint32_t header_line;
    uint32_t first_line, last_line; /* of the open clause */
    sb_ids literals, clauses;
} parser;

static sb_status read_header(parser *cnf, sb_error *error) {
    char **words = cnf->lines.words.items;
    uint64_t variables;
    cnf->header_line = cnf->lines.number;
    if (cnf->lines.words.count < 4 || strcasecmp(words[0], "p") != 0 ||
        strcasecmp(words[1], "cnf") != 0 || !sb_parse_number(words[2], &variables) ||
        !sb_parse_number(words[3], &cnf->promised))
        return sb_fail_at(error, cnf->header_line, "expected `p cnf VARIABLES CLAUSES`");
    if (variables > SB_MAX_VARIABLES)
        return sb_fail(error, SB_LIMIT, "line %u: %s variables are over the limit of %u",
                       cnf->header_line, words[2], SB_MAX_VARIABLES);
    for (uint32_t variable = 1; variable <= variables; variable++) {
        char *name = sb_format("x%u", variable);
        sb_netlist_add_input(cnf->netlist, name);
        free(name);
    }
    return SB_OK;
}

static void close_clause(parser *cnf) {
    sb_vec_push(&cnf->clauses,
                sb_netlist_or(cnf->netlist, cnf->literals.items, cnf->literals.count));
    cnf->literals.count = 0;
}

static sb_status add_literal(parser *cnf, const char *word, sb_error *error) {
    const sb_ports *inputs = &cnf->netlist->inputs;
    bool negated = *word == '-';
    uint64_t variable;
    if (!sb_parse_number(word + (negated || *word == '+'), &variable))
        return sb_fail_at(error, cnf->lines.number, "`%s` is not a literal", word);
    if (variable > inputs->count)
        return sb_fail_at(error, cnf->lines.number, "literal %s is past the %zu variables declared",
                          word, inputs->count);
    cnf->last_line = cnf->lines.number;
    if (!cnf->literals.count)
        cnf->first_line = cnf->last_line;
    if (variable)
        sb_vec_push(&cnf->literals, inputs->items[variable - 1].value ^ negated);
    else if (cnf->literals.count || cnf->clauses.count < cnf->promised)
        close_clause(cnf); /* a 0 after the last clause only ends the file */
    return SB_OK;
}

static sb_status parse(parser *cnf, sb_error *error) {
    while (sb_lines_next(&cnf->lines)) {
        char **words = cnf->lines.words.items;
        if (*words[0] == '%')
            break;
        if (*words[0] == 'c' || *words[0] == 'C')
            continue;
        if (!cnf->header_line)
            SB_TRY(read_header(cnf, error));
        else
            for (size_t i = 0; i < cnf->lines.words.count && strcmp(words[i], "c") != 0; i++)
                SB_TRY(add_literal(cnf, words[i], error));
    }
    if (!cnf->header_line)
        return sb_fail(error, SB_INVALID, "there is no line `p cnf VARIABLES CLAUSES`");
    if (cnf->literals.count && cnf->first_line != cnf->last_line)
        return sb_fail_at(error, cnf->first_line,
                          "this clause never ends; each needs a 0 after it");
    if (cnf->literals.count)
        close_clause(cnf);
    if (cnf->clauses.count < cnf->promised)
        return sb_fail_at(error, cnf->header_line,
                          "the header promises %ju clauses, but the file has %zu; if it is whole, "
                          "correct the header",
                          (uintmax_t)cnf->promised, cnf->clauses.count);
    return SB_OK;
}

sb_status sb_read_cnf(const sb_input *input, sb_netlist *netlist, sb_source *loaded,
                      sb_error *error) {
    parser cnf = {netlist, {input->text, .never_joined = true}};
    sb_status status = parse(&cnf, error);
    if (cnf.clauses.count > cnf.promised)
        sb_source_note(loaded, "the header says %ju clauses; read the %zu that are there",
                       (uintmax_t)cnf.promised, cnf.clauses.count);
    sb_netlist_add_output(netlist, NULL,
                          sb_netlist_and(netlist, cnf.clauses.items, cnf.clauses.count));
    sb_vec_free(&cnf.lines.words);
    sb_vec_free(&cnf.literals);
    sb_vec_free(&cnf.clauses);
    return status;
}
