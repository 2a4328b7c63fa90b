/* A DOT file as nodes and edges with decoded labels, and the steps that make a model of them. All
 * of it runs in a child process (see isolate.h), and lives until that ends. */
#pragma once

#include "client/import/automata/label.h"

#include <regex.h>

/* libcgraph needs some 15 times a file's size in memory. */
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

/* What `--labels` settles, a bit each. */
enum {
    SB_LABELS_SYMBOLS = 1,
    SB_LABELS_LISTS = 2,
    SB_LABELS_FIRST_SLASH = 4,
    SB_LABELS_LAST_SLASH = 8,
};

typedef struct {
    void *object;
    unsigned labels;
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

/* Takes the start that `given` names, if it is not NULL. Otherwise finds one, if no arrow did. */
sb_status sb_dot_find_start(const sb_dot_graph *graph, const char *given, sb_sketch *sketch,
                            sb_error *error);

/* Decides between a DFA, a Mealy and a Moore machine, and refuses what only looks like one. */
sb_status sb_dot_find_kind(const sb_dot_graph *graph, sb_sketch *sketch, sb_error *error);

/* A label, or one transition of it, with its output taken off. */
typedef struct {
    sb_arc arc;
    uint32_t inputs; /* in `texts`: one symbol, or a list */
    bool exact;
    bool alone; /* no other edge leaves its state */
} sb_dot_entry;

typedef struct {
    sb_names texts;
    SB_VEC(sb_dot_entry) entries;
} sb_dot_entries;

sb_status sb_dot_take_outputs(const sb_dot_graph *graph, sb_sketch *sketch, sb_dot_entries *found,
                              sb_error *error);
sb_status sb_dot_add_arcs(const sb_dot_graph *graph, const sb_dot_entries *found, sb_sketch *sketch,
                          sb_error *error);

/* What else than a symbol the text may be, as in "a guard"; NULL if nothing. */
const char *sb_dot_other_reading(const regex_t *compiled, const char *text);
/* Compiles the patterns that it needs. */
regex_t *sb_dot_notations(void);

/* The same for a label that only its place gives away. `bits` says that all labels are like it. */
const char *sb_dot_wildcard_reading(const char *text, const sb_dot_entry *entry, bool bits);

/* Whether all texts are vectors of one width, of bits and don't-cares. */
bool sb_dot_are_bits(const sb_names *texts);

/* What follows the input in a label that Sibyl marked as exact: "" or "/OUTPUT". Otherwise NULL. */
const char *sb_dot_exact_rest(const sb_dot_edge *edge);

/* For the DOT that Sibyl writes of an OBDD. */
sb_status sb_dot_read_obdd(const sb_dot_graph *graph, sb_model *model, sb_error *error);
