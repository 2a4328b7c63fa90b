/* One function for each kind of test. Its constants, like the walker's and the survey's, were
 * fitted together on the models that tests/bench/black_box.py names. */
#include "common/learn/test/guided/tactics.h"

#include "common/learn/test/guided/rivals.h"

#include <math.h>

enum {
    /* Draws for a symbol that is wanted, before any will do. */
    TRIES = 8,
    LONGEST_SWEPT_PATH = 3,
    SWEPT_PATH_DRAWS = 4
};

/* Chances of taking a state's loops together, which tests many for the price of one ending: at the
 * start of a revisit, after a suspect transition, and after each step of a walk. */
static const double LOOPS_FIRST_CHANCE = 0.35;
static const double LOOPS_AFTER_CHANCE = 0.1;
static const double LOOPS_IN_WALK_CHANCE = 0.07;

/* Mean lengths, past the first step. A longer part reaches further, and wastes more where it goes
 * astray early. */
static const double WALK_STEPS = 16;
static const double NARROW_WALK_STEPS = 28;
static const double DETOUR_STEPS = 1.5;
static const double UNIFORM_STEPS = 2.5;
static const double TAIL_STEPS = 2.5;
static const double SWEPT_PATH_STEPS = 1.1;
static const unsigned LEAST_ROAMING_STEPS = 20;

/* Going on saves the next test's reset and access string. */
static const double GO_ON_CHANCE = 0.7;
/* Most steps show nothing of a wrong turn unless they are chosen to. */
static const double IDENTIFY_IN_WALK_CHANCE = 0.6;
/* A revisit mostly takes a state and its twin, whose difference was once hidden, and mostly comes
 * from anywhere. If it starts at the pair, it may first move both towards where that shows. */
static const double TWIN_CHANCE = 0.8;
static const double FROM_AFAR_CHANCE = 0.7;
static const double IN_STEP_CHANCE = 0.33;
/* A narrow walk keeps between this share of the symbols and all of them. */
static const double LEAST_SYMBOLS_KEPT = 0.25;
/* Times a dead end's doubt, the chance that it is swept when its turn comes. */
static const double DEAD_END_ZEAL = 3;
/* Of a sweep keeping to the symbols that some state is known to accept. */
static const double LIVE_SYMBOLS_CHANCE = 0.5;

/* Further shares: for roaming, where the hypothesis mixes fully; for sweeping, for each symbol that
 * the mean state refuses; and for spelling out, where an acceptor refuses everything. That one
 * falls with this power of the share refused. */
static const double MIXED_ROAMING_SHARE = 40;
static const double SWEEP_SHARE_A_REFUSAL = 0.1;
static const double SPARSE_SPELLING_SHARE = 15;
static const double SPARSE_POWER = 4;

/* While it can, hunting does better than all the rest together. But few mutants hide a state in a
 * sink, so dead ends are swept more too. */
static const double HUNTING_SHARE = 130;
static const double HUNTING_DEAD_END_SHARE = 20;

void sb_tactician_survey(sb_tactician *tactician, const sb_machine *hypothesis) {
    sb_walker_survey(&tactician->walker, hypothesis);
    sb_hunter_forget(&tactician->hunter);
}

void sb_tactician_free(sb_tactician *tactician) {
    sb_walker_free(&tactician->walker);
    sb_words_free(&tactician->counterexamples);
    sb_hunter_free(&tactician->hunter);
    sb_vec_free(&tactician->swept);
    sb_vec_free(&tactician->spelled);
}

static bool leads_to_sink(const sb_survey *survey, uint32_t state, uint32_t symbol) {
    return survey->is_sink.items[sb_survey_next(survey, state, symbol)];
}

static bool accepts_words(const sb_walker *walker) {
    return sb_kind_is_acceptor(walker->survey.machine.kind);
}

/* An output shows at once that a sink was reached. An acceptor rejects on the way to much else. */
static bool is_refused(const sb_walker *walker) {
    return sb_walker_in_sink(walker) && !accepts_words(walker);
}

static void maybe_take_loops(sb_walker *walker, double chance) {
    if (sb_walker_chance(walker, chance))
        sb_walker_take_loops(walker);
}

static void begin_at_suspect(sb_walker *walker) {
    sb_walker_take_suspect(walker);
    maybe_take_loops(walker, LOOPS_AFTER_CHANCE);
}

static void begin_at_state(sb_walker *walker) {
    sb_walker_access(walker, sb_walker_draw_state(walker));
}

static void take_detour(sb_walker *walker) {
    for (uint32_t left = 1 + sb_walker_about(walker, DETOUR_STEPS); left; left--)
        sb_walker_explore(walker);
}

