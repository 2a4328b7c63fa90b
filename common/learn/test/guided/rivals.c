/* Samples states that may resemble a given one, and ranks them by how their rows differ. */
#include "common/learn/test/guided/rivals.h"

#include <math.h>

typedef enum {
    TWIN,
    PREDECESSOR,
    SUCCESSOR,
    ENTERED_ALIKE, /* by a transition with the same symbol and label */
    LEFT_ALIKE,
    ANY_STATE
} source;

/* Rivals are drawn from these in turn. */
static const source sources[] = {TWIN,          ENTERED_ALIKE, LEFT_ALIKE, PREDECESSOR,
                                 ENTERED_ALIKE, LEFT_ALIKE,    SUCCESSOR,  ANY_STATE};

enum {
    RIVALS = 3 * SB_COUNT(sources)
};

/* In the distance between two states, a different target beside a different label. */
static const double TARGET_DISTANCE = 0.2;
/* How a state was entered says more than its row, of which the hypothesis may have little right. */
static const double ENTRY_DISCOUNT = 0.45;
/* Above 1, this favours short stretches of rivals, and so gives far ones more chance. */
static const double STRETCH_POWER = 1.5;
/* The separating words drawn, of which the least tried is taken. */
static const unsigned ENDING_DRAWS = 6;
/* What its being new after the last two changes of state is worth, beside new after the last. */
static const double DEEP_ENDING = 0.55;

typedef struct {
    uint32_t states[RIVALS];
    double distances[RIVALS];
} rivals;

static uint32_t draw_exit(sb_walker *walker, uint32_t state) {
    const sb_survey *survey = &walker->survey;
    return state * survey->machine.inputs +
           sb_survey_draw(survey, &survey->to_walk, state, walker->random);
}

static uint32_t draw_rival(sb_walker *walker, uint32_t state, source from) {
    const sb_survey *survey = &walker->survey;
    const sb_machine *machine = &survey->machine;
    uint32_t entry = state == walker->state ? walker->entry : survey->entry.items[state];
    if (from == TWIN)
        return survey->twin.items[state];
    if (from == PREDECESSOR && entry != SB_NONE)
        return entry / machine->inputs;
    if (from == ENTERED_ALIKE && entry != SB_NONE)
        return machine->next.items[sb_survey_draw_alike(survey, entry, walker->random)];
    if (from == SUCCESSOR)
        return machine->next.items[draw_exit(walker, state)];
    if (from == LEFT_ALIKE)
        return sb_survey_draw_alike(survey, draw_exit(walker, state), walker->random) /
               machine->inputs;
    return sb_walker_below(walker, machine->size);
}

/* How much their rows differ. Two loops count as the same target. */
static double distance(const sb_survey *survey, uint32_t a, uint32_t b) {
    const sb_machine *machine = &survey->machine;
    const uint32_t *next_a = sb_machine_next(machine, a), *next_b = sb_machine_next(machine, b);
    const uint32_t *shown_a = survey->shown.items + (size_t)a * machine->inputs;
    const uint32_t *shown_b = survey->shown.items + (size_t)b * machine->inputs;
    uint32_t labels = 0, targets = 0;
    for (uint32_t symbol = 0; symbol < machine->inputs; symbol++) {
        labels += shown_a[symbol] != shown_b[symbol];
        targets += next_a[symbol] != next_b[symbol] && (next_a[symbol] != a || next_b[symbol] != b);
    }
    return labels + TARGET_DISTANCE * targets;
}

static double recall_distance(sb_walker *walker, uint32_t a, uint32_t b) {
    sb_known_distance *known = &walker->distances[sb_mix(a, b) % SB_KNOWN_DISTANCES];
    if (known->pair != sb_pair(a, b))
        *known = (sb_known_distance){sb_pair(a, b), distance(&walker->survey, a, b)};
    return known->distance;
}

static rivals draw_rivals(sb_walker *walker, uint32_t state) {
    rivals drawn;
    for (size_t i = 0; i < RIVALS; i++) {
        source from = sources[i % SB_COUNT(sources)];
        uint32_t rival = drawn.states[i] = draw_rival(walker, state, from);
        drawn.distances[i] = rival == state ? INFINITY : recall_distance(walker, state, rival);
        if (from == ENTERED_ALIKE)
            drawn.distances[i] *= ENTRY_DISCOUNT;
    }
    return drawn;
}

/* The nearest in a random stretch of them, so that every rival has some chance. */
static uint32_t near_rival(sb_walker *walker, const rivals *drawn) {
    uint32_t first = sb_walker_below(walker, RIVALS), best = first;
    for (uint32_t i = (uint32_t)(RIVALS * pow(sb_random_unit(walker->random), STRETCH_POWER)); i;
         i--)
        if (drawn->distances[(first + i) % RIVALS] < drawn->distances[best])
            best = (first + i) % RIVALS;
    return drawn->states[best];
}

uint32_t sb_draw_similar(sb_walker *walker, uint32_t state) {
    rivals drawn = draw_rivals(walker, state);
    return near_rival(walker, &drawn);
}

bool sb_plan_separation(sb_walker *walker, uint32_t other) {
    sb_machine here = walker->survey.machine, there = here;
    here.start = walker->state;
    there.start = other;
    uint64_t work = (uint64_t)SB_SEARCH_REACH * here.inputs;
    walker->plan.count = 0;
    return other != walker->state &&
           sb_automata_compare(&walker->comparer, &here, &there, walker->random, &work,
                               &walker->plan) == SB_DIFFERENT;
}

/* The key takes in the test's last symbol, which tells one loop from another. */
static sb_contexts contexts_of_plan(const sb_walker *walker) {
    uint32_t key = walker->word->count ? sb_vec_last(walker->word) : SB_NONE;
    for (size_t i = 0; i < walker->plan.count; i++)
        key = sb_mix(key, walker->plan.items[i]);
    return sb_walker_contexts(walker, key);
}

void sb_identify(sb_walker *walker) {
    rivals drawn = draw_rivals(walker, walker->state);
    sb_contexts best = {0};
    double best_worth = 0;
    for (unsigned i = 0; i < ENDING_DRAWS; i++) {
        if (!sb_plan_separation(walker, near_rival(walker, &drawn)))
            sb_vec_push(&walker->plan,
                        (sb_symbol)sb_walker_below(walker, walker->survey.machine.inputs));
        sb_contexts ending = contexts_of_plan(walker);
        double worth = sb_walker_novelty(walker, ending.after_one) +
                       DEEP_ENDING * sb_walker_novelty(walker, ending.after_two);
        if (worth > best_worth) {
            best_worth = worth;
            best = ending;
            sb_symbols_set(&walker->best_plan, sb_word_of(&walker->plan));
        }
    }
    sb_walker_note(walker, best);
    sb_walker_follow(walker, sb_word_of(&walker->best_plan));
}
