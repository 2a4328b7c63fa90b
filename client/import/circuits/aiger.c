/* And-inverter graphs, ASCII and binary, up to version 1.9. A signal is named by its literal. */
#include "client/import/circuits/circuits.h"
#include "client/import/circuits/lines.h"
#include "common/base/limits.h"

#include <ctype.h>
#include <stdio.h>

/* The header's numbers. */
enum {
    LARGEST,
    INPUTS,
    LATCHES,
    OUTPUTS,
    ANDS,
    BAD,
    CONSTRAINTS,
    JUSTICE,
    FAIRNESS,
    FIELDS
};

typedef struct {
    sb_netlist *netlist;
    sb_lines lines;
    const char *end;
    bool binary;
    uint32_t header[FIELDS];
} parser;

typedef struct {
    char text[12];
} signal_name;

static signal_name name_of(uint32_t literal) {
    signal_name name;
    snprintf(name.text, sizeof name.text, "%u", literal & ~1U);
    return name;
}

static sb_literal signal_of(parser *aiger, uint32_t literal) {
    if (literal < 2)
        return literal ? SB_TRUE : SB_FALSE;
    return sb_netlist_signal(aiger->netlist, name_of(literal).text, aiger->lines.number) ^
           (literal & 1);
}

/* Whether the text is from `least` to `most` numbers, none above `largest`. */
static bool parse_numbers(char *text, size_t least, size_t most, uint64_t largest,
                          uint32_t *numbers) {
    size_t count = 0;
    char *rest;
    for (char *word = strtok_r(text, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest)) {
        uint64_t number;
        if (count == most || !sb_parse_number(word, &number) || number > largest)
            return false;
        numbers[count++] = (uint32_t)number;
    }
    return count >= least;
}

static sb_status read_row(parser *aiger, const char *what, size_t least, size_t most,
                          uint32_t *literals, sb_error *error) {
    uint32_t largest = 2 * aiger->header[LARGEST] + 1;
    char *text = sb_lines_take(&aiger->lines);
    if (!text)
        return sb_fail_at(error, aiger->lines.passed, "the file ends where %s is due", what);
    if (!parse_numbers(text, least, most, largest, literals))
        return sb_fail_at(error, aiger->lines.number, "expected %s: %zu literal%s up to %u", what,
                          least, sb_plural(least), largest);
    return SB_OK;
}

static sb_status read_header(parser *aiger, sb_error *error) {
    char *text = sb_lines_take(&aiger->lines);
    const uint32_t *header = aiger->header;
    aiger->binary = text && !strncmp(text, "aig", 3);
    if (!text || (!aiger->binary && strncmp(text, "aag", 3) != 0) ||
        !parse_numbers(text + 3, BAD, FIELDS, INT32_MAX, aiger->header))
        return sb_fail_at(error, SB_MAX(1, aiger->lines.number),
                          "expected `aag M I L O A` or `aig M I L O A`");
    uint64_t variables = (uint64_t)header[INPUTS] + header[LATCHES];
    if (variables > SB_MAX_VARIABLES)
        return sb_fail(error, SB_LIMIT, "%ju inputs and latches are over the limit of %u",
                       (uintmax_t)variables, SB_MAX_VARIABLES);
    if (aiger->binary && variables + header[ANDS] > header[LARGEST])
        return sb_fail_at(error, aiger->lines.number, "M is less than I + L + A");
    return SB_OK;
}

static sb_status check_definable(const parser *aiger, uint32_t literal, sb_error *error) {
    if (literal < 2 || literal % 2)
        return sb_fail_at(error, aiger->lines.number,
                          "literal %u is constant or negated, so it cannot be defined", literal);
    return SB_OK;
}

/* A binary file leaves out the literal that an input or a latch defines. */
static sb_status read_variables(parser *aiger, sb_error *error) {
    sb_netlist *netlist = aiger->netlist;
    size_t implied = aiger->binary;
    for (uint32_t i = 0; i < aiger->header[INPUTS] + aiger->header[LATCHES]; i++) {
        uint32_t row[3] = {2 * (i + 1)};
        bool latch = i >= aiger->header[INPUTS];
        if (latch)
            SB_TRY(read_row(aiger, "a latch", 2 - implied, 3 - implied, row + implied, error));
        else if (!implied)
            SB_TRY(read_row(aiger, "an input", 1, 1, row, error));
        SB_TRY(check_definable(aiger, row[0], error));
        sb_ports *ports = latch ? &netlist->latches : &netlist->inputs;
        SB_TRY(
            sb_netlist_declare(netlist, ports, name_of(row[0]).text, aiger->lines.number, error));
        sb_vec_last(ports).name = SB_NONE;
    }
    return SB_OK;
}