/* At least `least`, and such that every order of length gets the same share of the cost. */
static size_t draw_length(sb_tactician *tactician, size_t least) {
    double length = (double)least / (1 - sb_random_unit(tactician->walker.random));
    return (size_t)fmin(length, (double)tactician->longest);
}

static bool goes_on(sb_tactician *tactician) {
    sb_walker *walker = &tactician->walker;
    return tactician->sees_steps && !sb_walker_is_trapped(walker) &&
           sb_walker_chance(walker, GO_ON_CHANCE);
}

/* A transition may lead to a state that only resembles its target. */
static void check(sb_tactician *tactician) {
    sb_walker *walker = &tactician->walker;
    begin_at_suspect(walker);
    sb_identify(walker);
    while (goes_on(tactician)) {
        sb_walker_explore(walker);
        sb_identify(walker);
    }
}

/* The difference may show only some steps later. */
static void walk(sb_tactician *tactician) {
    sb_walker *walker = &tactician->walker;
    begin_at_suspect(walker);
    for (uint32_t left = 1 + sb_walker_about(walker, WALK_STEPS);
         left && !sb_walker_is_trapped(walker); left--) {
        if (tactician->sees_steps && sb_walker_chance(walker, IDENTIFY_IN_WALK_CHANCE))
            sb_identify(walker);
        else
            sb_walker_explore(walker);
        maybe_take_loops(walker, LOOPS_IN_WALK_CHANCE);
    }
    sb_identify(walker);
}

/* In a machine that mixes well, as a random one does, a wrong turn shows soon whatever follows. So
 * only cover transitions, and seldom pay for a reset. */
static void roam(sb_tactician *tactician) {
    sb_walker *walker = &tactician->walker;
    sb_walker_take_suspect(walker);
    for (uint32_t left = (uint32_t)draw_length(tactician, LEAST_ROAMING_STEPS);
         left && !sb_walker_in_sink(walker); left--)
        sb_walker_explore(walker);
    sb_identify(walker);
}

static double share_to_roam(const sb_tactician *tactician) {
    return MIXED_ROAMING_SHARE * tactician->walker.survey.mixing;
}

/* Takes a part of the word that separates the state reached from `other`, and gives where that
 * leads from `other`. */
static uint32_t go_in_step(sb_walker *walker, uint32_t other) {
    if (!sb_plan_separation(walker, other))
        return other;
    sb_word part =
        sb_word_prefix(sb_word_of(&walker->plan), sb_walker_below(walker, walker->plan.count));
    sb_walker_follow(walker, part);
    return sb_machine_run(&walker->survey.machine, other, part);
}

/* Two similar states differ in something that the system remembers. It may remember that in other
 * states too, or set it on other transitions. So go elsewhere, come to either state, and look. */
static void revisit(sb_tactician *tactician) {
    sb_walker *walker = &tactician->walker;
    uint32_t pair[2] = {sb_walker_draw_state(walker)};
    pair[1] = walker->survey.twin.items[pair[0]];
    if (pair[1] == pair[0] || !sb_walker_chance(walker, TWIN_CHANCE))
        pair[1] = sb_draw_similar(walker, pair[0]);
    if (sb_walker_chance(walker, FROM_AFAR_CHANCE)) {
        begin_at_suspect(walker);
    } else {
        uint32_t side = sb_walker_below(walker, 2);
        sb_walker_access(walker, pair[side]);
        if (sb_walker_chance(walker, IN_STEP_CHANCE)) {
            pair[!side] = go_in_step(walker, pair[!side]);
            pair[side] = walker->state;
        }
        maybe_take_loops(walker, LOOPS_FIRST_CHANCE);
    }
    do {
        take_detour(walker);
        if (!sb_walker_travel(walker, pair[0], pair[1]) ||
            !sb_plan_separation(walker, pair[walker->state == pair[0]])) {
            sb_identify(walker);
            return;
        }
        sb_walker_follow(walker, sb_word_of(&walker->plan));
    } while (goes_on(tactician));
}

/* A system may count: retries, or places in a queue. */
static void repeat_cycle(sb_tactician *tactician) {
    sb_walker *walker = &tactician->walker;
    begin_at_state(walker);
    uint32_t home = walker->state;
    size_t from = walker->word->count;
    take_detour(walker);
    sb_walker_travel(walker, home, home);
    size_t length = walker->word->count - from;
    for (size_t i = 0, more = draw_length(tactician, length); i < more; i++)
        sb_walker_step(walker, walker->word->items[from + i]);
    sb_identify(walker);
}

