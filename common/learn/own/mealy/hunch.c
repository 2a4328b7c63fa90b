/* `hunch`, the Mealy learner behind `auto` (docs/learners/mealy.md). It keeps L#'s observation tree
 * and basis (parts/basis.h). But where L# queries a frontier node until one candidate is left, it
 * weighs the candidates (posterior.h) and probes (probe.h) only while the likeliest is in real
 * doubt. Nor does it end a query that has reached a state with an untried symbol: that transition
 * borrows its node from there. Where one word tells most states apart (separator.h), it asks that.
 * Once a few states are known, transitions are explored and probed in batches, to save round trips.
 *
 * `settle` explores each transition, examines it, and reviews old guesses. `correct` finds the
 * transition that a counterexample refutes, and settles again.
 *
 * On a combination lock each probe rules out one candidate, and all this takes time n^4. So there
 * it hands over to locksmith.h.
 *
 * Each counterexample rules out a candidate for good, or replaces a borrowed node. So for n states,
 * k symbols and observed words of up to c symbols, it asks O(kn^2) equivalence queries and
 * O(kn^2 log c) membership queries at worst. */
#include "common/learn/own/mealy/locksmith.h"
#include "common/learn/own/mealy/posterior.h"
#include "common/learn/own/mealy/probe.h"
#include "common/learn/own/mealy/separator.h"
#include "common/learn/test/tester.h"

/* A wrong guess costs a counterexample: an equivalence query, or else many tests. */
static const double DOUBT_WITH_EQUIVALENCE = 0.1, DOUBT_WITH_TESTS = 0.012;
/* Tests that hunt mutants check many guesses in one word, for less than probes would. */
static const double DOUBT_WITH_HUNTING = 0.17;
/* A query that is under way costs nothing more to go on with. */
static const double DOUBT_TO_GO_ON = 0.3;

enum {
    /* Weighing takes time for each candidate, so a guess skips a review for every so many. */
    CANDIDATES_A_REVIEW = 8,
    /* A separator costs a query a state, which fewer states than this seldom repay. */
    FIRST_SEPARATOR_TRIAL = 64,
    /* With so many states, comparing them all is too slow. With so many setbacks, over a large
     * alphabet, a separator pays however few the states. The next try waits for more. */
    MANY_STATES = 1024,
    MANY_SETBACKS = 1024,
    SETBACK_GROWTH = 4,
    /* A batch has one transition for so many explored, so a budget that ends in it loses little. */
    AHEAD_SHARE = 32,
    /* Up to this many, it grows faster: most machines are small. */
    EARLY_AHEAD = 16,
    EARLY_AHEAD_SHARE = 4,
    LONGEST_CHAIN = 64, /* transitions explored in one query; a longer one saves little more */
    /* Reviews and searches for conflicts only save queries, and are put off while the steps taken
     * in the tree pass this many for each node and for each counterexample. */
    STEPS_A_NODE = 24,
    STEPS_A_COUNTEREXAMPLE = 1 << 16,
    TRANSITIONS_A_STEP = 8, /* that a review looks at */
    /* A counterexample opens a lock if it is long and has shown a row of this many states,
     * most of all that are known, with a setback for every few pairs of them. */
    LOCK_STATES = 12,
    PAIRS_A_SETBACK = 4,
    /* Or with no setbacks, if it is this long and the row lies along it: the tree would be large.
     */
    LONG_CODE = 256,
    /* Among so many transitions, tests are slow to find the one that is wrong. */
    MANY_TRANSITIONS = 1024,
    /* Guesses like a refuted one are checked until so many have held. One that falls earns more. */
    RECHECKS = 2
};

