/* The steps that tests are made of. */
#include "common/learn/test/guided/walker.h"

#include <math.h>

enum {
    COUNT_BITS = 20, /* room for what a few million symbols cover */
    /* The states' odds are worked out again after one test for every so many states. */
    STATES_A_START = 16,
};

/* How many options are drawn for one choice. With more, it is nearer to never repeating a test, and
 * further from the weights. */
static const unsigned SUSPECT_DRAWS = 8;
static const unsigned STEP_DRAWS = 5;

/* Of drawing a state by its age, since what hid a new one may hide its neighbours. */
static const double NEW_STATE_CHANCE = 0.22;
/* A state is drawn by 1 / (its visits + this share of the mean)^2. */
static const double VISITS_FLOOR = 0.2;
/* A step is uniform with chance UNIFORM_SYMBOLS / (FEW_SYMBOLS + k), since the more symbols there
 * are, the more of them are errors. */
static const double UNIFORM_SYMBOLS = 1;
static const double FEW_SYMBOLS = 8;
/* A state with over this multiple of the mean visits is a trap, and ends a walk at this rate. */
static const double TRAP_VISITS = 1.2;
static const double TRAP_RATE = 0.45;
/* Of each loop being among those taken together, times its activity. */
static const double LOOP_CHANCE = 0.6;

sb_walker sb_walker_new(sb_random *random, sb_symbols *word) {
    return (sb_walker){.random = random,
                       .word = word,
                       .counts = sb_alloc(1U << COUNT_BITS, sizeof(uint16_t)),
                       .distances = sb_alloc(SB_KNOWN_DISTANCES, sizeof(sb_known_distance))};
}

void sb_walker_free(sb_walker *walker) {
    sb_survey_free(&walker->survey);
    free(walker->counts);
    free(walker->distances);
    sb_vec_free(&walker->visits);
    sb_vec_free(&walker->to_start);
    sb_comparer_free(&walker->comparer);
    sb_vec_free(&walker->plan);
    sb_vec_free(&walker->best_plan);
    sb_vec_free(&walker->queue);
    sb_vec_free(&walker->came_by);
}

static uint32_t states_of(const sb_walker *walker) {
    return walker->survey.machine.size;
}

static uint32_t inputs_of(const sb_walker *walker) {
    return walker->survey.machine.inputs;
}

void sb_walker_survey(sb_walker *walker, const sb_machine *hypothesis) {
    sb_survey_update(&walker->survey, hypothesis);
    sb_vec_resize(&walker->visits, states_of(walker));
    sb_vec_resize(&walker->to_start, states_of(walker));
    sb_vec_resize(&walker->came_by, states_of(walker));
    walker->starts_left = 0;
    memset(walker->distances, 0, SB_KNOWN_DISTANCES * sizeof *walker->distances);
}

void sb_walker_reset(sb_walker *walker) {
    walker->word->count = 0;
    walker->state = walker->survey.machine.start;
    walker->entry = SB_NONE;
    walker->recent[0] = walker->recent[1] = 0;
}

uint32_t sb_walker_about(sb_walker *walker, double mean) {
    return (uint32_t)(log(1 - sb_random_unit(walker->random)) / log(mean / (mean + 1)));
}

uint32_t sb_walker_latest(sb_walker *walker, size_t count) {
    size_t back = (size_t)pow((double)count + 1, sb_random_unit(walker->random));
    return (uint32_t)(count - SB_MIN(back, count));
}

static double mean_visits(const sb_walker *walker) {
    return walker->all_visits / states_of(walker) + 1;
}

static void weigh_states(sb_walker *walker) {
    double sum = 0, mean = mean_visits(walker);
    for (uint32_t state = 0; state < states_of(walker); state++) {
        double share = walker->visits.items[state] / mean + VISITS_FLOOR;
        sum += 1 / (share * share);
        walker->to_start.items[state] = (float)sum;
    }
    walker->starts_left = 1 + states_of(walker) / STATES_A_START * SUSPECT_DRAWS;
}