/* Some symbols undo what others build up, so this walk does without a random set of them. */
static void walk_narrowly(sb_tactician *tactician) {
    sb_walker *walker = &tactician->walker;
    uint32_t salt = (uint32_t)sb_random_bits(walker->random);
    double kept = LEAST_SYMBOLS_KEPT + (1 - LEAST_SYMBOLS_KEPT) * sb_random_unit(walker->random);
    begin_at_suspect(walker);
    for (uint32_t left = 1 + sb_walker_about(walker, NARROW_WALK_STEPS);
         left && !sb_walker_is_trapped(walker); left--) {
        uint32_t symbol, tries = TRIES;
        do
            symbol = sb_walker_draw_symbol(walker);
        while (--tries && (sb_mix(salt, symbol) > kept * UINT32_MAX ||
                           leads_to_sink(&walker->survey, walker->state, symbol)));
        sb_walker_step(walker, symbol);
    }
    sb_identify(walker);
}

/* The weights come from a hypothesis that is wrong, so some tests ignore them. */
static void step_uniformly(sb_tactician *tactician) {
    sb_walker *walker = &tactician->walker;
    begin_at_state(walker);
    for (uint32_t left = 1 + sb_walker_about(walker, UNIFORM_STEPS); left; left--)
        sb_walker_step(walker, sb_walker_below(walker, walker->survey.machine.inputs));
    sb_identify(walker);
}

/* A small hypothesis can be wrong in so few ways that tests can aim at those still open. */
static void hunt(sb_tactician *tactician) {
    if (tactician->asked)
        sb_hunt(&tactician->hunter, &tactician->walker, tactician->asked);
}

static double share_to_hunt(const sb_tactician *tactician) {
    return tactician->asked && !sb_hunter_is_done(&tactician->hunter) ? HUNTING_SHARE : 0;
}

/* Writes a new beginning for a counterexample, and gives the part of it that is to follow: its
 * tail after any transition, or the rest after a detour or a jump. */
static sb_word vary_beginning(sb_walker *walker, sb_word word) {
    if (!sb_walker_below(walker, 4)) {
        size_t tail = 1 + sb_walker_about(walker, TAIL_STEPS);
        begin_at_suspect(walker);
        return sb_word_from(word, word.length - SB_MIN(tail, word.length));
    }
    size_t cut = sb_walker_below(walker, word.length + 1);
    for (size_t i = 0; i < cut; i++)
        sb_walker_pass(walker, word.symbols[i]);
    if (sb_walker_below(walker, 3))
        take_detour(walker);
    else
        cut = sb_walker_below(walker, word.length + 1); /* repeats a part, or leaves one out */
    return sb_word_from(word, cut);
}

/* What found one state tends to find its neighbours. */
static void vary_counterexample(sb_tactician *tactician) {
    sb_walker *walker = &tactician->walker;
    size_t found = sb_words_count(&tactician->counterexamples);
    if (!found) {
        step_uniformly(tactician);
        return;
    }
    sb_word rest = vary_beginning(
        walker, sb_words_at(&tactician->counterexamples, sb_walker_latest(walker, found)));
    for (size_t i = 0; i < rest.length && (!i || !is_refused(walker)); i++)
        sb_walker_step(walker, rest.symbols[i]);
    /* A verdict on the longer word would hide that on this one. */
    if (!is_refused(walker) && !(accepts_words(walker) && sb_walker_below(walker, 2)))
        sb_identify(walker);
}

/* A state that refuses nearly every symbol passes for a sink until the right one is tried. */
static void sweep_dead_end(sb_tactician *tactician) {
    sb_walker *walker = &tactician->walker;
    const sb_survey *survey = &walker->survey;
    uint32_t inputs = survey->machine.inputs;
    sb_vec_resize(&tactician->swept, survey->machine.next.count);
    for (size_t i = 0; i < survey->dead_ends.count; i++) {
        sb_dead_end end = survey->dead_ends.items[i];
        uint32_t *swept = &tactician->swept.items[end.transition];
        if (*swept == inputs)
            continue;
        if (sb_walker_chance(walker, DEAD_END_ZEAL * end.doubt)) {
            sb_walker_access(walker, end.transition / inputs);
            sb_walker_pass(walker, end.transition % inputs);
            sb_walker_pass(walker, (sb_mix(end.transition, 0) % inputs + (*swept)++) % inputs);
            if (!is_refused(walker))
                sb_identify(walker);
        }
        return;
    }
}

static double share_to_sweep_dead_ends(const sb_tactician *tactician) {
    return tactician->asked ? HUNTING_DEAD_END_SHARE : 0;
}

typedef struct {
    uint32_t source, symbols[LONGEST_SWEPT_PATH];
    uint32_t key;
    uint32_t rank; /* the least goes first */
} path;