typedef struct {
    sb_basis basis;
    sb_posterior posterior;
    sb_prober prober;
    sb_separator separator;
    const sb_tester *tester; /* NULL if counterexamples come from equivalence queries */
    uint32_t explored;       /* transitions before this one have a node */
    uint32_t next_trial;     /* of a separator, in states */
    size_t asked_ahead;      /* the transition after the last batch */
    sb_ids pending;          /* transitions to examine */
    sb_ids passed_over;      /* reviews that have skipped each transition */
    uint32_t reviewed;       /* where the last review ended */
    bool changed;            /* a target has, since the last review began */
    size_t setbacks;         /* transitions for which one query was not enough, each time */
    size_t most_setbacks;    /* before a separator is tried, however few the states */
    size_t lapses;           /* corrections of transitions from before the separator */
    size_t spent;            /* steps of reviews and searches */
    size_t counterexamples;  /* that came with no separator in use */
    struct {
        sb_word word;            /* borrowed for as long as `refine` runs */
        size_t states, setbacks; /* when it came */
        bool opens_lock;
    } latest; /* counterexample */
    sb_locksmith smith;
} hunch;

static const sb_machine *machine_of(const hunch *self) {
    return &self->basis.conjecture.hypothesis.machine;
}

static bool is_hunted(const hunch *self) {
    return self->tester && sb_tester_hunts(self->tester, self->basis.states.count);
}

static bool errors_are_dear(const hunch *self) {
    return self->tester && self->basis.edges.count >= MANY_TRANSITIONS;
}

static double tolerated_doubt(const hunch *self) {
    if (!self->tester)
        return DOUBT_WITH_EQUIVALENCE;
    return is_hunted(self) ? DOUBT_WITH_HUNTING : DOUBT_WITH_TESTS;
}

/* The state that the hypothesis expects the teacher to be in, having taken the transition and gone
 * on from its node. SB_NONE if it cannot say, or is wrong on the way. */
static uint32_t live_state(hunch *self, uint32_t transition) {
    const sb_basis *basis = &self->basis;
    const sb_observations *tree = &basis->tree;
    uint32_t state = sb_conjecture_target(&basis->conjecture, transition);
    /* The query has only just made the node, so one path leads on from it. */
    for (uint32_t node = basis->edges.items[transition].node; node != tree->live;) {
        node = sb_observation_at(tree, node)->first_child;
        uint32_t step = state * sb_basis_inputs(basis) + sb_observation_at(tree, node)->symbol;
        if (basis->edges.items[step].standing == SB_UNEXPLORED ||
            machine_of(self)->labels.items[step] != sb_observation_at(tree, node)->label)
            return SB_NONE;
        state = sb_conjecture_target(&basis->conjecture, step);
    }
    return state;
}

/* A transition from the state that no query has taken, or SB_NONE. */
static uint32_t untried_from(const sb_basis *basis, uint32_t state) {
    uint32_t inputs = sb_basis_inputs(basis);
    for (uint32_t symbol = 0; state != SB_NONE && symbol < inputs; symbol++)
        if (basis->edges.items[state * inputs + symbol].standing == SB_UNEXPLORED &&
            sb_observations_child(&basis->tree, basis->nodes.items[state], symbol) == SB_NONE)
            return state * inputs + symbol;
    return SB_NONE;
}

/* Gives a transition a node under `from`, and if that takes a query, goes on to identify its
 * target. `*next` becomes a transition that the same query can explore next, or SB_NONE. */
static sb_status explore_from(hunch *self, uint32_t transition, uint32_t from, uint32_t *next) {
    sb_basis *basis = &self->basis;
    *next = SB_NONE;
    sb_vec_push(&self->pending, transition);
    sb_prior_forget(&self->posterior.prior, machine_of(self), transition);
    uint32_t symbol = transition % sb_basis_inputs(basis);
    uint32_t known = sb_observations_child(&basis->tree, from, symbol);
    bool is_live = known == SB_NONE || known == basis->tree.live;
    SB_TRY(sb_separator_ask_after(&self->separator, &basis->tree, from, (sb_symbol)symbol));
    SB_TRY(sb_basis_extend(basis, transition, from));
    SB_TRY(sb_separator_place(&self->separator, basis, transition));
    if (!is_live || basis->states.count == 1)
        return SB_OK;
    if (!self->separator.word.count) {
        sb_posterior_weigh(&self->posterior, basis, transition);
        SB_TRY(
            sb_probe(&self->prober, &basis->tree, basis->tree.live, &self->posterior.candidates));
    }
    if (sb_basis_narrow(basis, transition) &&
        sb_posterior_weigh(&self->posterior, basis, transition) < DOUBT_TO_GO_ON)
        *next = untried_from(basis, live_state(self, transition));
    return SB_OK;
}

