/* Witten and Bell's interpolation (1991): the more different targets a context has seen, the larger
 * the share that it leaves to the next broader one. So on a machine with no habits, the prior stays
 * near uniform. */
#include "common/learn/own/mealy/prior.h"

enum {
    CONTEXTS = 4
};

/* Times `different`, for each context. */
static const double ESCAPE[CONTEXTS] = {4, 2, 2, 2};

/* From the narrowest: state and output; input and output; output; none. */
static uint64_t context_of(const sb_machine *machine, uint32_t transition, unsigned level) {
    uint32_t output = level < 3 ? machine->labels.items[transition] : 0;
    uint32_t detail[CONTEXTS] = {transition / machine->inputs, transition % machine->inputs};
    return sb_pair(detail[level], output * CONTEXTS + level);
}

void sb_habits_free(sb_habits *habits) {
    sb_vec_free(&habits->habits);
    sb_map_free(&habits->by_context);
    sb_map_free(&habits->counts);
    sb_vec_free(&habits->noted);
    sb_vec_free(&habits->chances);
}

static void count_in(sb_habits *habits, uint64_t context, uint32_t target, int change) {
    uint32_t *id = sb_map_at(&habits->by_context, context);
    if (*id == SB_NONE) {
        *id = (uint32_t)habits->habits.count;
        sb_vec_resize(&habits->habits, habits->habits.count + 1);
    }
    sb_habit *habit = &habits->habits.items[*id];
    uint32_t *count = sb_map_at(&habits->counts, sb_pair(*id, target));
    if (*count == SB_NONE)
        *count = 0;
    habit->different -= *count > 0;
    *count += (uint32_t)change;
    habit->different += *count > 0;
    habit->total += (uint32_t)change;
}

static void count_as(sb_habits *habits, const sb_machine *machine, uint32_t transition,
                     uint32_t target, int change) {
    for (unsigned level = 0; level < CONTEXTS; level++)
        count_in(habits, context_of(machine, transition, level),
                 target == transition / machine->inputs ? SB_NONE : target, change);
}

void sb_habits_forget(sb_habits *habits, const sb_machine *machine, uint32_t transition) {
    while (habits->noted.count <= transition)
        sb_vec_push(&habits->noted, SB_NONE);
    if (habits->noted.items[transition] != SB_NONE)
        count_as(habits, machine, transition, habits->noted.items[transition], -1);
    habits->noted.items[transition] = SB_NONE;
}

void sb_habits_note(sb_habits *habits, const sb_machine *machine, uint32_t transition) {
    sb_habits_forget(habits, machine, transition);
    habits->noted.items[transition] = machine->next.items[transition];
    count_as(habits, machine, transition, machine->next.items[transition], 1);
}

static double count_of(const sb_habits *habits, uint32_t id, uint32_t target) {
    uint32_t count = sb_map_get(&habits->counts, sb_pair(id, target));
    return count == SB_NONE ? 0 : count;
}

const double *sb_habits_predict(sb_habits *habits, const sb_machine *machine, uint32_t transition,
                                const sb_ids *states) {
    habits->chances.count = 0;
    sb_vec_resize(&habits->chances, states->count);
    uint32_t source = transition / machine->inputs;
    double *chances = habits->chances.items, left = 1;
    for (unsigned level = 0; level < CONTEXTS; level++) {
        uint32_t id = sb_map_get(&habits->by_context, context_of(machine, transition, level));
        if (id == SB_NONE || !habits->habits.items[id].total)
            continue;
        const sb_habit *habit = &habits->habits.items[id];
        double escape = ESCAPE[level] * habit->different;
        double each = left / (habit->total + escape);
        for (size_t i = 0; i < states->count; i++) {
            chances[i] += each * count_of(habits, id, states->items[i]);
            if (states->items[i] == source)
                chances[i] += each * count_of(habits, id, SB_NONE);
        }
        left = each * escape;
    }
    for (size_t i = 0; i < states->count; i++)
        chances[i] += left / machine->size;
    return chances;
}
