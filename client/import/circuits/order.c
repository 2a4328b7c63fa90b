/* Reads the variable order that --order gives. */
#include "client/import/circuits/plan.h"

#include <ctype.h>

enum {
    MOST_SIFTED = 2000 /* variables: sifting is quadratic, and more would pass the limit on time */
};

/* Appends the inputs that the order lacks, as declared, and gives their number. */
static size_t add_the_rest(sb_build_plan *plan) {
    size_t given = plan->order.count;
    bool *placed = sb_alloc(plan->names.count, sizeof *placed);
    for (size_t i = 0; i < given; i++)
        placed[plan->order.items[i]] = true;
    for (uint32_t input = 0; input < plan->names.count; input++)
        if (!placed[input])
            sb_vec_push(&plan->order, input);
    free(placed);
    return plan->order.count - given;
}

/* Inputs that meet in a gate end up close together, which is a good start for sifting. */
static void add_as_met(sb_build_plan *plan) {
    const sb_netlist *netlist = plan->netlist;
    sb_map inputs = {0};
    for (uint32_t input = 0; input < netlist->inputs.count; input++)
        *sb_map_at(&inputs, netlist->inputs.items[input].value / 2) = input;
    for (size_t i = 0; i < plan->cone.count; i++)
        if (netlist->gates.items[plan->cone.items[i]].kind == SB_GATE_INPUT)
            sb_vec_push(&plan->order, sb_map_get(&inputs, plan->cone.items[i]));
    sb_map_free(&inputs);
}

/* A name ends at a blank or a comma, unless that is in brackets, as in `m[1,2]`. */
static size_t name_size(const char *at) {
    size_t size = 0;
    for (int depth = 0; at[size]; size++) {
        depth += (strchr("([<{", at[size]) != NULL) - (strchr(")]>}", at[size]) != NULL);
        if (depth <= 0 && (at[size] == ',' || isspace((unsigned char)at[size])))
            break;
    }
    return size;
}

static sb_status add_named(sb_build_plan *plan, const char *name, sb_error *error) {
    if (sb_names_find(&plan->names, name) == SB_NONE && !plan->netlist->undeclared)
        return sb_fail(error, SB_INVALID,
                       "--order names `%s`, which is no variable here (the first is `%s`); it "
                       "takes a list of variables, `reverse` or `sift`",
                       name, sb_names_at(&plan->names, 0));
    uint32_t input = sb_names_add(&plan->names, name);
    if (input == plan->netlist->inputs.count)
        sb_netlist_add_input(plan->netlist, name);
    sb_vec_push(&plan->order, input);
    return SB_OK;
}

static sb_status add_listed(sb_build_plan *plan, const char *list, sb_error *error) {
    sb_names listed = {0};
    sb_status status = SB_OK;
    for (const char *at = list; status == SB_OK && *(at += strspn(at, ", \t\r\n\v\f"));) {
        size_t size = name_size(at);
        uint32_t id = sb_names_add_bytes(&listed, at, size);
        const char *name = sb_names_at(&listed, id);
        status = id < plan->order.count
                     ? sb_fail(error, SB_INVALID, "--order names `%s` twice", name)
                     : add_named(plan, name, error);
        at += size;
    }
    sb_names_free(&listed);
    return status;
}

/* A formula may gain variables from its order, but an order of strangers alone is a slip. */
static sb_status order_by_list(sb_build_plan *plan, const char *list, sb_source *loaded,
                               sb_error *error) {
    uint32_t own = plan->names.count;
    SB_TRY(add_listed(plan, list, error));
    uint32_t added = plan->names.count - own;
    size_t rest = add_the_rest(plan);
    if (own && rest == own)
        return sb_fail(error, SB_INVALID,
                       "--order names none of the variables; it takes a list of them, `reverse` "
                       "or `sift`");
    if (added)
        sb_source_note(loaded, "--order adds %u variable%s that the formula lacks, such as `%s`",
                       added, sb_plural(added), sb_names_at(&plan->names, own));
    if (rest)
        sb_source_note(loaded, "--order leaves out %zu variable%s, placed last", rest,
                       sb_plural(rest));
    return SB_OK;
}

sb_status sb_build_plan_order(sb_build_plan *plan, const char *order, sb_source *loaded,
                              sb_error *error) {
    if (order && strcmp(order, "declared") != 0) {
        plan->named = true;
        plan->sift = !strcmp(order, "sift");
        if (plan->sift)
            add_as_met(plan);
        else if (!strcmp(order, "reverse"))
            for (uint32_t input = plan->names.count; input-- > 0;)
                sb_vec_push(&plan->order, input);
        else
            return order_by_list(plan, order, loaded, error);
    }
    if (plan->sift && plan->names.count > MOST_SIFTED) {
        plan->sift = false;
        sb_source_note(loaded, "too many variables to sift; ordered them as the gates meet them");
    }
    add_the_rest(plan);
    return SB_OK;
}
