/* A DOT file as nodes and edges with decoded labels, and the steps that make a model of them. All
 * of it runs in a child process (see isolate.h), and lives until that ends. */
#pragma once

#include "client/import/automata/label.h"

/* libcgraph needs some 15 times a file's size in memory (docs/reference/formats.md). */
/* Limit (files): bytes in a DOT file to be read. */
#define SB_MAX_DOT_FILE (64U << 20)

typedef struct {
    void *object; /* for sb_dot_attribute */
    const char *name;
    char *label;                    /* NULL if it has none of its own */
    uint32_t in, out, labelled_out; /* edges */
    uint32_t state;                 /* SB_NONE for a marker or a caption */
} sb_dot_node;

typedef struct {
    void *object;
    uint32_t from, to, line;
    char *label; /* trimmed, with a newline between lines */
    bool html;
} sb_dot_edge;

typedef struct {
    void *object;
    SB_VEC(sb_dot_node) nodes; /* both in the file's order */
    SB_VEC(sb_dot_edge) edges;
} sb_dot_graph;

sb_status sb_dot_parse(const sb_input *input, sb_dot_graph *graph, sb_error *error);

/* As written; "" if it is not set. */
const char *sb_dot_attribute(void *object, const char *name);
bool sb_dot_is_invisible(void *object);

/* Appends what Graphviz would show of an attribute, with `line_break` between lines. */
void sb_dot_decode(const char *attribute, char line_break, sb_text *text);

/* Tells states from markers, and finds the accepting ones. Leaves only the edges between states. */
sb_status sb_dot_find_states(sb_dot_graph *graph, sb_sketch *sketch, sb_error *error);

/* Picks a start, if no arrow marked one. */
sb_status sb_dot_find_start(const sb_dot_graph *graph, sb_sketch *sketch, sb_error *error);

/* Decides between a DFA and a Mealy machine, and refuses what only looks like one. */
sb_status sb_dot_find_kind(const sb_dot_graph *graph, sb_sketch *sketch, sb_error *error);

sb_status sb_dot_add_arcs(const sb_dot_graph *graph, sb_sketch *sketch, sb_error *error);

/* What follows the input in a label that Sibyl marked as exact: "" or "/OUTPUT". Otherwise NULL. */
const char *sb_dot_exact_rest(const sb_dot_edge *edge);

/* For the DOT that Sibyl writes of an OBDD. */
sb_status sb_dot_read_obdd(const sb_dot_graph *graph, sb_model *model, sb_error *error);
