/* In a protocol, most inputs are out of place in most states. They are ignored or refused, or they
 * end the session, and their arrows would hide the few that make progress. */
#include "common/draw/fold.h"

enum {
    FEWEST_INPUTS = 4,  /* with fewer, a whole picture is readable */
    FEWEST_BY_RULE = 3, /* inputs that a state treats alike, for that to look like its default */
};

/* Of the transitions. In a random machine of n states, about 1/n of them fold. */
static const double LEAST_FOLDED = 0.4;

static uint32_t inputs_leading(const sb_machine *machine, uint32_t from, uint32_t to) {
    uint32_t count = 0;
    for (uint32_t symbol = 0; symbol < machine->inputs; symbol++)
        count += sb_machine_next(machine, from)[symbol] == to;
    return count;
}

/* A final state that few others lead to is a goal, and keeps its arrows. */
static uint32_t find_trap(const sb_machine *machine) {
    uint32_t trap = SB_NONE, most = SB_MAX(machine->size / 2, 2U);
    for (uint32_t state = 0; state < machine->size; state++) {
        if (inputs_leading(machine, state, state) < machine->inputs)
            continue;
        uint32_t sources = 0;
        for (uint32_t from = 0; from < machine->size; from++)
            sources += inputs_leading(machine, from, state) > 0;
        if (sources > most) {
            most = sources;
            trap = state;
        }
    }
    return trap;
}

static int by_size(const void *first, const void *second) {
    const sb_bundle *a = first, *b = second;
    if (a->count != b->count)
        return a->count < b->count ? -1 : 1;
    return sb_pair(a->target, a->output) < sb_pair(b->target, b->output) ? -1 : 1;
}

static void list_bundles(const sb_machine *machine, uint32_t state, sb_bundles *bundles) {
    sb_map places = {0};
    bundles->count = 0;
    sb_bundle *all = sb_vec_extend(bundles, machine->inputs);
    uint32_t count = 0;
    for (uint32_t symbol = 0; symbol < machine->inputs; symbol++) {
        sb_bundle bundle = {sb_machine_labels(machine, state)[symbol],
                            sb_machine_next(machine, state)[symbol]};
        uint32_t *place = sb_map_at(&places, sb_pair(bundle.output, bundle.target));
        if (*place == SB_NONE) {
            *place = count++;
            all[*place] = bundle;
        }
        all[*place].count++;
    }
    sb_map_free(&places);
    bundles->count = count;
    qsort(all, count, sizeof *all, by_size);
}

void sb_fold_state(const sb_folding *folding, uint32_t state, sb_bundles *folded) {
    list_bundles(folding->machine, state, folded);
    size_t kept = 0;
    for (size_t i = 0; i < folded->count; i++) {
        sb_bundle bundle = folded->items[i];
        bool is_default = i + 1 == folded->count && bundle.count >= FEWEST_BY_RULE;
        if (bundle.target == state || bundle.target == folding->trap ||
            (is_default && bundle.target == folding->machine->start))
            folded->items[kept++] = bundle;
    }
    folded->count = kept;
}

sb_folding sb_folding_of(const sb_machine *machine) {
    sb_folding folding = {machine, false, SB_NONE};
    if (!sb_kind_labels_transitions(machine->kind) || machine->inputs < FEWEST_INPUTS ||
        machine->size <= 2)
        return folding;
    folding.trap = find_trap(machine);
    sb_bundles folded = {0};
    double transitions = 0;
    for (uint32_t state = 0; state < machine->size; state++) {
        sb_fold_state(&folding, state, &folded);
        for (size_t i = 0; i < folded.count; i++)
            transitions += folded.items[i].count;
    }
    sb_vec_free(&folded);
    folding.applies = transitions >= LEAST_FOLDED * machine->size * machine->inputs;
    return folding;
}
