/* How a learner tells what it is doing, for `learn --explain` and the classroom's replays.
 *
 * Each sentence ends a step. The narrator adds the queries asked since the last one, the hypothesis
 * and, through the learner's `show`, its table or trees. With no narrator a sentence costs one
 * test, and its arguments are not evaluated. */
#pragma once

#include "common/base/text.h"
#include "common/oracle/oracle.h"

#define SB_EXPLAIN(oracle, ...)                                                                    \
    ((oracle)->narrator ? sb_explain_step((oracle)->narrator, __VA_ARGS__) : (void)0)

__attribute__((format(printf, 2, 3))) void sb_explain_step(sb_narrator *narrator,
                                                           const char *format, ...);

/* Each lends its text until the step ends: a word, a verdict or outputs, and variables
 * [first, end) of an assignment. */
const char *sb_word_text(sb_narrator *narrator, sb_word word);
const char *sb_answer_text(sb_narrator *narrator, sb_word answer);
const char *sb_bits_text(sb_narrator *narrator, sb_word assignment, uint32_t first, uint32_t end);

/* The same for any text, which it takes over. */
const char *sb_step_text(sb_narrator *narrator, sb_text *text);

/* The rest are for `show`. Gives the next row of the hypothesis its access string, or NULL. */
void sb_show_access(sb_narrator *narrator, const char *access);

/* Where an edge of the hypothesis is known to lead, if the learner has yet to write that down. A
 * `pending` one is still being sifted, and `target` is only a state that it may reach. */
void sb_show_edge(sb_narrator *narrator, uint32_t row, uint32_t column, uint32_t target,
                  bool pending);

/* An edge that this step has taken one level down. */
void sb_show_sifted(sb_narrator *narrator, uint32_t row, uint32_t column);

/* An observation table: its columns, then each row followed by the cells that it has so far. */
void sb_show_column(sb_narrator *narrator, const char *suffix);
void sb_show_row(sb_narrator *narrator, const char *prefix, bool in_s);
void sb_show_cell(sb_narrator *narrator, const char *outcome);

typedef struct {
    enum {
        SB_SHOWN_TEST,
        SB_SHOWN_TWIN_TEST,
        SB_SHOWN_LEAF,
        SB_SHOWN_MU
    } kind;
    uint32_t parent;   /* as sb_show_node gave it; SB_NONE at the root */
    const char *edge;  /* the outcome that leads here from the parent */
    const char *label; /* a test's distinguishing string, or a leaf's access string */
    uint32_t row;      /* a leaf's, in the hypothesis */
} sb_shown_node;

/* A classification tree, then its nodes, each after its parent. `level` is SB_NONE unless there is
 * a tree for each length of string. */
void sb_show_tree(sb_narrator *narrator, uint32_t level);
uint32_t sb_show_node(sb_narrator *narrator, sb_shown_node node);
