/* Minimising an OBDD over a care set by query learning: Birkendorf and Simon's use of a learner, as
 * section 1 of Nakamura 2005 describes it. The exact problem is NP-hard.
 *
 * The learner's equivalence queries look only inside the care set, so it stops as soon as it agrees
 * with the function there. Its membership queries are answered from some completion of the
 * function, and it finds only nodes of that completion. Each round takes another completion and
 * other counterexamples, then drops the nodes that the care set turns out not to need. */
#include "common/learn/own/minimize/minimize.h"

#include "common/learn/driver.h"
#include "common/learn/own/minimize/care.h"
#include "common/learn/own/obdd/thrifty.h"

enum {
    STEPS_AN_EFFORT = 1000000,
    /* What other work takes, in steps of a comparison, so that effort stays in line with time. */
    STEPS_A_QUERY = 8, /* and one for each cell of its assignment */
    NODES_A_STEP = 64, /* looked over for another node of a variable */
    /* Rounds in a row that gain nothing, after which the search ends. Small inputs end this way,
     * long before their effort is spent. */
    PATIENCE = 64
};

typedef struct {
    sb_oracle oracle;
    sb_care_check check;
    sb_random random;
    sb_symbols assignment;
    sb_machine best;
    /* The round's completion: this function, at the nearest place in the care set if `nearest`. */
    const sb_machine *completion;
    bool nearest;
} teacher;

static bool has_work(const teacher *t) {
    return t->check.work < t->check.most_work;
}

static sb_status membership(sb_oracle *oracle, const sb_words *words, sb_words *answers) {
    teacher *t = (teacher *)oracle;
    sb_words_clear(answers);
    for (size_t i = 0; i < sb_words_count(words); i++) {
        sb_symbols_set(&t->assignment, sb_words_at(words, i));
        if (t->nearest)
            sb_care_enter(t->check.care, t->assignment.items);
        sb_vec_push(&answers->symbols,
                    sb_machine_accepts(t->completion, sb_word_of(&t->assignment)));
        sb_words_end(answers);
        t->check.work += STEPS_A_QUERY + t->best.inputs / SB_CELL_BITS;
    }
    return SB_OK;
}

static sb_status equivalence(sb_oracle *oracle, const sb_hypothesis *hypothesis,
                             sb_verdict *verdict) {
    teacher *t = (teacher *)oracle;
    sb_symbols *e = &verdict->counterexample;
    sb_vec_resize(e, t->assignment.count);
    sb_assignment_randomise(e->items, t->best.inputs, &t->random);
    sb_comparison result = sb_care_compare(&t->check, &hypothesis->machine, e->items);
    if (result == SB_UNDECIDED)
        return sb_fail(oracle->error, SB_LIMIT, "the effort is spent");
    verdict->equal = result == SB_SAME;
    sb_vec_resize(&verdict->answer, 1);
    verdict->answer.items[0] = sb_machine_accepts(t->check.function, sb_word_of(e));
    return SB_OK;
}

/* Sends every edge into `node` to `other`, and keeps that if the care set allows it. */
static bool replace(teacher *t, sb_machine *obdd, uint32_t node, uint32_t other) {
    uint32_t *children = sb_machine_next(obdd, node), *variable = sb_machine_labels(obdd, node);
    uint32_t before[] = {children[0], children[1], *variable};
    children[0] = children[1] = other;
    if (sb_obdd_variable(obdd, other) == *variable)
        memcpy(children, sb_machine_next(obdd, other), 2 * sizeof *children);
    if (sb_care_compare(&t->check, obdd, t->assignment.items) == SB_SAME)
        return true;
    memcpy(children, before, 2 * sizeof *children);
    return false;
}

/* Tries to replace each node by a child, or by another node of its variable. */
static void prune(teacher *t, sb_machine *obdd) {
    sb_bytes gone = {0};
    sb_vec_resize(&gone, obdd->size);
    for (uint32_t node = obdd->size; node-- > SB_SINKS && has_work(t);) {
        for (int bit = 0; bit < 2 && !gone.items[node]; bit++)
            gone.items[node] = replace(t, obdd, node, sb_machine_next(obdd, node)[bit]);
        t->check.work += obdd->size / NODES_A_STEP;
        for (uint32_t other = SB_SINKS; other < obdd->size && !gone.items[node] && has_work(t);
             other++)
            if (other != node && !gone.items[other] &&
                sb_obdd_variable(obdd, other) == sb_obdd_variable(obdd, node))
                gone.items[node] = replace(t, obdd, node, other);
    }
    sb_vec_free(&gone);
    sb_machine reduced = sb_machine_minimal(obdd);
    sb_machine_free(obdd);
    *obdd = reduced;
}

/* Takes over a candidate that agrees on the care set. True if it is the smallest so far. An equal
 * one is kept too, to start the next round from somewhere new. */
static bool consider(teacher *t, sb_machine candidate) {
    prune(t, &candidate);
    uint32_t size = sb_machine_count(&candidate), best = sb_machine_count(&t->best);
    sb_machine_free(size <= best ? &t->best : &candidate);
    if (size <= best)
        t->best = candidate;
    return size < best;
}

/* Every other round completes with the best so far, to refine it. The rest start elsewhere: from
 * its values in the care set alone, or from the function, by turns. */
static bool learn_round(teacher *t, uint64_t round) {
    t->completion = round % 4 == 2 ? t->check.function : &t->best;
    t->nearest = round % 4 == 0;
    sb_plan plan = {&sb_learner_thrifty, .seed = round};
    sb_outcome outcome;
    if (sb_learn(&plan, &t->oracle, &outcome) == SB_OK)
        return consider(t, outcome.hypothesis);
    sb_machine_free(&outcome.hypothesis);
    return false;
}

sb_machine sb_obdd_minimize(const sb_machine *function, const sb_machine *care, uint64_t effort,
                            uint64_t seed, bool *spent) {
    *spent = false;
    if (care->start < SB_SINKS)
        return care->start ? sb_machine_copy(function) : sb_machine_new(SB_OBDD, function->inputs);
    sb_task task = {{SB_OBDD, function->inputs}, sb_rules_default()};
    sb_error error;
    teacher t = {
        .oracle = {&task, &error, NULL, membership, equivalence},
        .check = {function, care, effort * STEPS_AN_EFFORT},
        .random = sb_random_from(sb_key_from_seed(seed)),
    };
    t.best = sb_care_compact(&t.check);
    sb_vec_resize(&t.assignment, sb_assignment_cells(function->inputs));
    for (uint64_t round = 0, idle = 0; idle < PATIENCE && has_work(&t); round++)
        idle = learn_round(&t, round) ? 0 : idle + 1;
    *spent = !has_work(&t);
    sb_care_check_free(&t.check);
    sb_vec_free(&t.assignment);
    return t.best;
}
