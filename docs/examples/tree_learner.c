/* A DFA learner on libsibyl: a classification tree, sifted again for each hypothesis.
 *
 *     cc tree_learner.c -o tree_learner $(pkg-config --cflags --libs sibyl)
 *     ./tree_learner --local dfa:n=50,k=3
 *     ./tree_learner maze --log maze.jsonl
 *
 * It repeats words freely, since the library's cache answers those for nothing. */
#include <inttypes.h>
#include <sibyl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_STATES = 1000,
    MAX_INPUTS = 32,
    MAX_LENGTH = 2000
};

typedef struct {
    uint16_t symbols[MAX_LENGTH];
    size_t length;
} word;

/* A leaf has no children. */
typedef struct node {
    word suffix;
    struct node *children[2];
    uint32_t state;
} node;

typedef struct {
    sibyl_attempt *attempt;
    uint32_t inputs, size;
    word access[MAX_STATES];
    node tree[2 * MAX_STATES];
    uint32_t next[MAX_STATES * MAX_INPUTS], labels[MAX_STATES];
} learner;

static void require(learner *self, bool holds, const char *otherwise) {
    if (holds)
        return;
    fprintf(stderr, "tree_learner: %s\n", otherwise ? otherwise : sibyl_message(self->attempt));
    sibyl_close(self->attempt);
    free(self);
    exit(EXIT_FAILURE);
}

static word join(learner *self, const word *prefix, const uint16_t *symbols, size_t length) {
    require(self, prefix->length + length <= MAX_LENGTH, "a word is too long");
    word joined = *prefix;
    memcpy(joined.symbols + joined.length, symbols, length * sizeof *symbols);
    joined.length += length;
    return joined;
}

static bool accepts(learner *self, const word *prefix, const uint16_t *suffix, size_t length) {
    word whole = join(self, prefix, suffix, length);
    const sibyl_word query = {whole.symbols, whole.length, false}, *answer;
    require(self, sibyl_ask(self->attempt, &query, 1, &answer, NULL) == SIBYL_OK, NULL);
    return answer->symbols[answer->length - 1];
}

static node *sift(learner *self, const word *access) {
    node *at = self->tree;
    while (at->children[0])
        at = at->children[accepts(self, access, at->suffix.symbols, at->suffix.length)];
    return at;
}

static sibyl_machine hypothesis(learner *self) {
    for (uint32_t state = 0; state < self->size; state++) {
        const word *access = &self->access[state];
        self->labels[state] = accepts(self, access, access->symbols, 0);
        for (uint32_t input = 0; input < self->inputs; input++) {
            word successor = join(self, access, &(uint16_t){(uint16_t)input}, 1);
            self->next[state * self->inputs + input] = sift(self, &successor)->state;
        }
    }
    return (sibyl_machine){self->size, 0, self->next, self->labels};
}

/* Makes a state of `access`, which the suffix tells from the one at its leaf. */
static void split(learner *self, const word *access, const uint16_t *suffix, size_t length) {
    require(self, self->size < MAX_STATES, "there are too many states");
    node *leaf = sift(self, access), *added = &self->tree[2 * self->size - 1];
    bool side = accepts(self, access, suffix, length);
    added[!side].state = leaf->state;
    added[side].state = self->size;
    *leaf = (node){join(self, &self->access[0], suffix, length), {added, added + 1}, 0};
    self->access[self->size++] = *access;
}

/* Finds the transition after which the state's access word no longer stands for the prefix. */
static void refine(learner *self, sibyl_word lent) {
    word wrong = join(self, &self->access[0], lent.symbols, lent.length);
    bool truth = accepts(self, &wrong, wrong.symbols, 0);
    uint32_t state = 0;
    for (size_t i = 0; i < wrong.length; i++) {
        word access = join(self, &self->access[state], &wrong.symbols[i], 1);
        state = self->next[state * self->inputs + wrong.symbols[i]];
        const uint16_t *rest = wrong.symbols + i + 1;
        if (accepts(self, &self->access[state], rest, wrong.length - i - 1) != truth) {
            split(self, &access, rest, wrong.length - i - 1);
            return;
        }
    }
}

int main(int argc, char **argv) {
    learner *self = calloc(1, sizeof *self);
    if (!self || !argc)
        abort();
    require(self, sibyl_open(argv + 1, &self->attempt) == SIBYL_OK, NULL);
    const sibyl_task *task = sibyl_get_task(self->attempt);
    require(self, task->kind == SIBYL_DFA && task->inputs <= MAX_INPUTS, "this is no small DFA");
    self->inputs = task->inputs;
    self->size = 1;
    for (;;) {
        sibyl_machine machine = hypothesis(self);
        sibyl_verdict verdict;
        require(self, sibyl_equivalence(self->attempt, &machine, &verdict) == SIBYL_OK, NULL);
        if (verdict.equal)
            break;
        refine(self, verdict.counterexample);
    }
    sibyl_counts counts = sibyl_get_counts(self->attempt);
    printf("%" PRIu32 " states, %" PRIu64 " membership and %" PRIu64 " equivalence queries\n",
           self->size, counts.membership, counts.equivalence);
    sibyl_status status = sibyl_close(self->attempt);
    free(self);
    return status == SIBYL_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