static path draw_path(sb_walker *walker, uint32_t length, bool is_narrow) {
    const sb_survey *survey = &walker->survey;
    path drawn = {.source = sb_walker_draw_state(walker), .key = is_narrow};
    uint32_t state = drawn.source;
    for (uint32_t i = 0; i < length; i++) {
        uint32_t symbol, tries = TRIES;
        do
            symbol = sb_survey_draw(survey, &survey->to_suspect, state, walker->random);
        while (--tries && leads_to_sink(survey, state, symbol));
        drawn.symbols[i] = symbol;
        drawn.key = sb_mix(sb_walker_key(walker, state, symbol), ~drawn.key);
        state = sb_survey_next(survey, state, symbol);
    }
    drawn.rank = *sb_walker_count(walker, drawn.key) +
                 (survey->is_sink.items[state] ? survey->machine.inputs / 2 : 0);
    return drawn;
}

/* Where nearly every symbol is an error, a hidden state may differ only in accepting one more. So
 * try each symbol in turn, after a short path. */
static void sweep(sb_tactician *tactician) {
    sb_walker *walker = &tactician->walker;
    uint32_t length = 1 + sb_walker_about(walker, SWEPT_PATH_STEPS);
    length = SB_MIN(length, LONGEST_SWEPT_PATH);
    /* The symbols that other states accept are the likelier ones. */
    const sb_ids *live = &walker->survey.live_symbols;
    bool is_narrow = live->count && live->count < walker->survey.machine.inputs &&
                     sb_walker_chance(walker, LIVE_SYMBOLS_CHANCE);
    path best = draw_path(walker, length, is_narrow);
    for (int i = 1; i < SWEPT_PATH_DRAWS; i++) {
        path other = draw_path(walker, length, is_narrow);
        best = other.rank < best.rank ? other : best;
    }
    uint32_t symbols = is_narrow ? (uint32_t)live->count : walker->survey.machine.inputs;
    uint16_t *tried = sb_walker_count(walker, best.key);
    if (*tried >= symbols)
        return;
    sb_walker_access(walker, best.source);
    for (uint32_t i = 0; i < length; i++)
        sb_walker_pass(walker, best.symbols[i]);
    uint32_t turn = (best.key % symbols + (*tried)++) % symbols;
    sb_walker_pass(walker, is_narrow ? live->items[turn] : turn);
    if (!is_refused(walker))
        sb_identify(walker);
}

static double share_to_sweep(const sb_tactician *tactician) {
    const sb_survey *survey = &tactician->walker.survey;
    size_t refusals = survey->machine.next.count - survey->alike.count;
    return SWEEP_SHARE_A_REFUSAL * (double)refusals / survey->machine.size;
}

/* No answer leads towards an accepted word, since its beginnings are rejected like any other. So
 * try every word after a state, in order of length: as an ending, and as an insertion. */
static void spell_out(sb_tactician *tactician) {
    sb_walker *walker = &tactician->walker;
    const sb_survey *survey = &walker->survey;
    uint32_t state = sb_walker_draw_state(walker), inputs = survey->machine.inputs;
    if (survey->is_sink.items[state])
        state = survey->machine.start;
    sb_vec_resize(&tactician->spelled, (size_t)2 * survey->machine.size);
    bool inserts = survey->machine.size > 1 && sb_walker_below(walker, 2);
    uint32_t number = ++tactician->spelled.items[2 * state + inserts];
    sb_walker_access(walker, state);
    for (; number; number = (number - 1) / inputs)
        sb_walker_pass(walker, (number - 1) % inputs);
    if (inserts && sb_plan_separation(walker, state))
        sb_walker_follow(walker, sb_word_of(&walker->plan));
}

static double share_to_spell_out(const sb_tactician *tactician) {
    const sb_survey *survey = &tactician->walker.survey;
    double refused = 1 - (double)survey->alike.count / (double)survey->machine.next.count;
    return sb_kind_is_acceptor(survey->machine.kind)
               ? SPARSE_SPELLING_SHARE * pow(refused, SPARSE_POWER)
               : 0;
}

const sb_tactic sb_tactics[SB_TACTICS] = {
    {check, 0.7},
    {walk, 2.5},
    {revisit, 4},
    {repeat_cycle, 0.3},
    {walk_narrowly, 0.7},
    {step_uniformly, 1.4},
    {vary_counterexample, 1.3},
    {sweep, 0.5, share_to_sweep},
    {sweep_dead_end, 3, share_to_sweep_dead_ends},
    {roam, 0.3, share_to_roam},
    {spell_out, 0.1, share_to_spell_out},
    {hunt, 0, share_to_hunt},
};