/* The first transition gets a node of its own; those that follow it borrow theirs. */
static sb_status explore(hunch *self, uint32_t transition) {
    uint32_t from = sb_basis_source(&self->basis, transition);
    for (int chained = 0; chained < LONGEST_CHAIN && transition != SB_NONE; chained++) {
        SB_TRY(explore_from(self, transition, from, &transition));
        from = self->basis.tree.live;
    }
    return SB_OK;
}

/* Transitions from before the separator must be compared with every new state, and are often wrong.
 * This gives so many of them their groups. */
static sb_status catch_up(hunch *self, size_t count) {
    sb_ids *earlier = &self->separator.earlier;
    while (count && self->separator.word.count && earlier->count) {
        uint32_t transition = sb_vec_pop(earlier);
        if (self->basis.edges.items[transition].standing == SB_FRONTIER) {
            sb_vec_push(&self->pending, transition);
            SB_TRY(sb_separator_place(&self->separator, &self->basis, transition));
            count--;
        }
    }
    return SB_OK;
}

/* Whether the latest counterexample does, given the depth of the newest state. */
static bool opens_lock(const hunch *self, size_t depth) {
    const sb_basis *basis = &self->basis;
    sb_word word = self->latest.word;
    size_t found = basis->states.count - self->latest.states;
    if (word.length < SB_MAX(SB_SHORTEST_CODE, 2 * depth) ||
        found < SB_MAX(LOCK_STATES, self->latest.states) || depth < found * 3 / 4)
        return false;
    uint32_t node = 0;
    sb_observations_follow(&basis->tree, &node, sb_word_prefix(word, depth));
    return PAIRS_A_SETBACK * (self->setbacks - self->latest.setbacks) >= found * found ||
           (word.length >= LONG_CODE && depth >= SB_SHORTEST_CODE &&
            node == sb_vec_last(&basis->nodes));
}

static sb_status promote(hunch *self, uint32_t transition) {
    sb_basis_promote(&self->basis, transition);
    sb_prior_count(&self->posterior.prior, machine_of(self), transition);
    self->posterior.prior.doubts_rare_outputs = errors_are_dear(self);
    self->changed = true;
    const sb_conjecture *conjecture = &self->basis.conjecture;
    size_t depth = sb_prefixes_length(&conjecture->strings, sb_vec_last(&conjecture->access));
    self->prober.depth = SB_MAX(self->prober.depth, depth);
    self->latest.opens_lock |= opens_lock(self, depth);
    size_t unsettled = self->pending.count;
    SB_TRY(sb_separator_admit(&self->separator, &self->basis, &self->pending));
    /* Left in the prior, the group's old guesses would vouch for each other. */
    for (; unsettled < self->pending.count; unsettled++)
        if (self->basis.edges.items[self->pending.items[unsettled]].standing == SB_FRONTIER)
            sb_prior_forget(&self->posterior.prior, machine_of(self),
                            self->pending.items[unsettled]);
    return catch_up(self, 1);
}

/* Probes until the target is in little doubt, or is a new state. A borrowed node is not worth a
 * query and proves no state, so either replaces it. */
