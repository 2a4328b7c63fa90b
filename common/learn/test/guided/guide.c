/* `guided`, the default tester (docs/learners/testing.md). It mixes the kinds of test in tactics.c,
 * and gives each a share of the cost that grows with its recent finds. It gives up once it has
 * spent, since the last find, several times what the hypothesis and the earlier finds suggest. */
#include "common/learn/test/guided/guide.h"

#include "common/base/limits.h"
#include "common/learn/parts/counterexample.h"
#include "common/learn/test/guided/tactics.h"
#include "common/learn/test/method.h"

#include <math.h>

enum {
    /* A survey takes a pass over the hypothesis, which below this size is cheap. Above it, one
     * serves later hypotheses too, for a test for every few states. */
    LEAST_STATES_TO_REUSE = 512,
    STATES_A_TEST = 8,
    /* No one test takes more than a small part of a search. */
    LONGEST_AT_FIRST = 64,
    COST_A_LONGER_STEP = 32,
    /* The latest tests, up to twice so many symbols, are checked against each new hypothesis. */
    SYMBOLS_RECHECKED = 1 << 14,
    /* A table learner pays for every symbol of a counterexample. Past this length, which is that of
     * a long test of random Wp, so many of its prefixes are tried in its place. */
    LONG_COUNTEREXAMPLE = 24,
    PREFIXES_TRIED = 8
};

/* Each find leaves this much of the finds and costs before it. */
static const double MEMORY = 0.85;
/* A tactic's record starts as if it had made so many finds at the mean rate. */
static const double PRIOR_FINDS = 1;

/* The cost of a search that gives up, at an effort of 1: a floor, so many tests a transition, and a
 * multiple of the earlier searches, since a system that has hidden states well may hide more. */
static const double LEAST_PATIENCE = 60000;
static const double PATIENCE_A_TRANSITION = 4;
static const double PATIENCE_A_COST = 3;
/* A machine that mixes well hides little, and is spared this share of the tests a transition. */
static const double MIXED_IMPATIENCE = 0.6;

typedef struct {
    double finds, cost; /* both fade */
    double due;         /* its cost so far over its share; the least goes next */
} record;

typedef struct {
    sb_words words, answers;
} passed;

struct sb_guide {
    sb_tactician tactician;
    record records[SB_TACTICS];
    sb_ids authors; /* the tactic behind each test of the batch */
    sb_words batch; /* those tests */
    passed latest, older;
    uint64_t since_survey; /* tests */
    double cost;           /* of all tests, whether or not the cache knew them */
};

static sb_guide *guide_of(sb_tester *tester) {
    if (!tester->guide) {
        tester->guide = sb_alloc(1, sizeof *tester->guide);
        tester->guide->tactician.walker = sb_walker_new(&tester->random, &tester->word);
        tester->guide->tactician.sees_steps =
            sb_task_answers_prefixes(sb_tester_oracle(tester)->task);
    }
    return tester->guide;
}

static void passed_free(passed *tests) {
    sb_words_free(&tests->words);
    sb_words_free(&tests->answers);
}

void sb_guide_free(sb_guide *guide) {
    if (!guide)
        return;
    sb_tactician_free(&guide->tactician);
    sb_vec_free(&guide->authors);
    sb_words_free(&guide->batch);
    passed_free(&guide->latest);
    passed_free(&guide->older);
    free(guide);
}

static double share_of(const sb_guide *guide, uint32_t tactic) {
    const sb_tactic *own = &sb_tactics[tactic];
    return own->share + (own->more_share ? own->more_share(&guide->tactician) : 0);
}

/* Each tactic begins with a turn, the short tests first. A small system's finds would cost less
 * than that round, so while hunting, a tactic pays for its turn in advance. */
static uint32_t next_tactic(const sb_guide *guide) {
    double advance = guide->tactician.asked ? SB_TYPICAL_QUERY_COST : 0;
    uint32_t next = 0;
    double soonest = INFINITY;
    for (uint32_t i = 0; i < SB_TACTICS; i++) {
        double share = share_of(guide, i);
        double done = share > 0 ? guide->records[i].due + advance / share : INFINITY;
        if (done < soonest) {
            soonest = done;
            next = i;
        }
    }
    return next;
}

static void charge(sb_guide *guide, uint32_t tactic, double cost) {
    record *own = &guide->records[tactic];
    guide->cost += cost;
    own->cost += cost;
    double all_finds = 1, all_cost = 0;
    for (size_t i = 0; i < SB_TACTICS; i++) {
        all_finds += guide->records[i].finds;
        all_cost += guide->records[i].cost;
    }
    double expected_finds = all_finds * own->cost / all_cost;
    own->due += cost / share_of(guide, tactic) * (expected_finds + PRIOR_FINDS) /
                (own->finds + PRIOR_FINDS);
}

static void reward(sb_guide *guide, uint32_t tactic) {
    for (size_t i = 0; i < SB_TACTICS; i++) {
        guide->records[i].finds *= MEMORY;
        guide->records[i].cost *= MEMORY;
    }
    guide->records[tactic].finds++;
}

