/* Witten and Bell's interpolation (1991): the more different targets a context has seen, the larger
 * the share that it leaves to the next broader one. So on a machine with no pattern, the prior
 * stays near uniform. */
#include "common/learn/own/mealy/prior.h"

enum {
    BY_OUTPUT = 2,
    BROADEST,
    CONTEXTS
};

/* Times `different`, for each context. The narrowest has the fewest transitions to go by. */
static const double ESCAPE[CONTEXTS] = {4, 2, 2, 2};

/* From the narrowest: state and output; input and output; output; none. */
static uint64_t context_of(const sb_machine *machine, uint32_t transition, unsigned level) {
    uint32_t output = level < BROADEST ? machine->labels.items[transition] : 0;
    uint32_t detail[CONTEXTS] = {transition / machine->inputs, transition % machine->inputs};
    return sb_pair(detail[level], output * CONTEXTS + level);
}

/* Another broadest context, with each pair of output and target once (Kneser and Ney, 1995). */
static uint64_t context_of_pairs(void) {
    return sb_pair(1, BROADEST);
}

void sb_prior_free(sb_prior *prior) {
    sb_vec_free(&prior->contexts);
    sb_map_free(&prior->by_context);
    sb_map_free(&prior->counts);
    sb_vec_free(&prior->noted);
    sb_vec_free(&prior->chances);
}

/* Whether the target has come into the context, or left it. */
static bool count_in(sb_prior *prior, uint64_t context, uint32_t target, int change) {
    uint32_t *id = sb_map_at(&prior->by_context, context);
    if (*id == SB_NONE) {
        *id = (uint32_t)prior->contexts.count;
        sb_vec_resize(&prior->contexts, prior->contexts.count + 1);
    }
    sb_context_counts *seen = &prior->contexts.items[*id];
    uint32_t *count = sb_map_at(&prior->counts, sb_pair(*id, target));
    if (*count == SB_NONE)
        *count = 0;
    seen->different -= *count > 0;
    *count += (uint32_t)change;
    seen->different += *count > 0;
    seen->total += (uint32_t)change;
    return *count == (change > 0 ? 1 : 0);
}

static void count_as(sb_prior *prior, const sb_machine *machine, uint32_t transition,
                     uint32_t target, int change) {
    if (target == transition / machine->inputs)
        target = SB_NONE;
    for (unsigned level = 0; level < CONTEXTS; level++)
        if (count_in(prior, context_of(machine, transition, level), target, change) &&
            level == BY_OUTPUT)
            count_in(prior, context_of_pairs(), target, change);
}

void sb_prior_forget(sb_prior *prior, const sb_machine *machine, uint32_t transition) {
    while (prior->noted.count <= transition)
        sb_vec_push(&prior->noted, SB_NONE);
    if (prior->noted.items[transition] != SB_NONE)
        count_as(prior, machine, transition, prior->noted.items[transition], -1);
    prior->noted.items[transition] = SB_NONE;
}

void sb_prior_count(sb_prior *prior, const sb_machine *machine, uint32_t transition) {
    sb_prior_forget(prior, machine, transition);
    prior->noted.items[transition] = machine->next.items[transition];
    count_as(prior, machine, transition, machine->next.items[transition], 1);
}

static double count_of(const sb_prior *prior, uint32_t id, uint32_t target) {
    uint32_t count = sb_map_get(&prior->counts, sb_pair(id, target));
    return count == SB_NONE ? 0 : count;
}

const double *sb_prior_predict(sb_prior *prior, const sb_machine *machine, uint32_t transition,
                               const sb_ids *states) {
    prior->chances.count = 0;
    sb_vec_resize(&prior->chances, states->count);
    uint32_t source = transition / machine->inputs;
    double *chances = prior->chances.items, left = 1;
    for (unsigned level = 0; level < CONTEXTS; level++) {
        uint64_t context = level == BROADEST && prior->doubts_rare_outputs
                               ? context_of_pairs()
                               : context_of(machine, transition, level);
        uint32_t id = sb_map_get(&prior->by_context, context);
        if (id == SB_NONE || !prior->contexts.items[id].total)
            continue;
        const sb_context_counts *seen = &prior->contexts.items[id];
        double escape = ESCAPE[level] * seen->different;
        double each = left / (seen->total + escape);
        for (size_t i = 0; i < states->count; i++) {
            chances[i] += each * count_of(prior, id, states->items[i]);
            if (states->items[i] == source)
                chances[i] += each * count_of(prior, id, SB_NONE);
        }
        left = each * escape;
    }
    for (size_t i = 0; i < states->count; i++)
        chances[i] += left / machine->size;
    return chances;
}
