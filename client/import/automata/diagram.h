/* An automaton as it was drawn: perhaps partial, nondeterministic or with empty moves. */
#pragma once

#include "client/import/reader.h"

typedef struct {
    uint32_t from, to;
    uint32_t symbol; /* SB_NONE for an empty move */
    uint32_t output; /* a Mealy machine's */
    uint32_t line;
} sb_arc;

typedef struct {
    sb_kind kind;
    sb_bytes accepting;   /* a flag a state */
    sb_ids state_outputs; /* a Moore machine's */
    sb_names state_names; /* of the first states; those of a regular expression have none */
    sb_names inputs, outputs;
    SB_VEC(sb_arc) arcs;
    sb_ids starts;
} sb_diagram;

void sb_diagram_free(sb_diagram *diagram);

uint32_t sb_diagram_add_state(sb_diagram *diagram);
/* The state of this name, added if it is new. Unnamed states come after all of these. */
uint32_t sb_diagram_state(sb_diagram *diagram, const char *name);

/* Makes the complete, deterministic model. Of named states, notes what that took. */
sb_status sb_diagram_finish(const sb_diagram *diagram, sb_source *loaded, sb_error *error);

/* Each arc drawn adds a few steps to the subset construction. */
/* Limit (files): steps to determinise an automaton. */
#define SB_MAX_SUBSET_STEPS 200000000U
/* Limit (files): states in all the subsets together, while determinising. */
#define SB_MAX_SUBSET_MEMBERS 32000000U

typedef struct {
    bool branched;    /* some word has two runs, or an empty move */
    bool has_sink;    /* some word has none */
    uint32_t reached; /* named states */
} sb_subset_findings;

/* The subset construction. The caller frees `dfa`, whatever the result. */
sb_status sb_diagram_determinise(const sb_diagram *diagram, sb_machine *dfa,
                                 sb_subset_findings *findings, sb_error *error);
