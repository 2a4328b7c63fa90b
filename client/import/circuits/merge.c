/* Synthesis tools write a wide gate as a chain of narrow ones. Built link by link, each would copy
 * the whole OBDD so far. */
#include "client/import/circuits/plan.h"

/* A named signal, or a cover of one cube, only passes on its operand. */
static bool is_wire(const sb_gate *gate) {
    return gate->kind == SB_GATE_AND && gate->count == 1;
}

static void skip_wire(const sb_netlist *netlist, sb_literal *literal) {
    const sb_gate *gate = sb_netlist_gate(netlist, *literal);
    if (is_wire(gate))
        *literal = netlist->operands.items[gate->first] ^ *literal % 2;
}

/* The two operands of a negated AND; NULL for any other literal. */
static const sb_literal *nand_operands(const sb_netlist *netlist, sb_literal literal) {
    const sb_gate *gate = sb_netlist_gate(netlist, literal);
    bool nand = literal % 2 && gate->kind == SB_GATE_AND && gate->count == 2;
    return nand ? &netlist->operands.items[gate->first] : NULL;
}

/* Covers and and-inverter graphs spell a ^ b as !(a & b) & !(!a & !b). */
static void recognise_xor(const sb_netlist *netlist, sb_gate *gate) {
    if (gate->kind != SB_GATE_AND || gate->count != 2)
        return;
    sb_literal *own = &netlist->operands.items[gate->first];
    const sb_literal *a = nand_operands(netlist, own[0]), *b = nand_operands(netlist, own[1]);
    if (a && b &&
        ((a[0] == sb_not(b[0]) && a[1] == sb_not(b[1])) ||
         (a[0] == sb_not(b[1]) && a[1] == sb_not(b[0])))) {
        gate->kind = SB_GATE_XOR;
        memcpy(own, a, 2 * sizeof *own);
    }
}

/* Gives how often each gate is then used. */
static uint32_t *simplify(sb_build_plan *plan) {
    const sb_netlist *netlist = plan->netlist;
    for (size_t i = 0; i < plan->cone.count; i++) {
        sb_gate *gate = &netlist->gates.items[plan->cone.items[i]];
        for (uint32_t j = gate->first; j < gate->first + gate->count; j++)
            skip_wire(netlist, &netlist->operands.items[j]);
        recognise_xor(netlist, gate);
    }
    skip_wire(netlist, &plan->output.value);
    skip_wire(netlist, &plan->output.care);
    skip_wire(netlist, &plan->output.sound);
    return sb_build_plan_uses(plan);
}

uint32_t *sb_build_plan_uses(const sb_build_plan *plan) {
    const sb_netlist *netlist = plan->netlist;
    uint32_t *uses = sb_alloc(netlist->gates.count, sizeof *uses);
    uses[plan->output.value / 2]++;
    uses[plan->output.care / 2]++;
    uses[plan->output.sound / 2]++;
    for (size_t i = plan->cone.count; i--;) {
        const sb_gate *gate = &netlist->gates.items[plan->cone.items[i]];
        for (uint32_t j = 0; uses[plan->cone.items[i]] && j < gate->count; j++)
            uses[netlist->operands.items[gate->first + j] / 2]++;
    }
    return uses;
}

/* The first operand ends up on top. Negating it negates an XOR. */
static void push_operands(const sb_netlist *netlist, sb_literal literal, sb_ids *stack) {
    const sb_gate *gate = sb_netlist_gate(netlist, literal);
    for (uint32_t i = gate->count; i--;)
        sb_vec_push(stack, netlist->operands.items[gate->first + i] ^ (i ? 0 : literal % 2));
}

/* Takes in the operands of the gates of its kind that nothing else uses, which so lose that use. */
static void widen(sb_netlist *netlist, uint32_t id, uint32_t *uses, sb_ids *stack) {
    sb_gate *gate = &netlist->gates.items[id];
    push_operands(netlist, 2 * id, stack);
    gate->first = (uint32_t)netlist->operands.count;
    while (stack->count) {
        sb_literal literal = sb_vec_pop(stack);
        const sb_gate *inner = sb_netlist_gate(netlist, literal);
        if (inner->kind == gate->kind && inner->count && uses[literal / 2] == 1 &&
            (gate->kind == SB_GATE_XOR || literal % 2 == 0)) {
            uses[literal / 2] = 0;
            push_operands(netlist, literal, stack);
        } else {
            sb_vec_push(&netlist->operands, literal);
        }
    }
    gate->count = (uint32_t)netlist->operands.count - gate->first;
}

void sb_build_plan_merge(sb_build_plan *plan) {
    uint32_t *uses = simplify(plan);
    sb_ids stack = {0};
    for (size_t i = plan->cone.count; i--;)
        if (uses[plan->cone.items[i]])
            widen(plan->netlist, plan->cone.items[i], uses, &stack);
    size_t kept = 0;
    for (size_t i = 0; i < plan->cone.count; i++)
        if (uses[plan->cone.items[i]])
            plan->cone.items[kept++] = plan->cone.items[i];
    plan->cone.count = kept;
    sb_vec_free(&stack);
    free(uses);
}