static sb_status examine(hunch *self, uint32_t transition) {
    sb_basis *basis = &self->basis;
    uint32_t before = sb_conjecture_target(&basis->conjecture, transition);
    bool borrows = sb_basis_borrows(basis, transition);
    for (bool probed = false; sb_basis_narrow(basis, transition);) {
        double doubt = (probed ? sb_posterior_reweigh : sb_posterior_weigh)(&self->posterior, basis,
                                                                            transition);
        if (doubt <= tolerated_doubt(self)) {
            self->changed |= sb_conjecture_target(&basis->conjecture, transition) != before;
            return SB_OK;
        }
        if (borrows)
            break;
        self->setbacks++;
        probed = !sb_separator_lacking(&self->separator, basis, transition);
        if (!probed)
            SB_TRY(sb_separator_place(&self->separator, basis, transition));
        else
            SB_TRY(sb_probe(&self->prober, &basis->tree, basis->edges.items[transition].node,
                            &self->posterior.candidates));
    }
    return borrows ? explore(self, transition) : promote(self, transition);
}

/* A separator pays where one query a transition has not been enough, or the states are many. */
static sb_status consider_separator(hunch *self) {
    size_t states = self->basis.states.count;
    if (self->separator.word.count || states < SB_SEPARATOR_SAMPLE)
        return SB_OK;
    bool has_grown = states >= self->next_trial, struggles = self->setbacks >= self->most_setbacks;
    if (has_grown)
        self->next_trial *= 2;
    if (!struggles && !(has_grown && (self->setbacks >= states || states >= MANY_STATES)))
        return SB_OK;
    self->most_setbacks = SB_MAX(self->most_setbacks, SETBACK_GROWTH * self->setbacks);
    SB_TRY(sb_separator_try(&self->separator, &self->basis, &self->prober.random));
    /* Within a group, early guesses would make a prior that no later probe puts to the test. */
    self->posterior.is_wary = self->separator.word.count;
    return SB_OK;
}

/* Adds to the batch an untried transition's string, and then the separator or a preset probe. */
static void pose_ahead(hunch *self, uint32_t transition) {
    sb_observations *tree = &self->basis.tree;
    uint32_t source = sb_basis_source(&self->basis, transition);
    sb_symbol symbol = (sb_symbol)(transition % sb_basis_inputs(&self->basis));
    uint32_t known = sb_observations_child(tree, source, symbol);
    if (self->basis.edges.items[transition].standing != SB_UNEXPLORED ||
        (known != SB_NONE &&
         !sb_observations_follow(tree, &known, sb_word_of(&self->separator.word)).length))
        return;
    sb_observations_spell(tree, 0, source, &tree->words.symbols, NULL);
    sb_vec_push(&tree->words.symbols, symbol);
    if (!self->separator.word.count && self->basis.states.count > 1) {
        sb_posterior_expect(&self->posterior, &self->basis, transition);
        sb_probe_preset(&self->prober, tree, &self->posterior.candidates, &tree->words.symbols);
    }
    sb_words_add(&tree->words, sb_word_of(&self->separator.word));
}

/* Asks the next few transitions together. While the separator is provisional, or a tested machine
 * is small, they go one at a time and borrow nodes, which saves the most queries then. */
static sb_status ask_ahead(hunch *self) {
    size_t first = self->explored;
    if (first < self->asked_ahead || self->separator.provisional || is_hunted(self))
        return SB_OK;
    size_t more = SB_MAX(first / AHEAD_SHARE, SB_MIN(first / EARLY_AHEAD_SHARE, EARLY_AHEAD));
    self->asked_ahead = SB_MIN(first + 1 + more, self->basis.edges.count);
    sb_words_clear(&self->basis.tree.words);
    for (size_t transition = first; transition < self->asked_ahead; transition++)
        pose_ahead(self, (uint32_t)transition);
    return sb_observe_batch(&self->basis.tree);
}

static sb_status explore_next(hunch *self) {
    const sb_basis *basis = &self->basis;
    SB_TRY(consider_separator(self));
    SB_TRY(ask_ahead(self));
    uint32_t transition = self->explored++;
    return basis->edges.items[transition].standing == SB_UNEXPLORED ? explore(self, transition)
                                                                    : SB_OK;
}

