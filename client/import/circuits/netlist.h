/* The one form that circuits, covers, clauses and formulas are read into. */
#pragma once

#include "client/import/reader.h"

/* Twice a gate's id, plus one if it is negated. */
typedef uint32_t sb_literal;

enum {
    SB_TRUE, /* gate 0 is the AND of nothing */
    SB_FALSE
};

typedef enum {
    SB_GATE_UNDEFINED, /* named, but not yet driven */
    SB_GATE_INPUT,
    SB_GATE_AND,
    SB_GATE_XOR,
} sb_gate_kind;

typedef struct {
    sb_gate_kind kind;
    uint32_t first, count; /* in `operands` */
    uint32_t name;         /* in `signals`, or SB_NONE */
    uint32_t line;         /* of a signal's definition, or else of its first use */
} sb_gate;

/* An input, a latch's output or an output. */
typedef struct {
    sb_literal value;
    sb_literal care;  /* an output's: false where its value does not matter */
    sb_literal sound; /* an output's: false where the file gives it both values */
    uint32_t name;    /* in `port_names`, or SB_NONE */
} sb_port;

typedef SB_VEC(sb_port) sb_ports;

typedef struct {
    SB_VEC(sb_gate) gates;
    sb_ids operands;
    sb_names signals, port_names;
    sb_ids signal_gates;
    sb_ports inputs, latches, outputs;
    bool undeclared; /* the inputs are just those mentioned, so an order may add others */
} sb_netlist;

typedef sb_status sb_circuit_reader(const sb_input *input, sb_netlist *netlist, sb_source *loaded,
                                    sb_error *error);

sb_netlist sb_netlist_new(void);
void sb_netlist_free(sb_netlist *netlist);

static inline sb_literal sb_not(sb_literal literal) {
    return literal ^ 1;
}

static inline sb_gate *sb_netlist_gate(const sb_netlist *netlist, sb_literal literal) {
    return &netlist->gates.items[literal / 2];
}

sb_literal sb_netlist_and(sb_netlist *netlist, const sb_literal *operands, size_t count);
sb_literal sb_netlist_or(sb_netlist *netlist, const sb_literal *operands, size_t count);
sb_literal sb_netlist_xor(sb_netlist *netlist, const sb_literal *operands, size_t count);

/* The signal of this name, which may be defined later. */
sb_literal sb_netlist_signal(sb_netlist *netlist, const char *name, uint32_t line);

/* Both refuse a second definition. `ports` is the netlist's inputs or latches. */
sb_status sb_netlist_define(sb_netlist *netlist, const char *name, sb_literal value, uint32_t line,
                            sb_error *error);
sb_status sb_netlist_declare(sb_netlist *netlist, sb_ports *ports, const char *name, uint32_t line,
                             sb_error *error);

/* Adds an input that is no signal. Here and below, `name` may be NULL. */
sb_literal sb_netlist_add_input(sb_netlist *netlist, const char *name);
void sb_netlist_add_output(sb_netlist *netlist, const char *name, sb_literal value);
void sb_netlist_name_port(sb_netlist *netlist, sb_port *port, const char *name);

/* Adds a multiplexer for each node; the netlist's first inputs stand for the OBDD's variables. */
sb_literal sb_netlist_add_obdd(sb_netlist *netlist, const sb_machine *obdd);

/* Appends the gates that `root` depends on, each after its operands, but for those that earlier
 * calls with the same `marks` (zeroed at first) gave. Refuses loops and undefined signals. */
sb_status sb_netlist_cone(const sb_netlist *netlist, sb_literal root, sb_bytes *marks, sb_ids *cone,
                          sb_error *error);
