/* Builds a circuit's output as an OBDD, or an OBDD again in another order. */
#include "client/import/circuits/circuits.h"
#include "client/import/circuits/plan.h"

#include <stdio.h>

enum {
    LISTED_BYTES = 600 /* of outputs' names, in an error */
};

static void add_variable_name(sb_names *names, const char *name) {
    char numbered[16];
    snprintf(numbered, sizeof numbered, "x%u", names->count);
    sb_names_add_fresh(names, name ? name : numbered);
}

sb_names sb_variable_names(const sb_signature *signature) {
    sb_names names = sb_names_copy(&signature->input_names);
    while (names.count < signature->inputs)
        add_variable_name(&names, NULL);
    return names;
}

static const char *name_of(const sb_netlist *netlist, sb_port port) {
    return port.name == SB_NONE ? NULL : sb_names_at(&netlist->port_names, port.name);
}

/* Ends the error's sentence with the outputs to pick from. */
static sb_status list_outputs(const sb_netlist *netlist, sb_error *error) {
    sb_text list = {0};
    size_t shown = 0, count = netlist->outputs.count;
    for (; shown < count && list.count < LISTED_BYTES; shown++) {
        const char *name = name_of(netlist, netlist->outputs.items[shown]);
        if (name)
            sb_text_printf(&list, " %s", name);
        else
            sb_text_printf(&list, " #%zu", shown);
    }
    if (shown < count)
        sb_text_printf(&list, " and %zu more", count - shown);
    sb_error_set(error, "%s; pick one with --output, by name or as '#0' to '#%zu':%s",
                 error->message, count - 1, sb_text_string(&list));
    sb_vec_free(&list);
    return SB_INVALID;
}

static size_t find_output(const sb_netlist *netlist, const char *wanted) {
    uint64_t index;
    if (*wanted == '#' && sb_parse_number(wanted + 1, &index))
        return index;
    for (index = 0; index < netlist->outputs.count; index++) {
        const char *name = name_of(netlist, netlist->outputs.items[index]);
        if (name && !strcmp(name, wanted))
            break;
    }
    return index;
}

static sb_status pick_output(sb_build_plan *plan, const sb_source_options *options,
                             sb_error *error) {
    const sb_netlist *netlist = plan->netlist;
    size_t count = netlist->outputs.count;
    if (!count)
        return sb_fail(error, SB_INVALID, "the circuit declares no outputs");
    bool picked =
        options->output && strcmp(options->output, "-") != 0 && !(count == 1 && options->shared);
    size_t index = picked ? find_output(netlist, options->output) : 0;
    if (index >= count)
        sb_error_set(error, "there is no output `%s`", options->output);
    else if (!picked && count > 1)
        sb_error_set(error, "there are %zu outputs", count);
    else {
        plan->output = netlist->outputs.items[index];
        return SB_OK;
    }
    return list_outputs(netlist, error);
}

static void name_variables(sb_build_plan *plan, sb_source *loaded) {
    sb_netlist *netlist = plan->netlist;
    size_t latches = netlist->latches.count;
    if (latches)
        sb_source_note(loaded, "cut %zu latch%s: their outputs are variables after the %zu input%s",
                       latches, latches == 1 ? "" : "es", netlist->inputs.count,
                       sb_plural(netlist->inputs.count));
    sb_vec_append(&netlist->inputs, netlist->latches.items, latches);
    for (size_t i = 0; i < netlist->inputs.count; i++) {
        const char *name = name_of(netlist, netlist->inputs.items[i]);
        plan->named |= name != NULL;
        add_variable_name(&plan->names, name);
    }
}

static sb_status find_cone(sb_build_plan *plan, sb_error *error) {
    sb_bytes marks = {0};
    sb_literal roots[] = {plan->output.value, plan->output.care, plan->output.sound};
    sb_status status = SB_OK;
    for (size_t i = 0; i < SB_COUNT(roots) && status == SB_OK; i++)
        status = sb_netlist_cone(plan->netlist, roots[i], &marks, &plan->cone, error);
    sb_vec_free(&marks);
    return status;
}

static sb_status compile(sb_build_plan *plan, const sb_source_options *options, sb_source *loaded,
                         sb_error *error) {
    SB_TRY(pick_output(plan, options, error));
    name_variables(plan, loaded);
    SB_TRY(find_cone(plan, error));
    if (plan->names.count || plan->netlist->undeclared)
        SB_TRY(sb_build_plan_order(plan, options->order, loaded, error));
    SB_TRY(sb_signature_check(&(sb_signature){SB_OBDD, plan->names.count}, error));
    return sb_build_plan_build(plan, loaded, error);
}

static void free_plan(sb_build_plan *plan) {
    sb_netlist_free(plan->netlist);
    sb_vec_free(&plan->cone);
    sb_names_free(&plan->names);
    sb_vec_free(&plan->order);
}

sb_status sb_circuit_load(sb_circuit_reader *read, const sb_input *input, sb_source *loaded,
                          sb_error *error) {
    sb_netlist netlist = sb_netlist_new();
    sb_build_plan plan = {&netlist};
    sb_status status = read(input, &netlist, loaded, error);
    if (status == SB_OK)
        status = compile(&plan, input->options, loaded, error);
    free_plan(&plan);
    return status;
}

/* Moves the loaded OBDD and its care set into a netlist. */
static sb_netlist take_obdd(sb_source *loaded) {
    sb_netlist netlist = sb_netlist_new();
    sb_names names = sb_variable_names(&loaded->model.signature);
    for (uint32_t variable = 0; variable < names.count; variable++)
        sb_netlist_add_input(&netlist, sb_names_at(&names, variable));
    sb_names_free(&names);
    sb_netlist_add_output(&netlist, NULL, sb_netlist_add_obdd(&netlist, &loaded->model.machine));
    if (loaded->has_care)
        netlist.outputs.items[0].care = sb_netlist_add_obdd(&netlist, &loaded->care);
    sb_model_free(&loaded->model);
    sb_machine_free(&loaded->care);
    loaded->model = (sb_model){0};
    loaded->care = (sb_machine){0};
    return netlist;
}

sb_status sb_circuit_reorder(sb_source *loaded, const char *order, sb_error *error) {
    sb_netlist netlist = take_obdd(loaded);
    sb_build_plan plan = {&netlist};
    sb_status status = compile(&plan, &(sb_source_options){.order = order}, loaded, error);
    free_plan(&plan);
    return status;
}

sb_status sb_circuit_rebase(sb_source *loaded, const sb_names *variables, sb_error *error) {
    sb_netlist netlist = take_obdd(loaded);
    sb_build_plan plan = {&netlist, netlist.outputs.items[0]};
    name_variables(&plan, loaded);
    for (uint32_t i = 0; i < variables->count; i++) {
        sb_vec_push(&plan.order, sb_names_add(&plan.names, sb_names_at(variables, i)));
        if (plan.names.count > netlist.inputs.count)
            sb_netlist_add_input(&netlist, NULL);
    }
    sb_status status = find_cone(&plan, error);
    if (status == SB_OK)
        status = sb_build_plan_build(&plan, loaded, error);
    free_plan(&plan);
    return status;
}
