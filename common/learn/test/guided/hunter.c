/* Mutation testing, after Aichernig and Tappler (2019). Here the mutants have hidden flags, and are
 * drawn afresh as they die, so that the pool is a sample of what may still be wrong. */
#include "common/learn/test/guided/hunter.h"

enum {
    /* Mutants drawn for a new hypothesis, and after each plan. More would find a little sooner, and
     * take longer. As more of those drawn are dead already, the pool shrinks. A small one is a
     * poor sample, so it gets more draws. */
    FIRST_DRAWS = 3600,
    LATER_DRAWS = 40,
    LARGEST_POOL = 1200,
    SMALL_POOL = 200,
    SMALL_POOL_DRAWS = 400,
    /* A plan is the best of the words that kill so many mutants. One in so many begins with a
     * reset, and every second is for a mutant that is awake, if so many draws find one. */
    CHASES = 24,
    CHASES_A_RESET = 4,
    AWAKE_DRAWS = 10,
    PADDINGS = 12, /* tries to put in one more loop */
    /* What follows a wrong output is paid for in vain, and a new hypothesis is often wrong soon. So
     * tests begin short, and grow. */
    FIRST_LENGTH = 8,
    LENGTH_A_TEST = 6,
    LAST_LENGTH = 40
};

void sb_hunter_free(sb_hunter *hunter) {
    sb_mutant_odds_free(&hunter->odds);
    sb_vec_free(&hunter->pool);
    sb_vec_free(&hunter->trail);
    sb_vec_free(&hunter->latest);
    sb_vec_free(&hunter->nodes);
    sb_vec_free(&hunter->reached);
    sb_vec_free(&hunter->is_taken);
    sb_vec_free(&hunter->plan);
    sb_vec_free(&hunter->best_plan);
}

void sb_hunter_forget(sb_hunter *hunter) {
    hunter->pool.count = hunter->trail.count = hunter->latest.count = 0;
    hunter->words = hunter->tests = 0;
}

/* A mutant is dormant while it is just where the hypothesis is, and otherwise awake. */
static bool is_dormant(sb_mutant_place at, uint32_t state) {
    return !at.flags && at.state == state;
}

/* Whether the mutant lives through a word that the hypothesis takes from `state`. */
static bool outlives(const sb_mutant *mutant, const sb_survey *survey, sb_mutant_place *at,
                     uint32_t state, sb_word word) {
    for (size_t i = 0; i < word.length; i++) {
        uint32_t transition = state * survey->machine.inputs + word.symbols[i];
        if (!sb_mutant_step(mutant, survey, at, transition, word.symbols[i]))
            return false;
        state = survey->machine.next.items[transition];
    }
    return true;
}

/* Whether it has lived through the trail. It is dormant until its first trigger, so only the
 * stretches after that are read. */
static bool has_survived(const sb_hunter *hunter, const sb_survey *survey, sb_mutant *mutant) {
    const sb_footprint *trail = hunter->trail.items;
    uint32_t first = mutant->triggers[0], inputs = survey->machine.inputs;
    for (uint32_t from = hunter->latest.items[first]; from; from = trail[from].earlier) {
        sb_mutant_place at = {first / inputs};
        for (uint32_t i = from, step; i < hunter->trail.count; i++) {
            if ((step = trail[i].transition) == SB_NONE)
                break;
            if (!sb_mutant_step(mutant, survey, &at, step, step % inputs))
                return false;
            if (is_dormant(at, survey->machine.next.items[step]))
                break;
            if (i + 1 == hunter->trail.count)
                mutant->at = at;
        }
    }
    return true;
}

static void fill_pool(sb_hunter *hunter, sb_walker *walker) {
    int later = hunter->pool.count < SMALL_POOL ? SMALL_POOL_DRAWS : LATER_DRAWS;
    int draws = hunter->tests ? later : FIRST_DRAWS;
    for (sb_mutant mutant; draws && hunter->pool.count < LARGEST_POOL; draws--) {
        if (!sb_mutant_draw(&hunter->odds, walker, &mutant))
            continue;
        mutant.at.state = walker->state;
        if (has_survived(hunter, &walker->survey, &mutant))
            sb_vec_push(&hunter->pool, mutant);
    }
}

