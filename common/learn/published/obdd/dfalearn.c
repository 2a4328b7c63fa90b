/* DFALearn-pi-OBDD. A. Nakamura, "An efficient query learning algorithm for ordered binary decision
 * diagrams", Information and Computation 201 (2005), sections 4.1 and 7.
 *
 * The modified Learn-Automaton, which is `kv`, learns the OBDD's language. A word whose length is
 * not m is rejected without a query. It must find up to mn states, most of which only skip a
 * variable, so it asks at most mn + 2 equivalence and O(mn(log m + n)) membership queries. On some
 * targets it needs mn^2/32 of them (Theorem 1).
 *
 * Where the paper leaves a choice: a counterexample is used until the OBDD is right on it, and a
 * word of another length that the DFA accepts refutes it with no query. The rest is as in kv.c. */
#include "common/learn/parts/sifter.h"
#include "common/learn/published/obdd/layers.h"
#include "common/model/assignment.h"

extern const sb_learner sb_learner_kv;

typedef struct {
    sb_oracle language; /* what kv asks */
    sb_task task;
    uint32_t m;
    sb_words assignments, values;

    sb_conjecture *kv;
    sb_ids levels; /* the length of each state's access string */
    sb_symbols e, stray;
    sb_hypothesis obdd;
    bool stale;
} dfalearn;

static void add_packed(sb_words *assignments, sb_word word) {
    size_t whole = word.length / SB_CELL_BITS, count = sb_assignment_cells((uint32_t)word.length);
    sb_symbol *cells = sb_vec_extend(&assignments->symbols, count);
    cells[count - 1] = 0;
    for (size_t i = 0; i < whole; i++) {
        sb_symbol cell = 0;
        for (unsigned bit = 0; bit < SB_CELL_BITS; bit++)
            cell |= (sb_symbol)(word.symbols[i * SB_CELL_BITS + bit] << bit);
        cells[i] = cell;
    }
    for (uint32_t v = whole * SB_CELL_BITS; v < word.length; v++)
        sb_assignment_set(cells, v, word.symbols[v]);
    sb_words_end(assignments);
}

static sb_status in_language(sb_oracle *language, const sb_words *words, sb_words *answers) {
    dfalearn *d = (dfalearn *)language;
    sb_words_clear(&d->assignments);
    sb_words_clear(&d->values);
    for (size_t i = 0; i < sb_words_count(words); i++)
        if (sb_words_at(words, i).length == d->m)
            add_packed(&d->assignments, sb_words_at(words, i));
    sb_status status = sb_words_count(&d->assignments)
                           ? sb_oracle_ask(language->below, &d->assignments, &d->values)
                           : SB_OK;
    sb_words_clear(answers);
    for (size_t i = 0, used = 0; i < sb_words_count(words); i++) {
        bool asked = sb_words_at(words, i).length == d->m;
        if (asked && used == sb_words_count(&d->values))
            break;
        sb_vec_push(&answers->symbols, asked ? sb_words_last(&d->values, used++) : 0);
        sb_words_end(answers);
    }
    return status;
}

static const uint32_t *levels_of(dfalearn *d) {
    while (d->levels.count < d->kv->access.count) {
        uint32_t access = d->kv->access.items[d->levels.count];
        sb_vec_push(&d->levels, (uint32_t)sb_prefixes_length(&d->kv->strings, access));
    }
    return d->levels.items;
}

/* Follows e for as long as it keeps to the levels. Gives the symbols read, and the state then. */
static uint32_t follow_levels(dfalearn *d, uint32_t *state) {
    const uint32_t *levels = levels_of(d);
    const sb_machine *dfa = &d->kv->hypothesis.machine;
    uint32_t read = 0;
    for (*state = dfa->start; read < d->m && levels[*state] == read; read++)
        *state = sb_machine_next(dfa, *state)[d->e.items[read]];
    return read;
}

/* One counterexample mends one state, so it is used until the OBDD is right on it. */
static sb_status refine(void *learner, sb_word counterexample, sb_word answer) {
    dfalearn *d = learner;
    const sb_machine *dfa = &d->kv->hypothesis.machine;
    static const sb_symbol rejected = 0;
    for (uint32_t v = 0; v < d->m; v++)
        d->e.items[v] = sb_assignment_get(counterexample.symbols, v);
    for (d->stale = true;;) {
        uint32_t state, read = follow_levels(d, &state);
        sb_word rest = sb_word_from(sb_word_of(&d->e), read);
        bool accepted = *sb_machine_labels(dfa, sb_machine_run(dfa, state, rest));
        if (accepted && d->levels.items[state] != read) {
            /* The DFA accepts a word of another length too, which refutes it without a query. */
            d->stray.count = 0;
            sb_prefixes_write(&d->kv->strings, d->kv->access.items[state], &d->stray);
            sb_symbols_add(&d->stray, rest);
            SB_TRY(sb_learner_kv.refine(d->kv, sb_word_of(&d->stray), (sb_word){&rejected, 1}));
        } else if (accepted != answer.symbols[0]) {
            SB_TRY(sb_learner_kv.refine(d->kv, sb_word_of(&d->e), answer));
        } else {
            return SB_OK;
        }
    }
}

static void *create(const sb_learner_setup *setup) {
    dfalearn *d = sb_alloc(1, sizeof *d);
    d->m = setup->oracle->task->signature.inputs;
    d->task = (sb_task){{SB_DFA, 2}, sb_rules_default()};
    d->language = sb_oracle_filter(setup->oracle, in_language, NULL, NULL);
    d->language.task = &d->task;
    sb_sifter *kv = sb_learner_kv.create(&(sb_learner_setup){.oracle = &d->language});
    kv->only_length = d->m;
    d->kv = &kv->conjecture;
    d->obdd = sb_hypothesis_new(SB_OBDD, d->m);
    sb_vec_resize(&d->e, d->m);
    return d;
}

static sb_status start(void *learner) {
    dfalearn *d = learner;
    d->stale = true;
    return sb_learner_kv.start(d->kv);
}

static sb_hypothesis *hypothesis(void *learner) {
    dfalearn *d = learner;
    if (d->stale)
        sb_hypothesis_replace(&d->obdd,
                              sb_layers_to_obdd(&d->kv->hypothesis.machine, levels_of(d), d->m));
    d->stale = false;
    return &d->obdd;
}

static void destroy(void *learner) {
    dfalearn *d = learner;
    sb_learner_kv.free(d->kv);
    sb_words_free(&d->assignments);
    sb_words_free(&d->values);
    sb_vec_free(&d->levels);
    sb_vec_free(&d->e);
    sb_vec_free(&d->stray);
    sb_hypothesis_free(&d->obdd);
    free(d);
}

const sb_learner sb_learner_dfalearn = {
    .name = "dfalearn",
    .summary = "DFALearn-pi-OBDD: kv on the OBDD's language, asking only words of length m",
    .bounds = "at most mn + 2 equivalence and O(mn(log m + n)) membership queries",
    .source = "Nakamura 2005, section 7",
    .kinds = SB_FOR(SB_OBDD),
    .create = create,
    .start = start,
    .refine = refine,
    .hypothesis = hypothesis,
    .free = destroy,
};
