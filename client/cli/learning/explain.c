/* Prints an explained step, with its queries and its table or trees. */
#include "client/cli/learning/explain.h"

#include "client/arguments/print.h"
#include "client/cli/learning/grid.h"
#include "common/model/model_json.h"

enum {
    LISTED_QUERIES = 12 /* so that a step fits a screen */
};

static const char *mark_of(const json_t *item) {
    return sb_json_flag(item, "new") ? "*" : "";
}

static void print_queries(const json_t *step) {
    const json_t *queries = json_object_get(step, "queries");
    size_t listed = SB_MIN(json_array_size(queries), LISTED_QUERIES);
    for (size_t i = 0; i < listed; i++) {
        const json_t *query = json_array_get(queries, i);
        sb_print(SB_INDENT "? %s → %s%s", sb_json_text(query, "word"),
                 sb_json_text(query, "answer"), *mark_of(query) ? "" : "  (free)");
    }
    json_int_t more = sb_json_integer(step, "asked") - (json_int_t)listed;
    if (more)
        sb_print(SB_INDENT "? and %lld more", more);
}

static void print_observations(const json_t *columns, const json_t *rows) {
    json_t *grid = json_pack("[[ss]]", "table", "");
    for (size_t i = 0; i < json_array_size(columns); i++)
        sb_grid_add(grid, "%s%s", sb_json_text(json_array_get(columns, i), "word"),
                    mark_of(json_array_get(columns, i)));
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        sb_grid_add_line(grid);
        sb_grid_add(grid, "%s", sb_json_flag(row, "in_s") ? "S" : "S·A");
        sb_grid_add(grid, "%s%s", sb_json_text(row, "word"), mark_of(row));
        json_array_extend(json_array_get(grid, i + 1), json_object_get(row, "cells"));
    }
    sb_grid_print(grid);
}

static void print_node(const json_t *node, int depth) {
    const char *kind = sb_json_text(node, "kind"), *edge = sb_json_text(node, "edge");
    const char *title = !strcmp(kind, "test")        ? "test "
                        : !strcmp(kind, "twin-test") ? "twin test "
                                                     : "";
    sb_print(SB_INDENT "%*s%s%s%s%s%s", 2 * depth, "", edge ? edge : "", edge ? ": " : "", title,
             sb_json_text(node, "label"), mark_of(node));
}

static void print_tree(const json_t *tree) {
    const json_t *nodes = json_object_get(tree, "nodes"), *level = json_object_get(tree, "level");
    typedef struct {
        size_t node;
        int depth;
    } visit;
    SB_VEC(visit) stack = {0};
    sb_print("%s", "");
    if (json_is_integer(level))
        sb_print(SB_INDENT "tree T%lld", json_integer_value(level));
    else
        sb_print(SB_INDENT "tree");
    sb_vec_push(&stack, (visit){0, 1});
    while (stack.count) {
        visit at = sb_vec_pop(&stack);
        print_node(json_array_get(nodes, at.node), at.depth);
        for (size_t child = json_array_size(nodes) - 1; child > at.node; child--)
            if (sb_json_integer(json_array_get(nodes, child), "parent") == (json_int_t)at.node)
                sb_vec_push(&stack, (visit){child, at.depth + 1});
    }
    sb_vec_free(&stack);
}

static void print_hypothesis(const json_t *step) {
    sb_model model;
    if (sb_model_from_json(json_object_get(step, "hypothesis"), &model, &(sb_error){""}) != SB_OK)
        return;
    sb_print_machine(&model.signature, &model.machine, step);
    sb_model_free(&model);
}

static bool has_news(const json_t *items) {
    for (size_t i = 0; i < json_array_size(items); i++)
        if (*mark_of(json_array_get(items, i)))
            return true;
    return false;
}

void sb_print_step(size_t number, const json_t *step, const json_t *previous) {
    const json_t *rows = json_object_get(step, "rows"), *trees = json_object_get(step, "trees");
    const json_t *hypothesis = json_object_get(step, "hypothesis");
    bool is_verdict = json_object_get(step, "counterexample") != NULL;
    sb_print("%2zu. %s", number, sb_json_text(step, "why"));
    print_queries(step);
    if (rows && !is_verdict &&
        (has_news(rows) || has_news(json_object_get(step, "columns")) ||
         sb_json_integer(step, "asked")))
        print_observations(json_object_get(step, "columns"), rows);
    for (size_t i = 0; i < json_array_size(trees); i++)
        if (has_news(json_object_get(json_array_get(trees, i), "nodes")))
            print_tree(json_array_get(trees, i));
    bool settled = json_object_get(previous, "pending") && !json_object_get(step, "pending");
    if (hypothesis && (settled || !json_equal(hypothesis, json_object_get(previous, "hypothesis"))))
        print_hypothesis(step);
    sb_print("%s", "");
}