/* Keeps the batch that has just been asked, and rewards its first find. */
static void review_batch(sb_guide *guide, const sb_tester *tester) {
    if (guide->latest.words.symbols.count > SYMBOLS_RECHECKED) {
        passed_free(&guide->older);
        guide->older = guide->latest;
        guide->latest = (passed){0};
    }
    bool found = !tester->verdict->equal;
    if (found)
        sb_words_add(&guide->tactician.counterexamples,
                     sb_word_of(&tester->verdict->counterexample));
    for (size_t i = 0; i < sb_words_count(&tester->answers); i++) {
        sb_word word = sb_words_at(&guide->batch, i), answer = sb_words_at(&tester->answers, i);
        sb_words_add(&guide->latest.words, word);
        sb_words_add(&guide->latest.answers, answer);
        if (found && !sb_machine_agrees(tester->hypothesis, word, answer)) {
            reward(guide, guide->authors.items[i]);
            found = false;
        }
    }
    sb_words_clear(&guide->batch);
    guide->authors.count = 0;
}

static bool recheck(const passed *tests, sb_tester *tester) {
    return sb_find_counterexample(tester->hypothesis, &tests->words, &tests->answers,
                                  tester->verdict);
}

static double patience(const sb_guide *guide, double earlier_cost) {
    const sb_survey *survey = &guide->tactician.walker.survey;
    double a_test = survey->mean_depth + SB_TYPICAL_QUERY_COST;
    double tests = PATIENCE_A_TRANSITION * (1 - MIXED_IMPATIENCE * survey->mixing);
    return LEAST_PATIENCE + tests * a_test * (double)survey->machine.next.count +
           PATIENCE_A_COST * earlier_cost;
}

static void try_one(sb_guide *guide, sb_tester *tester) {
    uint32_t tactic = next_tactic(guide);
    sb_walker_reset(&guide->tactician.walker);
    sb_tactics[tactic].write(&guide->tactician);
    if (!tester->word.count) {
        guide->records[tactic].due += SB_TYPICAL_QUERY_COST / share_of(guide, tactic);
        return;
    }
    charge(guide, tactic, (double)tester->word.count + 1);
    guide->since_survey++;
    sb_vec_push(&guide->authors, tactic);
    sb_words_add(&guide->batch, sb_word_of(&tester->word));
    sb_tester_try(tester);
}

static bool may_reuse_survey(const sb_guide *guide) {
    uint32_t states = guide->tactician.walker.survey.machine.size;
    return states >= LEAST_STATES_TO_REUSE && guide->since_survey < states / STATES_A_TEST;
}

/* One bit does not show where a long test went wrong, but a prefix often goes wrong as well. */
static void shorten(sb_tester *tester) {
    sb_word word = sb_word_of(&tester->verdict->counterexample);
    for (size_t i = 1; i <= PREFIXES_TRIED; i++)
        sb_words_add(&tester->words,
                     sb_word_prefix(word, i * LONG_COUNTEREXAMPLE / PREFIXES_TRIED));
    sb_status status = sb_oracle_ask(sb_tester_oracle(tester), &tester->words, &tester->answers);
    if (status != SB_BUDGET)
        tester->status = status;
    sb_find_counterexample(tester->hypothesis, &tester->words, &tester->answers, tester->verdict);
    sb_words_clear(&tester->words);
}

static void search(sb_tester *tester) {
    if (!sb_kind_labels_transitions(tester->hypothesis->kind)) {
        sb_tester_try(tester); /* the empty word, which no tactic writes */
        sb_tester_flush(tester);
    }
    if (tester->over || !tester->hypothesis->inputs)
        return;
    sb_guide *guide = guide_of(tester);
    if (recheck(&guide->latest, tester) || recheck(&guide->older, tester))
        return;
    double earlier_cost = guide->cost;
    for (bool is_surveyed = false; !tester->over;) {
        if (!is_surveyed && !may_reuse_survey(guide)) {
            sb_tactician_survey(&guide->tactician, tester->hypothesis);
            guide->since_survey = 0;
            is_surveyed = true;
        }
        guide->tactician.longest = (size_t)fmin(
            LONGEST_AT_FIRST + (guide->cost - earlier_cost) / COST_A_LONGER_STEP, SB_MAX_WORD);
        bool hunts = sb_tester_hunts(tester, tester->hypothesis->size);
        guide->tactician.asked = hunts ? &tester->dictionary.words : NULL;
        try_one(guide, tester);
        if (is_surveyed && !tester->choice.tests &&
            guide->cost - earlier_cost > tester->effort * patience(guide, earlier_cost)) {
            sb_tester_flush(tester);
            tester->over = true;
        }
        if (guide->authors.count && !sb_words_count(&tester->words))
            review_batch(guide, tester);
    }
}

void sb_test_guided(sb_tester *tester) {
    search(tester);
    const sb_verdict *found = tester->verdict;
    if (tester->status == SB_OK && !found->equal &&
        found->counterexample.count > LONG_COUNTEREXAMPLE &&
        !sb_task_answers_prefixes(sb_tester_oracle(tester)->task))
        shorten(tester);
}
