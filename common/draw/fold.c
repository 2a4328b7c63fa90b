/* In a protocol, most inputs are out of place in most states. They are ignored or refused, or they
 * end the session, and their arrows would hide the few that make progress. */
#include "common/draw/fold.h"

enum {
    FEWEST_INPUTS = 4,  /* with fewer, a whole picture is readable */
    FEWEST_BY_RULE = 3, /* inputs that a state treats alike, for that to look like its default */
    STATES_A_TRAP_STATE = 8, /* a larger region that nothing leaves is a phase of the protocol */
};

/* Of the transitions. In a random machine of n states, about 1/n of them fold. */
static const double LEAST_FOLDED = 0.4;

static bool is_among(const sb_ids *states, uint32_t state) {
    for (size_t i = 0; i < states->count; i++)
        if (states->items[i] == state)
            return true;
    return false;
}

/* The states outside a region that have a transition into it. */
static uint32_t count_sources(const sb_machine *machine, const sb_ids *region) {
    uint32_t sources = 0;
    for (uint32_t state = 0; state < machine->size; state++) {
        bool enters = false;
        for (uint32_t symbol = 0; symbol < machine->inputs && !enters; symbol++)
            enters = is_among(region, sb_machine_next(machine, state)[symbol]);
        sources += enters && !is_among(region, state);
    }
    return sources;
}

/* A final state that few others lead to is a goal, and keeps its arrows. */
static void find_trap(const sb_machine *machine, sb_ids *trap) {
    uint32_t most = SB_MAX(machine->size / 2, 2U) - 1;
    sb_machine from = *machine;
    sb_ids region = {0};
    for (from.start = 0; from.start < machine->size; from.start++) {
        region.count = 0;
        sb_machine_reach(&from, &region);
        bool is_small = region.count == 1 || region.count * STATES_A_TRAP_STATE <= machine->size;
        uint32_t sources = is_small ? count_sources(machine, &region) : 0;
        if (sources > most) {
            most = sources;
            trap->count = 0;
            sb_vec_append(trap, region.items, region.count);
        }
    }
    sb_vec_free(&region);
}

bool sb_folding_traps(const sb_folding *folding, uint32_t state) {
    return is_among(&folding->trap, state);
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
        if (bundle.target == state || sb_folding_traps(folding, bundle.target) ||
            (is_default && bundle.target == folding->machine->start))
            folded->items[kept++] = bundle;
    }
    folded->count = kept;
}

sb_folding sb_folding_of(const sb_machine *machine) {
    sb_folding folding = {machine};
    if (!sb_kind_labels_transitions(machine->kind) || machine->inputs < FEWEST_INPUTS ||
        machine->size <= 2)
        return folding;
    find_trap(machine, &folding.trap);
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