/* Whether one word may settle a transition that is in doubt. Leaves its candidates weighed. */
static bool needs_one_probe(hunch *self, uint32_t transition) {
    sb_basis *basis = &self->basis;
    if (basis->edges.items[transition].standing != SB_FRONTIER ||
        sb_basis_borrows(basis, transition) ||
        sb_separator_lacking(&self->separator, basis, transition))
        return false;
    size_t candidates = sb_basis_narrow(basis, transition);
    return candidates > 1 && candidates <= SB_PROBE_SAMPLE &&
           sb_posterior_weigh(&self->posterior, basis, transition) > tolerated_doubt(self);
}

/* Adds to the batch a preset probe for the transition last weighed, if its word is new. */
static void pose_probe(hunch *self, uint32_t transition) {
    sb_basis *basis = &self->basis;
    sb_symbols *word = &basis->tree.words.symbols;
    uint32_t node = basis->edges.items[transition].node;
    size_t start = word->count;
    sb_observations_spell(&basis->tree, 0, node, word, NULL);
    size_t probe = word->count;
    sb_probe_preset(&self->prober, &basis->tree, &self->posterior.candidates, word);
    if (sb_observations_follow(&basis->tree, &node, sb_word_from(sb_word_of(word), probe)).length)
        sb_words_end(&basis->tree.words);
    else
        word->count = start;
}

/* Explores a batch of transitions, and gives those in doubt their first probes together. */
static sb_status explore_batch(hunch *self) {
    sb_observations *tree = &self->basis.tree;
    do
        SB_TRY(explore_next(self));
    while (self->explored < self->asked_ahead);
    if (self->pending.count < 2)
        return SB_OK;
    sb_words_clear(&tree->words);
    for (size_t i = 0; i < self->pending.count; i++)
        if (needs_one_probe(self, self->pending.items[i]))
            pose_probe(self, self->pending.items[i]);
    self->changed = true; /* weighing has set their targets */
    if (sb_words_count(&tree->words) < 2)
        return SB_OK; /* an adaptive probe tells more */
    self->setbacks += sb_words_count(&tree->words);
    return sb_observe_batch(tree);
}

/* Goes on until every transition is explored, and none is pending, or a lock is met. */
static sb_status complete(hunch *self) {
    while (!self->latest.opens_lock &&
           (self->pending.count || self->explored < self->basis.edges.count)) {
        if (!self->pending.count) {
            SB_TRY(explore_batch(self));
            continue;
        }
        uint32_t transition = sb_vec_pop(&self->pending);
        if (self->basis.edges.items[transition].standing == SB_FRONTIER)
            SB_TRY(examine(self, transition));
    }
    return SB_OK;
}

static bool has_time(const hunch *self) {
    return !self->latest.opens_lock &&
           self->spent < STEPS_A_NODE * self->basis.tree.known.nodes.count +
                             STEPS_A_COUNTEREXAMPLE * self->counterexamples;
}

/* Examines each guess again, since new states and a changed prior may have put it in doubt. One
 * with many candidates is slow to weigh, and waits its turn. */
static sb_status review(hunch *self) {
    const sb_basis *basis = &self->basis;
    sb_vec_resize(&self->passed_over, basis->edges.count);
    for (size_t left = self->passed_over.count; left && has_time(self); left--) {
        uint32_t transition = self->reviewed = (self->reviewed + 1) % self->passed_over.count;
        self->spent += left % TRANSITIONS_A_STEP == 0;
        size_t candidates = basis->edges.items[transition].candidates.count;
        if (candidates < 2 ||
            ++self->passed_over.items[transition] < candidates / CANDIDATES_A_REVIEW)
            continue;
        self->passed_over.items[transition] = 0;
        size_t steps = basis->tree.steps;
        SB_TRY(examine(self, transition));
        self->spent += basis->tree.steps - steps;
        SB_TRY(complete(self));
    }
    return SB_OK;
}

static sb_status settle(hunch *self) {
    SB_TRY(complete(self));
    /* Weighing alone can swap guesses back and forth, so only new evidence earns another round. */
    for (size_t known = 0; known < self->basis.tree.known.nodes.count && self->changed;) {
        known = self->basis.tree.known.nodes.count;
        self->changed = false;
        SB_TRY(review(self));
    }
    return SB_OK;
}

