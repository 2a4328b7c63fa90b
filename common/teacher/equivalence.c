/* Counterexample policies. Every choice here is made from words, the target and the keyed stream,
 * so the hypothesis's state numbers never matter.
 *
 * `shortest` gives the least word, in length and then in alphabet order, or the least assignment,
 * with variable 0 the most significant. It is not the default, because it also tells a learner that
 * every lesser word is right.
 *
 * `random` tries uniform words of 4 to 32 symbols, and cuts the first that shows a difference: a
 * DFA's at a random mismatch, a Mealy or Moore machine's at its first. If none does, it gives a
 * shortest word, under a random alphabet order unless the target has over 16,384 transitions. For
 * an OBDD it draws an assignment, and changes each variable that would otherwise leave no
 * difference.
 *
 * `long` tries uniform words of 256 symbols, and falls back as `random` does. A DFA's word is cut
 * at its last mismatch, and a Mealy or Moore machine's not at all. A short one is then padded
 * wherever it stays a counterexample. For an OBDD it gives the greatest assignment. */
#include "common/teacher/teacher.h"

#include "common/model/assignment.h"

/* Audits draw counterexamples again, so all but the last two are part of the stored format. */
enum {
    FIRST_WALK = 4, /* symbols; each later walk is one longer, so small targets get short words */
    LONGEST_WALK = 32, /* about the depth of a random automaton of a million states */
    LONG_WALK = 256, /* for the policy `long`: enough to show how a learner's cost grows with it */
    LEAST_WALKING = 1024, /* symbols walked before the search turns systematic */
    MOST_WALKING = 16384, /* beyond those, so that a query's time does not grow with the target */
    STRETCH_TRIES = 64,   /* each costs a run of the word, and some words cannot be stretched */
    PIECE_SIZES = 6,      /* 1 to 32 symbols: short pieces fit more often, long ones gain more */
    STEPS_A_NODE = 4, /* of the caller's work: a node is pushed, tried on two sides and popped */
    TRACKED_TRANSITIONS = 128, /* with fewer, a fresh search is quicker than a kept one */
};

typedef struct {
    const sb_machine *target, *hypothesis;
    sb_equivalence_state *equivalence;
    const sb_ids *changed;
    sb_random random;
    uint64_t work;
    sb_symbols word;
} search;

sb_equivalence_state sb_equivalence_state_new(const sb_key *target_key, uint64_t seed) {
    return (sb_equivalence_state){.key = sb_key_derive(target_key, "counterexamples", seed)};
}

void sb_equivalence_state_free(sb_equivalence_state *equivalence) {
    sb_verdict_free(&equivalence->last);
    sb_comparer_free(&equivalence->scratch);
    sb_tracker_free(equivalence->tracker);
    equivalence->tracker = NULL;
}

static bool spend(search *s, uint64_t steps) {
    if (s->work < steps)
        return false;
    s->work -= steps;
    return true;
}

/* Lists the lengths of the word's prefixes at whose end the automata differ, as far as `room`. */
static size_t find_mismatches(const search *s, sb_word word, uint32_t *lengths, size_t room) {
    const sb_machine *a = s->target, *b = s->hypothesis;
    uint32_t p = a->start, q = b->start;
    size_t count = 0;
    if (!sb_kind_labels_transitions(a->kind) && a->labels.items[p] != b->labels.items[q])
        lengths[count++] = 0;
    for (size_t i = 0; i < word.length && count < room; i++) {
        sb_symbol symbol = word.symbols[i];
        if (sb_step_label(a, p, symbol) != sb_step_label(b, q, symbol))
            lengths[count++] = (uint32_t)i + 1;
        p = sb_machine_next(a, p)[symbol];
        q = sb_machine_next(b, q)[symbol];
    }
    return count;
}

static void add_random_symbols(search *s, sb_symbols *word, size_t count) {
    sb_symbol *symbols = sb_vec_extend(word, count);
    for (size_t i = 0; i < count; i++)
        symbols[i] = (sb_symbol)sb_random_below(&s->random, s->target->inputs);
}

/* Cuts the word where the policy wants it, if any prefix is a counterexample. */
static bool cut_at_mismatch(search *s, bool lengthy) {
    uint32_t lengths[LONG_WALK + 1];
    size_t count = find_mismatches(s, sb_word_of(&s->word), lengths, SB_COUNT(lengths));
    if (count && sb_kind_has_outputs(s->target->kind))
        s->word.count = lengthy ? s->word.count : lengths[0];
    else if (count)
        s->word.count = lengths[lengthy ? count - 1 : sb_random_below(&s->random, count)];
    return count > 0;
}

static sb_comparison search_in_order(search *s) {
    sb_equivalence_state *equivalence = s->equivalence;
    if (s->changed && s->hypothesis->next.count >= TRACKED_TRANSITIONS) {
        equivalence->tracker = equivalence->tracker ? equivalence->tracker : sb_tracker_new();
        sb_comparison result =
            sb_tracker_compare(equivalence->tracker, s->target, s->hypothesis, &s->work, &s->word);
        if (!sb_tracker_gave_up(equivalence->tracker))
            return result;
    }
    return sb_automata_compare(&equivalence->scratch, s->target, s->hypothesis, NULL, &s->work,
                               &s->word);
}

/* Random words until they have had a fair chance at every transition, then a complete search. On a
 * large target either would cost its size at every query, so the words stop sooner and the search
 * is the one that can be kept. */
