/* Draws mutants, the likelier ones more often. The constants were fitted together on small
 * protocols, and on small programs with a few Boolean variables. */
#include "common/learn/test/guided/mutant.h"

#include <math.h>

enum {
    TRIES = 4,        /* for a target that is not the right one */
    LOOP_KEEPINGS = 4 /* a move keeps the flags half the time, and a loop has so many more tries */
};

/* The chances of one flag or more; and then of two. */
static const double FLAG_CHANCE = 0.36, SECOND_FLAG_CHANCE = 0.17;
/* That the fault is a wrong target, by the number of flags. With none it always is, since the
 * learner has seen each transition's output. */
static const double STRAY_CHANCES[SB_MOST_TRIGGERS] = {1, 0.68, 0.1};
/* Of one more step between two triggers. */
static const double GAP_CHANCE = 0.3;
/* A wrong target is often that of a like transition, or else a step past the right one. */
static const double ALIKE_CHANCE = 0.37, BEYOND_CHANCE = 0.35;

/* A loop's weight beside a move's: a hidden change mostly comes with one that shows, and it shows
 * on a symbol that only reads. */
static const double LOOP_TO_CHANGE = 0.4, LOOP_TO_SHOW = 5;
/* The weight of a symbol that has so far given one output everywhere. */
static const double CONSTANT_TO_SHOW = 0.3;

/* What the hypothesis shows of the transitions that resemble one. Sinks tell nothing. Each
 * count starts at a half, so that no share is 0. */
typedef struct {
    double moving;   /* of those with its label, the share that lead to another live state */
    double agreeing; /* of those with its symbol, the share that have its label */
} company;

static bool is_dead(const sb_survey *survey, uint32_t state) {
    return survey->is_sink.items[state] && survey->machine.size > 1;
}

static company company_of(const sb_survey *survey, uint32_t transition) {
    const sb_machine *machine = &survey->machine;
    double labelled = 1, moving = 0.5, states = 0.5, agreeing = 0.5;
    for (uint32_t state = 0; state < machine->size; state++) {
        if (is_dead(survey, state))
            continue;
        states++;
        for (uint32_t symbol = 0; symbol < machine->inputs; symbol++) {
            uint32_t other = state * machine->inputs + symbol, target = machine->next.items[other];
            if (survey->shown.items[other] != survey->shown.items[transition])
                continue;
            labelled++;
            moving += target != state && !is_dead(survey, target);
            agreeing += symbol == transition % machine->inputs;
        }
    }
    return (company){moving / labelled, agreeing / states};
}

static void weigh_row(sb_mutant_odds *odds, const sb_survey *survey, uint32_t state) {
    uint32_t inputs = survey->machine.inputs;
    double change = 0, show = 0;
    for (uint32_t symbol = 0; symbol < inputs; symbol++) {
        uint32_t transition = state * inputs + symbol;
        company others = company_of(survey, transition);
        bool is_loop = survey->machine.next.items[transition] == state;
        change += others.moving * sqrtf(survey->activity.items[symbol]) *
                  (is_loop ? LOOP_TO_CHANGE : 1.0 / survey->peers.items[transition]);
        show += (others.agreeing < 1 ? 1 / others.agreeing : CONSTANT_TO_SHOW) *
                (is_loop ? LOOP_TO_SHOW : 1);
        odds->to_change.items[transition] = (float)change;
        odds->to_show.items[transition] = (float)show;
    }
    double before = state ? odds->to_begin.items[state - 1] : 0;
    odds->to_begin.items[state] = (float)(before + (is_dead(survey, state) ? 0 : change));
}

void sb_mutant_odds_update(sb_mutant_odds *odds, const sb_survey *survey) {
    sb_vec_resize(&odds->to_begin, survey->machine.size);
    sb_vec_resize(&odds->to_change, survey->machine.next.count);
    sb_vec_resize(&odds->to_show, survey->machine.next.count);
    for (uint32_t state = 0; state < survey->machine.size; state++)
        weigh_row(odds, survey, state);
}

void sb_mutant_odds_free(sb_mutant_odds *odds) {
    sb_vec_free(&odds->to_begin);
    sb_vec_free(&odds->to_change);
    sb_vec_free(&odds->to_show);
}

static uint32_t draw_target(sb_walker *walker, uint32_t transition) {
    const sb_survey *survey = &walker->survey;
    const sb_machine *machine = &survey->machine;
    if (sb_walker_chance(walker, ALIKE_CHANCE))
        return machine->next.items[sb_survey_draw_alike(survey, transition, walker->random)];
    if (sb_walker_chance(walker, BEYOND_CHANCE))
        return sb_survey_next(survey, machine->next.items[transition],
                              sb_walker_below(walker, machine->inputs));
    return sb_walker_below(walker, machine->size);
}

/* A state that the flags can reach from this one. */
static uint32_t carry_flags(sb_walker *walker, const sb_mutant *mutant, uint32_t state) {
    const sb_survey *survey = &walker->survey;
    while (sb_walker_chance(walker, GAP_CHANCE)) {
        uint32_t symbol = sb_survey_draw(survey, &survey->to_walk, state, walker->random);
        uint32_t next = sb_survey_next(survey, state, symbol);
        if (sb_mutant_keeps(mutant, false, symbol) && !is_dead(survey, next))
            state = next;
    }
    return state;
}

bool sb_mutant_draw(const sb_mutant_odds *odds, sb_walker *walker, sb_mutant *mutant) {
    const sb_survey *survey = &walker->survey;
    const sb_machine *machine = &survey->machine;
    uint64_t keeps = sb_random_bits(walker->random);
    *mutant = (sb_mutant){.target = SB_NONE, .loops_keep = keeps, .moves_keep = keeps};
    for (int i = 0; i < LOOP_KEEPINGS; i++)
        mutant->loops_keep |= sb_random_bits(walker->random);
    if (sb_walker_chance(walker, FLAG_CHANCE))
        mutant->last = 1 + sb_walker_chance(walker, SECOND_FLAG_CHANCE);
    bool strays = sb_walker_chance(walker, STRAY_CHANCES[mutant->last]);
    uint32_t state = sb_draw_weighted(walker->random, odds->to_begin.items, machine->size);
    for (uint32_t i = 0; i <= mutant->last; i++) {
        bool shows = i == mutant->last && !strays;
        if (i)
            state = carry_flags(walker, mutant, state);
        uint32_t symbol = sb_survey_draw(survey, shows ? &odds->to_show : &odds->to_change, state,
                                         walker->random);
        mutant->triggers[i] = state * machine->inputs + symbol;
        state = sb_survey_next(survey, state, symbol);
    }
    for (int i = 0; strays && i < TRIES && (!i || mutant->target == state); i++)
        mutant->target = draw_target(walker, mutant->triggers[mutant->last]);
    return mutant->target != state;
}
