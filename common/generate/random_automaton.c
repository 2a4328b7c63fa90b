/* Minimal automata with exactly n states, uniform transitions and fair labels.
 *
 * The reachable part of a random table of N rows has about vN of them, where v = 1 - exp(-kv), and
 * is uniform given its size. So we draw that part of a table of n / v rows, breadth first, and keep
 * it if it has n states and is minimal. Hitting n takes about sqrt(n) draws. Where those cost too
 * much, a draw that would overshoot sends its last few transitions to known states instead. */
#include "common/generate/family.h"

#include <math.h>

/* What a key gives depends on these, so they are part of the stored format. */
enum {
    EXACT_TRANSITIONS = 1 << 21, /* spent on exact draws; enough for thousands of states */
    FIXED_POINT_STEPS = 64       /* to solve for v; with k > 1, each more than halves the error */
};

static uint64_t table_rows(const sb_shape *shape) {
    double reachable = 1;
    for (int i = 0; i < FIXED_POINT_STEPS; i++)
        reachable = 1 - exp(-(double)shape->inputs * reachable);
    return (uint64_t)llround(shape->size / reachable);
}

/* Whether the draw gave n states. If `exact`, it also must not have wanted more. */
static bool draw_transitions(sb_machine *machine, uint64_t rows, bool exact, sb_random *random) {
    uint32_t found = 1;
    for (uint32_t state = 0; state < found; state++)
        for (uint32_t a = 0; a < machine->width; a++) {
            uint64_t next = sb_random_below(random, rows);
            if (next >= found && found == machine->size && exact)
                return false;
            if (next >= found)
                next = found < machine->size ? found++ : sb_random_below(random, found);
            sb_machine_next(machine, state)[a] = (uint32_t)next;
        }
    return found == machine->size;
}

/* Over one letter, every reachable automaton is a path that loops back. */
static bool draw_lasso(sb_machine *machine, sb_random *random) {
    for (uint32_t state = 0; state + 1 < machine->size; state++)
        machine->next.items[state] = state + 1;
    sb_vec_last(&machine->next) = (uint32_t)sb_random_below(random, machine->size);
    return true;
}

static bool label_minimally(sb_machine *machine, uint32_t labels, sb_random *random) {
    for (size_t i = 0; i < machine->labels.count; i++)
        machine->labels.items[i] = (uint32_t)sb_random_below(random, labels);
    sb_machine minimal = sb_machine_minimal(machine);
    bool whole = minimal.size == machine->size;
    sb_machine_free(&minimal);
    return whole;
}

sb_status sb_random_automaton_check(const sb_shape *shape, sb_error *error) {
    if (shape->outputs == 1 && shape->size > 1)
        return sb_fail(error, SB_INVALID, "a minimal machine with one output has one state");
    return SB_OK;
}

const char *sb_random_automaton(const sb_shape *shape, sb_random *random, sb_machine *machine) {
    uint32_t labels = sb_kind_has_outputs(shape->kind) ? shape->outputs : 2;
    *machine = sb_machine_new(shape->kind, shape->inputs);
    sb_machine_resize(machine, shape->size);
    uint64_t rows = table_rows(shape), exact_draws = EXACT_TRANSITIONS / machine->next.count;
    for (uint64_t draw = 0;; draw++) {
        bool drawn = shape->inputs == 1
                         ? draw_lasso(machine, random)
                         : draw_transitions(machine, rows, draw < exact_draws, random);
        if (drawn && label_minimally(machine, labels, random))
            return "uniform transitions";
    }
}