/* Bad-state properties count as further outputs. The other properties are passed over. */
static sb_status read_outputs(parser *aiger, sb_error *error) {
    const uint32_t *header = aiger->header;
    uint32_t literal = 0;
    for (uint32_t i = 0; i < header[OUTPUTS] + header[BAD]; i++) {
        SB_TRY(read_row(aiger, "an output", 1, 1, &literal, error));
        sb_netlist_add_output(aiger->netlist, NULL, signal_of(aiger, literal));
    }
    uint64_t rows = (uint64_t)header[CONSTRAINTS] + header[JUSTICE] + header[FAIRNESS];
    for (uint64_t i = 0; i < rows; i++) {
        SB_TRY(read_row(aiger, "a property", 1, 1, &literal, error));
        if (i >= header[CONSTRAINTS] && i - header[CONSTRAINTS] < header[JUSTICE])
            rows += literal; /* the size of a justice property */
    }
    return SB_OK;
}

/* Subtracts a number that is stored seven bits a byte, the lowest first. */
static bool subtract_delta(parser *aiger, uint32_t from, uint32_t *literal) {
    uint64_t delta = 0;
    for (unsigned shift = 0; shift < 35 && aiger->lines.rest < aiger->end; shift += 7) {
        uint8_t byte = (uint8_t)*aiger->lines.rest++;
        delta |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            *literal = from - (uint32_t)delta;
            return delta <= from;
        }
    }
    return false;
}

static sb_status read_gate(parser *aiger, uint32_t index, sb_error *error) {
    uint32_t row[3] = {2 * (aiger->header[INPUTS] + aiger->header[LATCHES] + index + 1)};
    if (!aiger->binary)
        SB_TRY(read_row(aiger, "an AND gate", 3, 3, row, error));
    else if (!subtract_delta(aiger, row[0], &row[1]) || !subtract_delta(aiger, row[1], &row[2]))
        return sb_fail(error, SB_INVALID, "AND gate %u of %u is cut short or damaged", index + 1,
                       aiger->header[ANDS]);
    SB_TRY(check_definable(aiger, row[0], error));
    sb_literal left = signal_of(aiger, row[1]), right = signal_of(aiger, row[2]);
    sb_literal both = sb_netlist_and(aiger->netlist, (sb_literal[]){left, right}, 2);
    return sb_netlist_define(aiger->netlist, name_of(row[0]).text, both, aiger->lines.number,
                             error);
}

static sb_status add_symbol(parser *aiger, char *text, sb_error *error) {
    sb_netlist *netlist = aiger->netlist;
    char *name = text + 1;
    uint64_t index = isdigit((unsigned char)*name) ? strtoul(name, &name, 10) : UINT32_MAX;
    index = SB_MIN(index, UINT32_MAX) + (*text == 'b' ? aiger->header[OUTPUTS] : 0);
    sb_ports *ports = *text == 'i'   ? &netlist->inputs
                      : *text == 'l' ? &netlist->latches
                                     : &netlist->outputs;
    if (strchr("cjf", *text))
        return SB_OK;
    if (strchr("ilob", *text) && index < ports->count) {
        sb_netlist_name_port(netlist, &ports->items[index], *name ? sb_trim(name) : NULL);
        return SB_OK;
    }
    if (aiger->binary)
        return sb_fail(error, SB_INVALID, "what follows the last AND gate is no symbol table");
    return sb_fail_at(error, aiger->lines.number, "expected a symbol, as in `i0 name`, or `c`");
}

/* Converting line ends shifts the gates' bytes, and what is left may still parse. */
static bool has_converted_header(const sb_input *input) {
    return !strncmp(input->text, "aig", 3) && input->text[strcspn(input->text, "\r\n")] == '\r';
}

sb_status sb_read_aiger(const sb_input *input, sb_netlist *netlist, sb_source *loaded,
                        sb_error *error) {
    if (has_converted_header(input))
        return sb_fail_at(error, 1U,
                          "this binary file had its line ends converted, which ruins it");
    parser aiger = {netlist, {input->text}, input->text + input->size};
    SB_TRY(read_header(&aiger, error));
    SB_TRY(read_variables(&aiger, error));
    SB_TRY(read_outputs(&aiger, error));
    for (uint32_t index = 0; index < aiger.header[ANDS]; index++)
        SB_TRY(read_gate(&aiger, index, error));
    for (char *text; (text = sb_lines_take(&aiger.lines));) {
        if (*text == 'c' && !isdigit((unsigned char)text[1]))
            break; /* comments follow */
        SB_TRY(add_symbol(&aiger, text, error));
    }
    if (aiger.header[BAD])
        sb_source_note(loaded, "read bad-state properties as outputs");
    if (aiger.header[CONSTRAINTS] || aiger.header[JUSTICE] || aiger.header[FAIRNESS])
        sb_source_note(loaded, "left out the constraints and the liveness properties");
    return SB_OK;
}
