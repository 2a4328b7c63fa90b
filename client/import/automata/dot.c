/* Reads a DOT file, step by step, in a child process. */
#include "client/import/automata/automata.h"
#include "client/import/automata/dot_graph.h"
#include "client/import/isolate.h"

static sb_status parse_labels(const char *text, unsigned *labels, sb_error *error) {
    static const char *const words[] = {"symbols", "lists", "first-slash", "last-slash"};
    sb_names given = {0};
    sb_label_split(text, ",", &given);
    for (uint32_t id = 0; id < given.count; id++) {
        const char *word = sb_names_at(&given, id);
        size_t bit = 0;
        while (bit < SB_COUNT(words) && strcmp(word, words[bit]) != 0)
            bit++;
        if (bit == SB_COUNT(words) || *labels >> (bit ^ 1) & 1)
            return sb_fail(error, SB_INVALID,
                           "--labels takes `symbols` or `lists`, `first-slash` or `last-slash`, or "
                           "one of each with a comma between; not `%s`",
                           text);
        *labels |= 1U << bit;
    }
    return SB_OK;
}

/* It frees nothing, since its process ends as soon as the result is copied. */
static sb_status run(void *job, sb_source *loaded, sb_error *error) {
    const sb_input *input = job;
    sb_dot_graph graph = {0};
    SB_TRY(sb_dot_parse(input, &graph, error));
    if (!strcmp(sb_dot_attribute(graph.object, "kind"), "obdd"))
        return sb_dot_read_obdd(&graph, &loaded->model, error);
    const char *labels = input->options->labels;
    SB_TRY(parse_labels(labels ? labels : sb_dot_attribute(graph.object, "labels"), &graph.labels,
                        error));
    sb_sketch sketch = {.diagram.kind = SB_DFA, .loaded = loaded};
    SB_TRY(sb_dot_find_states(&graph, &sketch, error));
    SB_TRY(sb_dot_find_kind(&graph, &sketch, error));
    sb_dot_entries found = {0};
    SB_TRY(sb_dot_take_outputs(&graph, &sketch, &found, error));
    SB_TRY(sb_dot_add_arcs(&graph, &found, &sketch, error));
    SB_TRY(sb_dot_find_start(&graph, input->options->start, &sketch, error));
    return sb_diagram_finish(&sketch.diagram, loaded, error);
}

sb_status sb_read_dot(const sb_input *input, sb_source *loaded, sb_error *error) {
    if (input->size > SB_MAX_DOT_FILE)
        return sb_fail(error, SB_LIMIT,
                       "it is over the limit of %u MiB for DOT; use model JSON for such a size",
                       SB_MAX_DOT_FILE >> 20);
    return sb_isolate(run, (void *)input, loaded, error);
}