/* Finds a transition that is wrong, or borrowed. */
static sb_status blame(hunch *self, sb_word counterexample, sb_word answer, sb_breakpoint *found) {
    sb_basis *basis = &self->basis;
    if (basis->states.count == 1) {
        /* Sometimes the first distinguishing word is the only one needed. */
        SB_TRY(
            sb_find_breakpoint(&basis->conjecture, counterexample, answer, sb_cut_in_half, found));
        return sb_separator_assume(&self->separator, basis, found->suffix);
    }
    size_t last = counterexample.length - 1;
    uint32_t state = sb_machine_run(machine_of(self), 0, sb_word_prefix(counterexample, last));
    found->transition = state * sb_basis_inputs(basis) + counterexample.symbols[last];
    /* The search takes the last output for true, which a borrowed one need not be. */
    if (sb_basis_borrows(basis, found->transition))
        return SB_OK;
    /* A wrong turn tends to show soon, so it is likely to be near the end. */
    return sb_find_breakpoint(&basis->conjecture, counterexample, answer, sb_cut_from_end, found);
}

/* Whether a guess has the output and old target of a corrected one, and may share its new one. */
static bool may_share_error(hunch *self, uint32_t guess, uint32_t corrected, uint32_t wrong) {
    sb_basis *basis = &self->basis;
    const sb_machine *machine = machine_of(self);
    return basis->edges.items[guess].standing == SB_FRONTIER &&
           machine->next.items[guess] == wrong &&
           machine->labels.items[guess] == machine->labels.items[corrected] &&
           sb_observations_apart(&basis->tree, basis->edges.items[guess].node,
                                 basis->nodes.items[machine->next.items[corrected]], 0) == SB_NONE;
}

/* Asks a guess the word that tells its target from a rival. */
static sb_status challenge(hunch *self, uint32_t guess, uint32_t rival) {
    sb_basis *basis = &self->basis;
    uint32_t target = sb_conjecture_target(&basis->conjecture, guess);
    if (sb_basis_borrows(basis, guess))
        SB_TRY(explore(self, guess));
    uint32_t node = basis->edges.items[guess].node;
    SB_TRY(sb_observe_witness(&basis->tree, &node, basis->nodes.items[target],
                              basis->nodes.items[rival]));
    sb_vec_push(&self->pending, guess);
    return complete(self);
}

/* Like guesses vouch for each other in the prior, so each would need its own counterexample. This
 * challenges those from the corrected transition's state, or else those on its symbol. */
static sb_status recheck(hunch *self, uint32_t corrected, uint32_t wrong, bool by_state) {
    const sb_machine *machine = machine_of(self);
    uint32_t inputs = machine->inputs, symbol = corrected % inputs;
    uint32_t count = by_state ? inputs : machine->size;
    for (uint32_t i = 0, left = RECHECKS; i < count && left && !self->latest.opens_lock; i++) {
        uint32_t guess = by_state ? corrected - symbol + i : i * inputs + symbol;
        if (machine->next.items[corrected] == wrong ||
            !may_share_error(self, guess, corrected, wrong))
            continue;
        SB_TRY(challenge(self, guess, machine->next.items[corrected]));
        left = machine->next.items[guess] == wrong ? left - 1 : left + RECHECKS;
    }
    return SB_OK;
}

static sb_status correct(void *learner, sb_word counterexample, sb_word answer) {
    hunch *self = learner;
    sb_breakpoint found;
    SB_TRY(blame(self, counterexample, answer, &found));
    self->setbacks++;
    self->changed = true;
    if (sb_separator_lacking(&self->separator, &self->basis, found.transition))
        SB_TRY(catch_up(self, ++self->lapses));
    if (sb_basis_borrows(&self->basis, found.transition))
        SB_TRY(explore(self, found.transition));
    else
        sb_vec_push(&self->pending, found.transition);
    if (errors_are_dear(self)) {
        uint32_t wrong = sb_conjecture_target(&self->basis.conjecture, found.transition);
        SB_TRY(complete(self));
        SB_TRY(recheck(self, found.transition, wrong, true));
        SB_TRY(recheck(self, found.transition, wrong, false));
    }
    return settle(self);
}

