#include "common/learn/obdd/minimize/care.h"

enum {
    FUNCTION,
    CARE,
    CANDIDATE,
    DIAGRAMS
};

static bool is_new(sb_care_check *check, sb_map *seen, const uint32_t *nodes) {
    uint32_t *pair = sb_map_at(&check->pairs, sb_pair(nodes[FUNCTION], nodes[CARE]));
    if (*pair == SB_NONE)
        *pair = (uint32_t)check->pairs.count;
    size_t before = seen->count;
    *sb_map_at(seen, sb_pair(*pair, nodes[CANDIDATE])) = 0;
    return seen->count > before;
}

/* Whether anything below the step is left to look at. */
static bool is_open(const struct sb_care_step *step) {
    const uint32_t *nodes = step->nodes;
    return nodes[CARE] && (nodes[FUNCTION] >= SB_SINKS || nodes[FUNCTION] != nodes[CANDIDATE]);
}

static void push(sb_care_check *check, const sb_machine *const *diagrams,
                 struct sb_care_step step) {
    step.variable = SB_NONE;
    for (int i = 0; i < DIAGRAMS; i++)
        step.variable = SB_MIN(step.variable, sb_obdd_variable(diagrams[i], step.nodes[i]));
    sb_vec_push(&check->stack, step);
    check->work++;
}

static struct sb_care_step child_of(const sb_machine *const *diagrams,
                                    const struct sb_care_step *step) {
    struct sb_care_step child = {0};
    for (int i = 0; i < DIAGRAMS; i++)
        child.nodes[i] = sb_obdd_variable(diagrams[i], step->nodes[i]) == step->variable
                             ? sb_machine_next(diagrams[i], step->nodes[i])[step->bit]
                             : step->nodes[i];
    return child;
}

/* Depth first through the three diagrams together. On a difference, the stack is the way to it. */
bool sb_care_differs(sb_care_check *check, const sb_machine *candidate, sb_symbol *assignment) {
    const sb_machine *diagrams[] = {check->function, check->care, candidate};
    struct sb_care_step root = {{check->function->start, check->care->start, candidate->start}};
    sb_map seen = {0};
    check->stack.count = 0;
    if (is_open(&root))
        push(check, diagrams, root);
    while (check->stack.count && sb_vec_last(&check->stack).variable < candidate->inputs) {
        struct sb_care_step *step = &sb_vec_last(&check->stack);
        if (step->tried == 2) {
            check->stack.count--;
            continue;
        }
        step->bit = sb_assignment_get(assignment, step->variable) != step->tried++;
        struct sb_care_step child = child_of(diagrams, step);
        if (is_open(&child) && is_new(check, &seen, child.nodes))
            push(check, diagrams, child);
    }
    sb_map_free(&seen);
    for (size_t i = 0; i + 1 < check->stack.count; i++)
        sb_assignment_set(assignment, check->stack.items[i].variable, check->stack.items[i].bit);
    return check->stack.count > 0;
}

void sb_care_check_free(sb_care_check *check) {
    sb_map_free(&check->pairs);
    sb_vec_free(&check->stack);
}

void sb_care_enter(const sb_machine *care, sb_symbol *assignment) {
    for (uint32_t node = care->start; node >= SB_SINKS;) {
        const uint32_t *children = sb_machine_next(care, node);
        uint32_t variable = sb_obdd_variable(care, node);
        if (!children[sb_assignment_get(assignment, variable)])
            sb_assignment_flip(assignment, variable);
        node = children[sb_assignment_get(assignment, variable)];
    }
}
