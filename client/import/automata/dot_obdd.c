/* Reads back the OBDDs of common/draw/dot.c: a dashed edge is low, and a solid one high. */
#include "client/import/automata/dot_graph.h"
#include "common/model/obdd.h"

static sb_status read_signature(const sb_dot_graph *graph, sb_signature *signature,
                                sb_error *error) {
    uint64_t variables;
    if (!sb_parse_number(sb_dot_attribute(graph->object, "variables"), &variables))
        return sb_fail(error, SB_INVALID, "the graph's `variables` must be a number");
    *signature = (sb_signature){SB_OBDD, (uint32_t)SB_MIN(variables, UINT32_MAX)};
    sb_text names = {0};
    sb_dot_decode(sb_dot_attribute(graph->object, "names"), '\0', &names);
    for (size_t at = 0; at < names.count; at += strlen(names.items + at) + 1)
        sb_names_add(&signature->input_names, names.items + at);
    sb_vec_free(&names);
    return sb_signature_check(signature, error);
}

static sb_status add_node(sb_dot_node *node, sb_machine *obdd, sb_error *error) {
    uint64_t number;
    if (!node->out && node->label && sb_parse_number(node->label, &number) && number < SB_SINKS)
        node->state = (uint32_t)number;
    else if (node->out == 2 && sb_parse_number(sb_dot_attribute(node->object, "variable"), &number))
        node->state = sb_obdd_add(obdd, (uint32_t)SB_MIN(number, UINT32_MAX), SB_NONE, SB_NONE);
    else
        return sb_fail(error, SB_INVALID,
                       "node `%s` needs the label 0 or 1, or else a `variable` and two edges",
                       node->name);
    return SB_OK;
}

sb_status sb_dot_read_obdd(const sb_dot_graph *graph, sb_model *model, sb_error *error) {
    SB_TRY(read_signature(graph, &model->signature, error));
    sb_machine *obdd = &model->machine;
    *obdd = sb_machine_new(SB_OBDD, model->signature.inputs);
    obdd->start = SB_NONE;
    sb_dot_node *nodes = graph->nodes.items;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        SB_TRY(add_node(&nodes[i], obdd, error));
        if (!strcmp(nodes[i].name, sb_dot_attribute(graph->object, "start_node")))
            obdd->start = nodes[i].state;
    }
    if (obdd->start == SB_NONE)
        return sb_fail(error, SB_INVALID, "the graph's `start_node` names no node");
    for (size_t i = 0; i < graph->edges.count; i++) {
        const sb_dot_edge *edge = &graph->edges.items[i];
        bool high = !strstr(sb_dot_attribute(edge->object, "style"), "dashed");
        uint32_t *next = &sb_machine_next(obdd, nodes[edge->from].state)[high];
        if (*next != SB_NONE)
            return sb_fail_at(error, edge->line, "node `%s` needs one dashed and one solid edge",
                              nodes[edge->from].name);
        *next = nodes[edge->to].state;
    }
    return sb_signature_check_machine(&model->signature, obdd, error);
}