static sb_comparison walk(search *s, bool lengthy) {
    size_t length = lengthy ? LONG_WALK : FIRST_WALK;
    size_t transitions = s->target->next.count;
    for (size_t walked = 0; walked < LEAST_WALKING + SB_MIN(transitions, MOST_WALKING);
         walked += length) {
        if (!spend(s, length))
            return SB_UNDECIDED;
        s->word.count = 0;
        add_random_symbols(s, &s->word, length);
        if (cut_at_mismatch(s, lengthy))
            return SB_DIFFERENT;
        length += length < LONGEST_WALK;
    }
    s->word.count = 0;
    if (transitions > MOST_WALKING)
        return search_in_order(s);
    return sb_automata_compare(&s->equivalence->scratch, s->target, s->hypothesis, &s->random,
                               &s->work, &s->word);
}

static bool is_counterexample(const search *s, sb_word word) {
    uint32_t length;
    if (sb_kind_has_outputs(s->target->kind))
        return find_mismatches(s, word, &length, 1) > 0;
    return sb_machine_accepts(s->target, word) != sb_machine_accepts(s->hypothesis, word);
}

/* Inserts random pieces into a short counterexample wherever it stays one. */
static void stretch(search *s) {
    sb_symbols longer = {0};
    for (int try = 0; try < STRETCH_TRIES && s->word.count < LONG_WALK / 2; try++) {
        size_t place = sb_random_below(&s->random, s->word.count + 1);
        sb_symbols_set(&longer, sb_word_prefix(sb_word_of(&s->word), place));
        add_random_symbols(s, &longer, (size_t)1 << sb_random_below(&s->random, PIECE_SIZES));
        sb_symbols_add(&longer, sb_word_from(sb_word_of(&s->word), place));
        if (is_counterexample(s, sb_word_of(&longer)))
            sb_symbols_set(&s->word, sb_word_of(&longer));
    }
    sb_vec_free(&longer);
}

static sb_comparison search_automata(search *s, sb_policy policy) {
    if (policy == SB_POLICY_SHORTEST)
        return search_in_order(s);
    sb_comparison result = walk(s, policy == SB_POLICY_LONG);
    if (result == SB_DIFFERENT && policy == SB_POLICY_LONG)
        stretch(s);
    return result;
}

static sb_comparison search_obdds(search *s, sb_policy policy) {
    uint32_t variables = s->target->inputs;
    if (!spend(s, (uint64_t)s->hypothesis->size * STEPS_A_NODE))
        return SB_UNDECIDED;
    sb_vec_resize(&s->word, sb_assignment_cells(variables));
    if (policy == SB_POLICY_RANDOM)
        sb_assignment_randomise(s->word.items, variables, &s->random);
    for (uint32_t v = 0; policy == SB_POLICY_LONG && v < variables; v++)
        sb_assignment_flip(s->word.items, v);
    return sb_obdds_compare(s->target, s->hypothesis, s->word.items) ? SB_DIFFERENT : SB_SAME;
}

/* A drawn counterexample stands until it is mended, so asking again teaches nothing new. */
static bool last_still_stands(const sb_target *target, const sb_equivalence_state *equivalence,
                              const sb_machine *hypothesis) {
    sb_policy policy = target->task.rules.counterexamples;
    bool drawn = policy == SB_POLICY_RANDOM ||
                 (policy == SB_POLICY_LONG && sb_kind_is_automaton(hypothesis->kind));
    const sb_verdict *last = &equivalence->last;
    return drawn && equivalence->round && !last->equal &&
           !sb_machine_agrees(hypothesis, sb_word_of(&last->counterexample),
                              sb_word_of(&last->answer));
}

static void record(const sb_target *target, const search *s, bool equal, sb_verdict *verdict) {
    verdict->equal = equal;
    verdict->counterexample.count = verdict->answer.count = 0;
    if (equal)
        return;
    sb_symbols_add(&verdict->counterexample, sb_word_of(&s->word));
    sb_machine_answer(s->target, s->target->start, sb_word_of(&s->word),
                      target->task.rules.prefix_labels, &verdict->answer);
}

static void follow_changes(sb_equivalence_state *equivalence, const sb_ids *changed) {
    if (changed && equivalence->tracker) {
        sb_tracker_note(equivalence->tracker, changed);
    } else {
        sb_tracker_free(equivalence->tracker);
        equivalence->tracker = NULL;
    }
}

bool sb_teacher_compare(const sb_target *target, sb_equivalence_state *equivalence,
                        const sb_machine *hypothesis, const sb_ids *changed, uint64_t work) {
    follow_changes(equivalence, changed);
    if (!last_still_stands(target, equivalence, hypothesis)) {
        sb_policy policy = target->task.rules.counterexamples;
        search s = {&target->machine,
                    hypothesis,
                    equivalence,
                    changed,
                    sb_random_from(sb_key_derive(&equivalence->key, "round", equivalence->round)),
                    work};
        sb_comparison result = sb_kind_is_automaton(hypothesis->kind) ? search_automata(&s, policy)
                                                                      : search_obdds(&s, policy);
        if (result != SB_UNDECIDED)
            record(target, &s, result == SB_SAME, &equivalence->last);
        sb_vec_free(&s.word);
        if (result == SB_UNDECIDED)
            return false;
    }
    equivalence->round++;
    return true;
}
