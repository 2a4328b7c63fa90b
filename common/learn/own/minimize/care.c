/* Walks a function, its care set and a candidate together, within a bound on the work. */
#include "common/learn/own/minimize/care.h"

#include "common/base/limits.h"

enum {
    FUNCTION,
    CARE,
    CANDIDATE,
    DIAGRAMS
};

enum {
    NODE_BITS = 21,
    VISITS_A_STEP = 400000, /* keeps the default effort within about 100 MB; see is_new */
    BOTH_EDGES = 3
};

_Static_assert(SB_MAX_STATES < 1 << NODE_BITS, "three nodes make one key");

/* A visit costs one more step for each VISITS_A_STEP before it in the same pass, so that memory
 * grows only as the square root of the work. */
static bool is_new(sb_care_check *check, sb_map *seen, const uint32_t *nodes) {
    uint64_t key = (uint64_t)nodes[CANDIDATE] << NODE_BITS | nodes[CARE];
    size_t before = seen->count;
    *sb_map_at(seen, key << NODE_BITS | nodes[FUNCTION]) = 0;
    if (seen->count == before)
        return false;
    check->work += before / VISITS_A_STEP;
    return true;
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
sb_comparison sb_care_compare(sb_care_check *check, const sb_machine *candidate,
                              sb_symbol *assignment) {
    const sb_machine *diagrams[] = {check->function, check->care, candidate};
    struct sb_care_step root = {{check->function->start, check->care->start, candidate->start}};
    sb_map seen = {0};
    check->stack.count = 0;
    if (candidate->size > SB_MAX_STATES)
        return SB_UNDECIDED;
    if (is_open(&root))
        push(check, diagrams, root);
    while (check->work < check->most_work && check->stack.count &&
           sb_vec_last(&check->stack).variable < candidate->inputs) {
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
    if (check->work >= check->most_work)
        return SB_UNDECIDED;
    for (size_t i = 0; i + 1 < check->stack.count; i++)
        sb_assignment_set(assignment, check->stack.items[i].variable, check->stack.items[i].bit);
    return check->stack.count ? SB_DIFFERENT : SB_SAME;
}

/* Sets bit b of used[v] where some assignment in the care set leaves node v on b. */
static void mark_used_edges(sb_care_check *check, uint8_t *used) {
    const sb_machine *diagrams[] = {check->function, check->care, check->function};
    sb_map seen = {0};
    check->stack.count = 0;
    push(check, diagrams, (struct sb_care_step){{check->function->start, check->care->start}});
    while (check->work < check->most_work && check->stack.count) {
        struct sb_care_step step = sb_vec_pop(&check->stack);
        for (int bit = 0; bit < 2 && step.nodes[FUNCTION] >= SB_SINKS; bit++) {
            step.bit = bit;
            struct sb_care_step child = child_of(diagrams, &step);
            if (child.nodes[CARE] && child.nodes[FUNCTION] != step.nodes[FUNCTION])
                used[step.nodes[FUNCTION]] |= 1 << bit;
            if (child.nodes[CARE] && is_new(check, &seen, child.nodes))
                push(check, diagrams, child);
        }
    }
    sb_map_free(&seen);
}

sb_machine sb_care_compact(sb_care_check *check) {
    sb_machine obdd = sb_machine_copy(check->function);
    uint8_t *used = sb_alloc(obdd.size, sizeof *used);
    mark_used_edges(check, used);
    for (uint32_t node = SB_SINKS; node < obdd.size && check->work < check->most_work; node++) {
        uint32_t *children = sb_machine_next(&obdd, node);
        if (used[node] != BOTH_EDGES)
            children[0] = children[1] = children[used[node] / 2];
    }
    sb_machine reduced = sb_machine_minimal(&obdd);
    sb_machine_free(&obdd);
    free(used);
    return reduced;
}

void sb_care_check_free(sb_care_check *check) {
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