uint32_t sb_walker_draw_state(sb_walker *walker) {
    if (sb_walker_chance(walker, NEW_STATE_CHANCE))
        return sb_walker_latest(walker, states_of(walker));
    if (!walker->starts_left)
        weigh_states(walker);
    walker->starts_left--;
    return sb_draw_weighted(walker->random, walker->to_start.items, states_of(walker));
}

uint32_t sb_walker_draw_symbol(sb_walker *walker) {
    if (sb_walker_chance(walker, UNIFORM_SYMBOLS / (FEW_SYMBOLS + inputs_of(walker))))
        return sb_walker_below(walker, inputs_of(walker));
    return sb_survey_draw(&walker->survey, &walker->survey.to_walk, walker->state, walker->random);
}

uint16_t *sb_walker_count(sb_walker *walker, uint32_t key) {
    return &walker->counts[key >> (32 - COUNT_BITS)];
}

static void count(sb_walker *walker, uint32_t key) {
    uint16_t *times = sb_walker_count(walker, key);
    *times += *times < UINT16_MAX;
}

uint32_t sb_walker_key(const sb_walker *walker, uint32_t state, uint32_t symbol) {
    return sb_mix(state * inputs_of(walker) + symbol + 1,
                  sb_survey_next(&walker->survey, state, symbol));
}

bool sb_walker_is_trapped(sb_walker *walker) {
    if (sb_walker_in_sink(walker))
        return states_of(walker) > 1;
    double usual = TRAP_VISITS * mean_visits(walker), visits = walker->visits.items[walker->state];
    return visits > usual && sb_walker_chance(walker, TRAP_RATE * (1 - usual / visits));
}

void sb_walker_pass(sb_walker *walker, uint32_t symbol) {
    uint32_t target = sb_survey_next(&walker->survey, walker->state, symbol);
    if (target != walker->state) {
        walker->entry = walker->state * inputs_of(walker) + symbol;
        walker->recent[1] = walker->recent[0];
        walker->recent[0] = sb_walker_key(walker, walker->state, symbol);
    }
    sb_vec_push(walker->word, (sb_symbol)symbol);
    walker->state = target;
}

sb_contexts sb_walker_contexts(const sb_walker *walker, uint32_t key) {
    uint32_t after_one = sb_mix(walker->recent[0], key);
    return (sb_contexts){key, after_one, sb_mix(walker->recent[1], after_one)};
}

void sb_walker_note(sb_walker *walker, sb_contexts tried) {
    count(walker, tried.alone);
    count(walker, tried.after_one);
    count(walker, tried.after_two);
}

void sb_walker_step(sb_walker *walker, uint32_t symbol) {
    sb_walker_note(walker,
                   sb_walker_contexts(walker, sb_walker_key(walker, walker->state, symbol)));
    sb_walker_pass(walker, symbol);
    walker->visits.items[walker->state]++;
    walker->all_visits++;
}

void sb_walker_follow(sb_walker *walker, sb_word word) {
    for (size_t i = 0; i < word.length; i++)
        sb_walker_step(walker, word.symbols[i]);
}

void sb_walker_access(sb_walker *walker, uint32_t state) {
    walker->plan.count = 0;
    for (uint32_t entry; (entry = walker->survey.entry.items[state]) != SB_NONE;) {
        sb_vec_push(&walker->plan, (sb_symbol)(entry % inputs_of(walker)));
        state = entry / inputs_of(walker);
    }
    while (walker->plan.count)
        sb_walker_pass(walker, sb_vec_pop(&walker->plan));
}

void sb_walker_take_suspect(sb_walker *walker) {
    uint32_t best_state = 0, best_symbol = 0, best_key = 0;
    for (unsigned i = 0; i < SUSPECT_DRAWS; i++) {
        uint32_t state = sb_walker_draw_state(walker);
        uint32_t symbol =
            sb_survey_draw(&walker->survey, &walker->survey.to_suspect, state, walker->random);
        uint32_t key = sb_mix(sb_walker_key(walker, state, symbol), 0);
        if (!i || sb_walker_novelty(walker, key) > sb_walker_novelty(walker, best_key)) {
            best_state = state;
            best_symbol = symbol;
            best_key = key;
        }
    }
    count(walker, best_key);
    sb_walker_access(walker, best_state);
    sb_walker_step(walker, best_symbol);
}