static void note_reset(sb_hunter *hunter, const sb_survey *survey) {
    sb_vec_push(&hunter->trail, {SB_NONE});
    for (size_t i = 0; i < hunter->pool.count; i++)
        hunter->pool.items[i].at = (sb_mutant_place){survey->machine.start};
}

static void note_word(sb_hunter *hunter, const sb_survey *survey, uint32_t state, sb_word word) {
    size_t kept = 0;
    for (size_t i = 0; i < hunter->pool.count; i++) {
        sb_mutant *mutant = &hunter->pool.items[i];
        if (outlives(mutant, survey, &mutant->at, state, word))
            hunter->pool.items[kept++] = *mutant;
    }
    hunter->pool.count = kept;
    for (size_t i = 0; i < word.length; i++) {
        uint32_t transition = state * survey->machine.inputs + word.symbols[i];
        sb_vec_push(&hunter->trail, {transition, hunter->latest.items[transition]});
        hunter->latest.items[transition] = (uint32_t)hunter->trail.count - 1;
        state = survey->machine.next.items[transition];
    }
}

static void spell_plan(sb_hunter *hunter, sb_chase_node node) {
    if (node.parent == SB_NONE)
        return;
    spell_plan(hunter, hunter->nodes.items[node.parent]);
    sb_vec_push(&hunter->plan, (sb_symbol)node.symbol);
}

/* Puts in `plan` a shortest word that kills the mutant. False if none does from here. */
static bool chase(sb_hunter *hunter, sb_walker *walker, const sb_mutant *mutant,
                  sb_chase_node start) {
    const sb_machine *machine = &walker->survey.machine;
    hunter->nodes.count = hunter->reached.count = hunter->plan.count = 0;
    sb_vec_resize(&hunter->reached, (size_t)machine->size * machine->size * SB_MOST_TRIGGERS);
    sb_vec_push(&hunter->nodes, start);
    for (uint32_t i = 0; i < hunter->nodes.count; i++) {
        sb_chase_node from = hunter->nodes.items[i];
        uint32_t symbol = sb_walker_below(walker, machine->inputs);
        for (uint32_t left = machine->inputs; left; left--) {
            symbol = symbol ? symbol - 1 : machine->inputs - 1;
            uint32_t transition = from.state * machine->inputs + symbol;
            sb_chase_node to = {machine->next.items[transition], from.at, i, symbol};
            if (!sb_mutant_step(mutant, &walker->survey, &to.at, transition, symbol)) {
                spell_plan(hunter, to);
                return true;
            }
            uint32_t key = (to.at.flags * machine->size + to.at.state) * machine->size + to.state;
            if (!hunter->reached.items[key]) {
                hunter->reached.items[key] = true;
                sb_vec_push(&hunter->nodes, to);
            }
        }
    }
    return false;
}

/* The mutants that `plan` kills, for each symbol and reset. */
static double worth_of_plan(sb_hunter *hunter, const sb_walker *walker, bool resets) {
    const sb_survey *survey = &walker->survey;
    uint32_t start = resets ? survey->machine.start : walker->state;
    hunter->is_taken.count = 0;
    sb_vec_resize(&hunter->is_taken, survey->machine.next.count);
    for (uint32_t i = 0, state = start; i < hunter->plan.count; i++) {
        hunter->is_taken.items[state * survey->machine.inputs + hunter->plan.items[i]] = true;
        state = sb_survey_next(survey, state, hunter->plan.items[i]);
    }
    double kills = 0;
    for (size_t i = 0; i < hunter->pool.count; i++) {
        const sb_mutant *mutant = &hunter->pool.items[i];
        sb_mutant_place at = resets ? (sb_mutant_place){start} : mutant->at;
        if (hunter->is_taken.items[mutant->triggers[mutant->last]] || at.state != start)
            kills += !outlives(mutant, survey, &at, start, sb_word_of(&hunter->plan));
    }
    return kills / (double)(hunter->plan.count + resets);
}

