/* Builds and checks netlists. */
#include "client/import/circuits/netlist.h"

#include "common/model/obdd.h"

static sb_literal add_gate(sb_netlist *netlist, sb_gate_kind kind, const sb_literal *operands,
                           size_t count) {
    sb_vec_push(&netlist->gates,
                (sb_gate){kind, (uint32_t)netlist->operands.count, (uint32_t)count, SB_NONE, 0});
    sb_vec_append(&netlist->operands, operands, count);
    return 2 * (sb_literal)(netlist->gates.count - 1);
}

sb_netlist sb_netlist_new(void) {
    sb_netlist netlist = {0};
    sb_vec_reserve(&netlist.operands, 1);
    add_gate(&netlist, SB_GATE_AND, NULL, 0);
    return netlist;
}

void sb_netlist_free(sb_netlist *netlist) {
    sb_vec_free(&netlist->gates);
    sb_vec_free(&netlist->operands);
    sb_names_free(&netlist->signals);
    sb_names_free(&netlist->port_names);
    sb_vec_free(&netlist->signal_gates);
    sb_vec_free(&netlist->inputs);
    sb_vec_free(&netlist->latches);
    sb_vec_free(&netlist->outputs);
}

sb_literal sb_netlist_and(sb_netlist *netlist, const sb_literal *operands, size_t count) {
    return add_gate(netlist, SB_GATE_AND, operands, count);
}

sb_literal sb_netlist_or(sb_netlist *netlist, const sb_literal *operands, size_t count) {
    sb_literal none = add_gate(netlist, SB_GATE_AND, operands, count);
    for (size_t i = netlist->operands.count - count; i < netlist->operands.count; i++)
        netlist->operands.items[i] = sb_not(netlist->operands.items[i]);
    return sb_not(none);
}

sb_literal sb_netlist_xor(sb_netlist *netlist, const sb_literal *operands, size_t count) {
    return add_gate(netlist, SB_GATE_XOR, operands, count);
}

sb_literal sb_netlist_signal(sb_netlist *netlist, const char *name, uint32_t line) {
    uint32_t id = sb_names_add(&netlist->signals, name);
    if (id == netlist->signal_gates.count) {
        sb_vec_push(&netlist->signal_gates, (uint32_t)netlist->gates.count);
        sb_vec_push(&netlist->gates, (sb_gate){SB_GATE_UNDEFINED, .name = id, .line = line});
    }
    return 2 * netlist->signal_gates.items[id];
}

static sb_status claim(sb_netlist *netlist, const char *name, sb_gate_kind kind, uint32_t line,
                       sb_literal *signal, sb_error *error) {
    *signal = sb_netlist_signal(netlist, name, line);
    sb_gate *gate = sb_netlist_gate(netlist, *signal);
    if (gate->kind != SB_GATE_UNDEFINED)
        return sb_fail_at(error, line, "signal `%s` is already defined, on line %u", name,
                          gate->line);
    gate->kind = kind;
    gate->line = line;
    return SB_OK;
}

sb_status sb_netlist_define(sb_netlist *netlist, const char *name, sb_literal value, uint32_t line,
                            sb_error *error) {
    sb_literal signal;
    SB_TRY(claim(netlist, name, SB_GATE_AND, line, &signal, error));
    sb_netlist_gate(netlist, signal)->first = (uint32_t)netlist->operands.count;
    sb_netlist_gate(netlist, signal)->count = 1;
    sb_vec_push(&netlist->operands, value);
    return SB_OK;
}

void sb_netlist_name_port(sb_netlist *netlist, sb_port *port, const char *name) {
    port->name = name ? sb_names_add(&netlist->port_names, name) : SB_NONE;
}

static void add_port(sb_netlist *netlist, sb_ports *ports, const char *name, sb_literal value) {
    sb_vec_push(ports, (sb_port){value, SB_TRUE, SB_TRUE});
    sb_netlist_name_port(netlist, &sb_vec_last(ports), name);
}