void sb_walker_explore(sb_walker *walker) {
    uint32_t best = 0;
    double best_worth = 0;
    for (unsigned i = 0; i < STEP_DRAWS; i++) {
        uint32_t symbol = sb_walker_draw_symbol(walker);
        sb_contexts step = sb_walker_contexts(walker, sb_walker_key(walker, walker->state, symbol));
        double worth = sb_walker_novelty(walker, step.alone) +
                       sb_walker_novelty(walker, step.after_one) +
                       sb_walker_novelty(walker, step.after_two);
        /* A step into a sink also costs the next test's access string. */
        if (walker->survey.is_sink.items[sb_survey_next(&walker->survey, walker->state, symbol)])
            worth /= 2;
        if (worth > best_worth) {
            best_worth = worth;
            best = symbol;
        }
    }
    sb_walker_step(walker, best);
}

void sb_walker_take_loops(sb_walker *walker) {
    sb_ids *loops = &walker->queue;
    loops->count = 0;
    for (uint32_t symbol = 0; symbol < inputs_of(walker) && !sb_walker_in_sink(walker); symbol++)
        if (sb_survey_next(&walker->survey, walker->state, symbol) == walker->state &&
            sb_walker_chance(walker, LOOP_CHANCE * walker->survey.activity.items[symbol]))
            sb_vec_push(loops, symbol);
    sb_random_shuffle(walker->random, loops->items, loops->count);
    while (loops->count)
        sb_walker_step(walker, sb_vec_pop(loops));
}

/* Breadth first. `came_by` becomes 1 more than the transition that reaches each state queued. */
static uint32_t find_way(sb_walker *walker, uint32_t first, uint32_t second) {
    const sb_survey *survey = &walker->survey;
    for (size_t i = 0; i < SB_MIN(walker->queue.count, SB_SEARCH_REACH); i++) {
        uint32_t state = walker->queue.items[i];
        if (state == first || state == second)
            return state;
        const uint32_t *starts = survey->move_starts.items + state;
        uint32_t moves = starts[1] - starts[0], offset = sb_walker_below(walker, moves);
        for (uint32_t j = 0; j < moves; j++) {
            uint32_t move = survey->moves.items[starts[0] + (j + offset) % moves];
            uint32_t target = survey->machine.next.items[move];
            if (target != walker->state && !walker->came_by.items[target]) {
                walker->came_by.items[target] = move + 1;
                sb_vec_push(&walker->queue, target);
            }
        }
    }
    return SB_NONE;
}

/* Any symbol that leads where the transition does, from the same state. */
static sb_symbol draw_parallel(sb_walker *walker, uint32_t transition) {
    const sb_machine *machine = &walker->survey.machine;
    const uint32_t *next = sb_machine_next(machine, transition / machine->inputs);
    uint32_t symbol = sb_walker_below(walker, machine->inputs);
    while (next[symbol] != machine->next.items[transition])
        symbol = symbol + 1 == machine->inputs ? 0 : symbol + 1;
    return (sb_symbol)symbol;
}

bool sb_walker_travel(sb_walker *walker, uint32_t first, uint32_t second) {
    walker->queue.count = walker->plan.count = 0;
    sb_vec_push(&walker->queue, walker->state);
    uint32_t goal = find_way(walker, first, second);
    for (uint32_t state = goal; state != SB_NONE && state != walker->state;) {
        uint32_t move = walker->came_by.items[state] - 1;
        sb_vec_push(&walker->plan, draw_parallel(walker, move));
        state = move / inputs_of(walker);
    }
    while (walker->queue.count)
        walker->came_by.items[sb_vec_pop(&walker->queue)] = 0;
    while (walker->plan.count)
        sb_walker_step(walker, sb_vec_pop(&walker->plan));
    return goal != SB_NONE;
}
