/* Reads a DOT file, step by step, in a child process. */
#include "client/import/automata/automata.h"
#include "client/import/automata/dot_graph.h"
#include "client/import/isolate.h"

static sb_status run(void *input, sb_source *loaded, sb_error *error) {
    sb_dot_graph graph = {0};
    SB_TRY(sb_dot_parse(input, &graph, error));
    if (!strcmp(sb_dot_attribute(graph.object, "kind"), "obdd"))
        return sb_dot_read_obdd(&graph, &loaded->model, error);
    sb_sketch sketch = {.diagram.kind = SB_DFA, .loaded = loaded};
    SB_TRY(sb_dot_find_states(&graph, &sketch, error));
    SB_TRY(sb_dot_find_kind(&graph, &sketch, error));
    SB_TRY(sb_dot_find_start(&graph, &sketch, error));
    SB_TRY(sb_dot_add_arcs(&graph, &sketch, error));
    return sb_diagram_finish(&sketch.diagram, loaded, error);
}

sb_status sb_read_dot(const sb_input *input, sb_source *loaded, sb_error *error) {
    if (input->size > SB_MAX_DOT_FILE)
        return sb_fail(error, SB_LIMIT,
                       "it is over the limit of %u MiB for DOT; use model JSON for such a size",
                       SB_MAX_DOT_FILE >> 20);
    return sb_isolate(run, (void *)input, loaded, error);
}