/* Corrects the hypothesis where the tree already refutes it, which saves equivalence queries. */
static sb_status reconcile(hunch *self) {
    sb_basis *basis = &self->basis;
    while (has_time(self)) {
        bool found = sb_basis_find_conflict(basis);
        self->spent += basis->tree.pairs.count;
        if (!found)
            break;
        SB_TRY(correct(self, sb_word_of(&basis->word), sb_word_of(&basis->outputs)));
    }
    return SB_OK;
}

static sb_status start(void *learner) {
    SB_TRY(settle(learner));
    return reconcile(learner);
}

/* If there is no lock after all, goes on from where it broke off. */
static sb_status hand_over(hunch *self, sb_word counterexample, sb_word answer) {
    SB_TRY(sb_locksmith_refine(&self->smith, counterexample, answer));
    if (sb_locksmith_has_taken_over(&self->smith))
        return SB_OK;
    self->basis.tree.live = SB_NONE;
    self->latest.opens_lock = false;
    self->latest.word.length = 0;
    return settle(self);
}

static sb_status refine(void *learner, sb_word counterexample, sb_word answer) {
    hunch *self = learner;
    if (sb_locksmith_has_taken_over(&self->smith))
        return hand_over(self, counterexample, answer);
    self->counterexamples += !self->separator.word.count;
    self->latest.word = counterexample;
    self->latest.states = self->basis.states.count;
    self->latest.setbacks = self->setbacks;
    sb_word outputs = answer;
    SB_TRY(sb_basis_record(&self->basis, counterexample, &outputs));
    SB_TRY(reconcile(self));
    while (!sb_locksmith_has_taken_over(&self->smith)) {
        sb_word word = counterexample, seen = outputs;
        if (self->latest.opens_lock)
            SB_TRY(hand_over(self, counterexample, answer));
        else if (sb_refutes(machine_of(self), &word, &seen))
            SB_TRY(correct(self, word, seen));
        else
            break;
    }
    return SB_OK;
}

static sb_hypothesis *hypothesis(void *learner) {
    hunch *self = learner;
    return sb_locksmith_has_taken_over(&self->smith) ? sb_locksmith_hypothesis(&self->smith)
                                                     : sb_basis_hypothesis(self);
}

static void *create(const sb_learner_setup *setup) {
    hunch *self = sb_alloc(1, sizeof *self);
    sb_basis_init(&self->basis, setup->uncached);
    self->smith = sb_locksmith_new(setup);
    self->prober.random = sb_random_from(setup->key);
    self->tester = setup->equivalence ? NULL : setup->tester;
    self->next_trial = FIRST_SEPARATOR_TRIAL;
    self->most_setbacks = MANY_SETBACKS;
    return self;
}

static void destroy(void *learner) {
    hunch *self = learner;
    sb_locksmith_free(&self->smith);
    sb_basis_free(&self->basis);
    sb_posterior_free(&self->posterior);
    sb_prober_free(&self->prober);
    sb_separator_free(&self->separator);
    sb_vec_free(&self->pending);
    sb_vec_free(&self->passed_over);
    free(self);
}

const sb_learner sb_learner_hunch = {
    .name = "hunch",
    .summary = "L#'s observation tree, with odds on each transition; asks only what is in doubt",
    .bounds = "O(kn^2) equivalence and O(kn^2 log c) membership queries at worst",
    .source = "Sibyl's own: docs/learners/mealy.md",
    .kinds = SB_FOR_TRANSDUCERS,
    .create = create,
    .start = start,
    .refine = refine,
    .hypothesis = hypothesis,
    .free = destroy,
};
