/* Draws a test from a target and its key, and marks answers against the target. */
#include "common/teacher/scoring.h"

#include "common/model/assignment.h"
#include "common/teacher/covering.h"

#include <math.h>

enum {
    /* Draws for one word before an excluded one is let through: a small target may have no other.
     */
    MOST_DRAWS = 64
};

/* For each node, the logarithm of the share of assignments that give `value`: a share can be
 * 2^-100000. The caller frees the result. */
static double *log_shares(const sb_machine *reduced, bool value) {
    double *shares = sb_alloc(reduced->size, sizeof *shares);
    shares[!value] = -INFINITY;
    for (uint32_t node = SB_SINKS; node < reduced->size; node++) {
        const uint32_t *child = sb_machine_next(reduced, node);
        double more = fmax(shares[child[0]], shares[child[1]]);
        double less = fmin(shares[child[0]], shares[child[1]]);
        shares[node] = more + log1p(exp(less - more)) - M_LN2;
    }
    return shares;
}

/* Appends an assignment, uniform among those that the shares count. */
static void draw_assignment(const sb_machine *obdd, const double *shares, sb_random *random,
                            sb_symbols *word) {
    sb_symbol *cells = sb_vec_extend(word, sb_assignment_cells(obdd->inputs));
    sb_assignment_randomise(cells, obdd->inputs, random);
    for (uint32_t node = obdd->start; node >= SB_SINKS;) {
        const uint32_t *child = sb_machine_next(obdd, node);
        bool high = sb_random_unit(random) < 1 / (1 + exp(shares[child[0]] - shares[child[1]]));
        sb_assignment_set(cells, sb_obdd_variable(obdd, node), high);
        node = child[high];
    }
}

typedef struct {
    const sb_machine *machine;
    sb_random random;
    uint32_t depth;
    double *shares[2];
    sb_covering *covering; /* NULL for Zulu's words */
    size_t left, ones;     /* words to come, and those of them that an OBDD accepts */
} sampler;

static sampler sampler_new(const sb_target *target, const sb_key *key, size_t count) {
    const sb_machine *machine = &target->machine;
    sampler s = {machine, sb_random_from(sb_key_derive(key, "test words", 0)),
                 sb_machine_depth(machine), .left = count, .ones = count / 2};
    /* A machine of one state has nothing to reach. */
    if (target->task.rules.test == SB_TEST_COVERING && sb_machine_count(machine) > 1)
        s.covering = sb_covering_new(machine, sb_key_derive(key, "covering words", 0));
    for (int value = 0; value < 2 && sb_kind_reads_assignments(machine->kind) && !s.covering;
         value++)
        s.shares[value] = log_shares(machine, value);
    return s;
}

static void sampler_free(sampler *s) {
    free(s->shares[0]);
    free(s->shares[1]);
    sb_covering_free(s->covering);
}

static void draw_word(sampler *s, const sb_exclusion *exclusion, sb_words *words) {
    bool value = sb_random_below(&s->random, s->left--) < s->ones;
    s->ones -= value;
    sb_symbols *symbols = &words->symbols;
    size_t start = symbols->count;
    for (int draw = 0; draw < MOST_DRAWS; draw++) {
        symbols->count = start;
        if (sb_kind_reads_assignments(s->machine->kind))
            draw_assignment(s->machine, s->shares[value], &s->random, symbols);
        else
            sb_zulu_word(&s->random, s->machine->inputs, s->depth, symbols);
        if (!exclusion ||
            !exclusion->asked(exclusion->context, sb_word_from(sb_word_of(symbols), start)))
            break;
    }
    sb_words_end(words);
}

/* Appends the next word, or the next two. */
static void draw_words(sampler *s, const sb_exclusion *exclusion, sb_words *words) {
    if (!s->covering) {
        draw_word(s, exclusion, words);
        return;
    }
    sb_covering_draw(s->covering, words);
    s->left -= SB_MIN(s->left, 2);
}

void sb_teacher_test_words(const sb_target *target, const sb_key *key,
                           const sb_exclusion *exclusion, size_t count, sb_words *words) {
    sampler s = sampler_new(target, key, count);
    while (s.left)
        draw_words(&s, exclusion, words);
    sampler_free(&s);
}

size_t sb_teacher_score(const sb_target *target, const sb_words *words,
                        const sb_machine *hypothesis) {
    sb_words answers = {0};
    size_t right = 0;
    sb_teacher_answer(target, &(sb_cursor){0}, words, sb_words_count(words), &answers);
    for (size_t i = 0; i < sb_words_count(words); i++)
        right += sb_machine_agrees(hypothesis, sb_words_at(words, i), sb_words_at(&answers, i));
    sb_words_free(&answers);
    return right;
}

sb_status sb_teacher_score_labels(const sb_target *target, const sb_words *words,
                                  const sb_words *labels, uint32_t *right, sb_error *error) {
    *right = 0;
    for (size_t i = 0; i < sb_words_count(labels); i++) {
        sb_word word = sb_words_at(words, i), label = sb_words_at(labels, i);
        size_t length = sb_answer_length(sb_kind_answer(target->machine.kind, false), word.length);
        if (label.length != length)
            return sb_fail(error, SB_INVALID, "label %zu has %zu values, but its word needs %zu",
                           i + 1, label.length, length);
        *right += sb_machine_agrees(&target->machine, word, label);
    }
    return SB_OK;
}

size_t sb_teacher_mark(const sb_target *target, const sb_key *key, const sb_machine *hypothesis) {
    if (sb_teacher_is_exact(target, hypothesis))
        return SB_TEST_WORDS;
    sampler s = sampler_new(target, key, SB_TEST_WORDS);
    sb_words words = {0}; /* few at a time, since each is about as long as the target is deep */
    size_t right = 0;
    while (s.left) {
        sb_words_clear(&words);
        draw_words(&s, NULL, &words);
        right += sb_teacher_score(target, &words, hypothesis);
    }
    sb_words_free(&words);
    sampler_free(&s);
    return SB_MIN(right, SB_TEST_WORDS - 1);
}

bool sb_teacher_differs(const sb_target *target, const sb_machine *hypothesis, sb_symbols *word) {
    return !sb_machine_identical(&target->machine, hypothesis) &&
           sb_machines_differ(&target->machine, hypothesis, word);
}

bool sb_teacher_is_exact(const sb_target *target, const sb_machine *hypothesis) {
    sb_symbols difference = {0};
    bool exact = !sb_teacher_differs(target, hypothesis, &difference);
    sb_vec_free(&difference);
    return exact;
}

double sb_teacher_accuracy(const sb_target *target, const sb_key *key,
                           const sb_machine *hypothesis) {
    return (double)sb_teacher_mark(target, key, hypothesis) / SB_TEST_WORDS;
}