sb_status sb_netlist_declare(sb_netlist *netlist, sb_ports *ports, const char *name, uint32_t line,
                             sb_error *error) {
    sb_literal signal;
    SB_TRY(claim(netlist, name, SB_GATE_INPUT, line, &signal, error));
    add_port(netlist, ports, name, signal);
    return SB_OK;
}

sb_literal sb_netlist_add_input(sb_netlist *netlist, const char *name) {
    sb_literal input = add_gate(netlist, SB_GATE_INPUT, NULL, 0);
    add_port(netlist, &netlist->inputs, name, input);
    return input;
}

void sb_netlist_add_output(sb_netlist *netlist, const char *name, sb_literal value) {
    add_port(netlist, &netlist->outputs, name, value);
}

sb_literal sb_netlist_add_obdd(sb_netlist *netlist, const sb_machine *obdd) {
    sb_literal *values = sb_alloc(obdd->size, sizeof *values);
    values[0] = SB_FALSE;
    values[1] = SB_TRUE;
    sb_ids nodes = {0};
    sb_obdd_bottom_up(obdd, &nodes);
    for (size_t i = 0; i < nodes.count; i++) {
        const uint32_t *next = sb_machine_next(obdd, nodes.items[i]);
        sb_literal test = netlist->inputs.items[sb_obdd_variable(obdd, nodes.items[i])].value;
        sb_literal low = sb_netlist_and(netlist, (sb_literal[]){sb_not(test), values[next[0]]}, 2);
        sb_literal high = sb_netlist_and(netlist, (sb_literal[]){test, values[next[1]]}, 2);
        values[nodes.items[i]] = sb_netlist_or(netlist, (sb_literal[]){low, high}, 2);
    }
    sb_literal root = values[obdd->start];
    sb_vec_free(&nodes);
    free(values);
    return root;
}

enum {
    UNSEEN,
    OPEN,
    DONE
};

struct visit {
    uint32_t gate, operands_done;
};

typedef SB_VEC(struct visit) visit_path;

/* Only a signal can be used before it is defined, so every loop has one. */
static sb_status refuse_loop(const sb_netlist *netlist, visit_path *path, sb_error *error) {
    const sb_gate *gate;
    do
        gate = &netlist->gates.items[sb_vec_pop(path).gate];
    while (gate->name == SB_NONE);
    return sb_fail_at(error, gate->line, "signal `%s` depends on itself, with no latch in the loop",
                      sb_names_at(&netlist->signals, gate->name));
}

static sb_status enter(const sb_netlist *netlist, uint32_t id, uint8_t *marks, visit_path *path,
                       sb_error *error) {
    const sb_gate *gate = &netlist->gates.items[id];
    if (gate->kind == SB_GATE_UNDEFINED)
        return sb_fail_at(error, gate->line, "signal `%s` is used, but nothing defines it",
                          sb_names_at(&netlist->signals, gate->name));
    if (marks[id] == OPEN)
        return refuse_loop(netlist, path, error);
    if (marks[id] == UNSEEN) {
        marks[id] = OPEN;
        sb_vec_push(path, (struct visit){id, 0});
    }
    return SB_OK;
}

sb_status sb_netlist_cone(const sb_netlist *netlist, sb_literal root, sb_bytes *marks, sb_ids *cone,
                          sb_error *error) {
    sb_vec_resize(marks, netlist->gates.count);
    visit_path path = {0};
    sb_vec_reserve(&path, 1);
    sb_status status = enter(netlist, root / 2, marks->items, &path, error);
    while (status == SB_OK && path.count) {
        struct visit *top = &sb_vec_last(&path);
        const sb_gate *gate = &netlist->gates.items[top->gate];
        if (top->operands_done < gate->count) {
            sb_literal operand = netlist->operands.items[gate->first + top->operands_done++];
            status = enter(netlist, operand / 2, marks->items, &path, error);
        } else {
            marks->items[top->gate] = DONE;
            sb_vec_push(cone, sb_vec_pop(&path).gate);
        }
    }
    sb_vec_free(&path);
    return status;
}
