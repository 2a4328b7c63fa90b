/* The ISCAS .bench format: INPUT(a), OUTPUT(f), f = AND(a, b); and ABC's lookup tables. */
#include "client/import/circuits/circuits.h"
#include "client/import/circuits/lines.h"

#include <ctype.h>

enum {
    MOST_LUT_INPUTS = 16 /* ABC writes up to 15 */
};

typedef struct {
    const char *name;
    sb_literal (*combine)(sb_netlist *netlist, const sb_literal *operands, size_t count);
    bool negated;
    size_t least, most;
} gate_type;

static const gate_type gate_types[] = {
    {"AND", sb_netlist_and, false, 1, SIZE_MAX}, {"NAND", sb_netlist_and, true, 1, SIZE_MAX},
    {"OR", sb_netlist_or, false, 1, SIZE_MAX},   {"NOR", sb_netlist_or, true, 1, SIZE_MAX},
    {"XOR", sb_netlist_xor, false, 1, SIZE_MAX}, {"XNOR", sb_netlist_xor, true, 1, SIZE_MAX},
    {"BUF", sb_netlist_and, false, 1, 1},        {"BUFF", sb_netlist_and, false, 1, 1},
    {"NOT", sb_netlist_and, true, 1, 1},         {"INV", sb_netlist_and, true, 1, 1},
    {"VDD", sb_netlist_and, false, 0, 0},        {"GND", sb_netlist_and, true, 0, 0},
};

typedef struct {
    sb_netlist *netlist;
    sb_lines lines;
    sb_ids operands;
} parser;

/* Cuts "NAME(ARGUMENTS)" in two, and gives the arguments; NULL if they are not closed. */
static char *cut_call(char *call) {
    char *open = strchrnul(call, '('), *end = open + strlen(open);
    if (!*open)
        return open;
    if (end[-1] != ')')
        return NULL;
    *open = end[-1] = '\0';
    return sb_trim(open + 1);
}

/* The table is in hexadecimal. Its bit k is the value where the inputs spell k, the first input
 * being the lowest bit. */
static sb_status add_table(parser *bench, const char *name, const char *table, sb_error *error) {
    uint32_t line = bench->lines.number;
    size_t inputs = bench->operands.count;
    table += strncasecmp(table, "0x", 2) ? 0 : 2;
    size_t digits = strlen(table);
    bool fits =
        inputs <= MOST_LUT_INPUTS && digits && !table[strspn(table, "0123456789abcdefABCDEF")];
    sb_ids rows = {0};
    for (size_t row = 0; fits && row < 4 * digits; row++) {
        int digit = tolower((unsigned char)table[digits - 1 - row / 4]);
        if (!((isdigit(digit) ? digit - '0' : digit - 'a' + 10) >> row % 4 & 1))
            continue;
        fits = row >> inputs == 0;
        sb_literal cube[MOST_LUT_INPUTS];
        for (size_t i = 0; i < inputs; i++)
            cube[i] = bench->operands.items[i] ^ !(row >> i & 1);
        sb_vec_push(&rows, sb_netlist_and(bench->netlist, cube, inputs));
    }
    sb_literal value = sb_netlist_or(bench->netlist, rows.items, rows.count);
    sb_vec_free(&rows);
    if (!fits)
        return sb_fail_at(error, line,
                          "a LUT has up to %d inputs, and a hexadecimal table with a bit for each "
                          "row, as in `LUT 0x8 (a, b)`",
                          MOST_LUT_INPUTS);
    return sb_netlist_define(bench->netlist, name, value, line, error);
}

static sb_status add_gate(parser *bench, const char *name, char *type_name, char *arguments,
                          sb_error *error) {
    sb_netlist *netlist = bench->netlist;
    uint32_t line = bench->lines.number;
    if (sb_is_among(type_name, (const char *[]){"DFF", "DFFRSE", NULL}))
        return sb_netlist_declare(netlist, &netlist->latches, name, line, error);
    sb_ids *operands = &bench->operands;
    operands->count = 0;
    for (char *rest = *arguments ? arguments : NULL; rest;)
        sb_vec_push(operands, sb_netlist_signal(netlist, sb_trim(strsep(&rest, ",")), line));
    if (!strncasecmp(type_name, "LUT", 3))
        return add_table(bench, name, sb_trim(type_name + 3), error);
    const gate_type *type = gate_types;
    while (strcasecmp(type->name, type_name) != 0)
        if (++type == gate_types + SB_COUNT(gate_types))
            return sb_fail_at(
                error, line,
                "`%s` is none of AND, NAND, OR, NOR, XOR, XNOR, NOT, BUFF, LUT and DFF", type_name);
    if (operands->count < type->least || operands->count > type->most)
        return sb_fail_at(error, line, "%s cannot have %zu inputs", type->name, operands->count);
    sb_literal value = type->combine(netlist, operands->items, operands->count);
    return sb_netlist_define(netlist, name, value ^ type->negated, line, error);
}

static sb_status add_statement(parser *bench, char *text, sb_error *error) {
    sb_netlist *netlist = bench->netlist;
    uint32_t line = bench->lines.number;
    char *equals = strchr(text, '='), *call = equals ? equals + 1 : text;
    char *arguments = cut_call(call);
    call = sb_trim(call);
    if (arguments && equals) {
        *equals = '\0';
        return add_gate(bench, sb_trim(text), call, arguments, error);
    }
    if (arguments && *arguments && !strcasecmp(call, "INPUT"))
        return sb_netlist_declare(netlist, &netlist->inputs, arguments, line, error);
    if (!arguments || !*arguments || strcasecmp(call, "OUTPUT") != 0)
        return sb_fail_at(error, line, "expected INPUT(a), OUTPUT(f) or f = GATE(a, b)");
    sb_netlist_add_output(netlist, arguments, sb_netlist_signal(netlist, arguments, line));
    return SB_OK;
}

sb_status sb_read_bench(const sb_input *input, sb_netlist *netlist, sb_source *loaded,
                        sb_error *error) {
    (void)loaded;
    parser bench = {netlist, {input->text}};
    sb_status status = SB_OK;
    for (char *text; status == SB_OK && (text = sb_lines_take(&bench.lines));) {
        *strchrnul(text, '#') = '\0';
        if (*text)
            status = add_statement(&bench, sb_trim(text), error);
    }
    sb_vec_free(&bench.operands);
    return status;
}