/* Makes `plan` the best so far, if it is. */
static bool consider_plan(sb_hunter *hunter, const sb_walker *walker, bool resets) {
    double worth = worth_of_plan(hunter, walker, resets);
    if (worth <= hunter->best_worth)
        return false;
    hunter->best_worth = worth;
    sb_symbols_set(&hunter->best_plan, sb_word_of(&hunter->plan));
    return true;
}

static sb_mutant *draw_prey(sb_hunter *hunter, sb_walker *walker, int draws) {
    sb_mutant *prey;
    do
        prey = &hunter->pool.items[sb_walker_below(walker, hunter->pool.count)];
    while (--draws && is_dormant(prey->at, walker->state));
    return prey;
}

/* Leaves in `best_plan` the best way to go on. False if it is better to begin another test. */
static bool choose_plan(sb_hunter *hunter, sb_walker *walker) {
    uint32_t start = walker->survey.machine.start;
    bool goes_on = false, is_under_way = walker->word->count;
    hunter->best_worth = 0;
    for (int i = 1; i <= CHASES && hunter->pool.count; i++) {
        bool resets = is_under_way && i % CHASES_A_RESET == 0;
        sb_mutant *prey = draw_prey(hunter, walker, i % 2 ? AWAKE_DRAWS : 1);
        sb_chase_node from = resets ? (sb_chase_node){start, {start}, SB_NONE}
                                    : (sb_chase_node){walker->state, prey->at, SB_NONE};
        if (chase(hunter, walker, prey, from)) {
            if (consider_plan(hunter, walker, resets))
                goes_on = !resets;
        } else if (resets || !is_under_way) {
            *prey = sb_vec_pop(&hunter->pool); /* it behaves just as the hypothesis does */
        }
    }
    return goes_on;
}

/* A loop on the way costs one symbol, and wakes more mutants for the plan's ending to kill. */
static void pad_plan(sb_hunter *hunter, sb_walker *walker) {
    const sb_survey *survey = &walker->survey;
    sb_word best = sb_word_of(&hunter->best_plan);
    size_t cut = sb_walker_below(walker, best.length);
    uint32_t state = sb_machine_run(&survey->machine, walker->state, sb_word_prefix(best, cut));
    uint32_t symbol = sb_survey_draw(survey, &hunter->odds.to_change, state, walker->random);
    if (sb_survey_next(survey, state, symbol) != state)
        return;
    sb_symbols_set(&hunter->plan, sb_word_prefix(best, cut));
    sb_vec_push(&hunter->plan, (sb_symbol)symbol);
    sb_symbols_add(&hunter->plan, sb_word_from(best, cut));
    consider_plan(hunter, walker, false);
}

static void begin_test(sb_hunter *hunter, sb_walker *walker, const sb_words *asked) {
    const sb_survey *survey = &walker->survey;
    if (!hunter->tests) {
        sb_mutant_odds_update(&hunter->odds, survey);
        sb_vec_resize(&hunter->latest, survey->machine.next.count);
    }
    for (; hunter->words < sb_words_count(asked); hunter->words++) {
        note_reset(hunter, survey);
        note_word(hunter, survey, survey->machine.start, sb_words_at(asked, hunter->words));
    }
    note_reset(hunter, survey);
    fill_pool(hunter, walker);
}

void sb_hunt(sb_hunter *hunter, sb_walker *walker, const sb_words *asked) {
    begin_test(hunter, walker, asked);
    size_t length = SB_MIN(FIRST_LENGTH + LENGTH_A_TEST * hunter->tests, LAST_LENGTH);
    hunter->tests++;
    while (walker->word->count < length && choose_plan(hunter, walker)) {
        for (int i = 0; i < PADDINGS; i++)
            pad_plan(hunter, walker);
        note_word(hunter, &walker->survey, walker->state, sb_word_of(&hunter->best_plan));
        sb_walker_follow(walker, sb_word_of(&hunter->best_plan));
        fill_pool(hunter, walker);
    }
}
