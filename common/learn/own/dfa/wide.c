/* `wide`, the DFA learner behind `auto` (docs/learners/dfa.md). It keeps a discrimination tree
 * as `kv` does, over the rows of a sparse table (sparse_table.h), and sifts them in waves of one
 * round trip. A leaf that is likely to hide a second state is probed: one of its rows is asked a
 * suffix whose answer for the leaf's state is known. A mismatch splits the leaf, with no
 * equivalence query and no counterexample to search.
 *
 * For n states, k symbols and counterexamples of up to c symbols, it asks at most n equivalence
 * queries and O(kn^2 + n log c) membership queries. The main loop is `settle`. */
#include "common/learn/learner.h"
#include "common/learn/own/dfa/breakpoint.h"
#include "common/learn/parts/tree.h"

#include <math.h>

enum {
    /* Probes are earned, by other queries and by the states that they find, which caps their waste
     * on a target that is unlike a random one. */
    QUERIES_A_PROBE = 12,
    PROBES_A_FIND = 3,
    /* Below this many states times symbols squared, stray probes would be much of the run. */
    LEAST_SCALE = 80,
    /* A leaf this far below the depth of a balanced tree shows that short suffixes split badly
     * there. It is left to counterexamples. */
    DEPTH_ALLOWANCE = 2,
    /* A long suffix high in the tree is asked of many rows, and its answers are of no use to their
     * successors. That is worth a few queries to find a short one in its place. */
    LONG_SUFFIX = 12,
    HIGH_LEAF = 6,
    SHORTER_TRIES = 3,
};

/* The least log odds at which a leaf is probed again, fitted on random DFAs. It falls with log k:
 * with more symbols a state costs more, and so earns more probes. */
static const double LEAST_LOG_ODDS = -1.6, LOG_ODDS_A_LOG_SYMBOL = 0.7;

/* What goes with a state's leaf. Its members are the frontier rows that have sifted to it. */
typedef struct {
    uint64_t path; /* the short suffixes (suffixes.h) that are tested above it, as a set */
    uint32_t first_member;
    bool due, unsplit; /* whether wide.due and wide.unsplit hold it */
} tree_leaf;

typedef struct {
    uint32_t row, node;
} sifting;

typedef struct {
    sb_sparse_table table;
    sb_tree tree;             /* its strings are the table's suffixes */
    SB_VEC(tree_leaf) leaves; /* by state */
    sb_ids next_member;       /* by row */
    SB_VEC(sifting) open;     /* the rows on their way down */
    sb_ids due;               /* leaves with new members or answers */
    sb_ids unsplit; /* leaves that showed no difference, waiting for their turn to probe */
    uint64_t probes;
    uint64_t finds; /* states found with no counterexample */
} wide;

static sb_tree_node *leaf_node(const wide *self, uint32_t state) {
    return sb_tree_at(&self->tree, self->tree.leaves.items[state]);
}

static void schedule(wide *self, uint32_t state) {
    if (!self->leaves.items[state].due)
        sb_vec_push(&self->due, state);
    self->leaves.items[state].due = true;
}

static void open_rows(wide *self, uint32_t state) {
    sb_vec_resize(&self->next_member, self->table.rows.count);
    for (uint32_t symbol = 0; symbol < self->table.inputs; symbol++)
        sb_vec_push(&self->open, {sb_sparse_row_of(&self->table, state, symbol), SB_ROOT});
}

static void add_state(wide *self, uint32_t row, uint32_t parent, bool accepted, uint64_t path) {
    uint32_t state = sb_sparse_promote(&self->table, row);
    sb_tree_add_leaf(&self->tree, parent, accepted, state);
    sb_vec_push(&self->leaves, {path, SB_NONE});
    open_rows(self, state);
}

/* Moves a state's leaf one level down, under a test of `suffix`, and gives the state's answer. */
static bool deepen(wide *self, uint32_t state, uint32_t suffix) {
    sb_sparse_cell cell = {self->table.states.items[state].row, suffix};
    bool accepted = sb_sparse_read(&self->table, cell) == SB_CELL_ACCEPTED;
    leaf_node(self, state)->suffix = suffix;
    sb_tree_add_leaf(&self->tree, self->tree.leaves.items[state], accepted, state);
    if (suffix < self->table.suffixes.short_count)
        self->leaves.items[state].path |= sb_suffix_set_only(suffix);
    return accepted;
}

/* Promotes a member that differs from its state on a suffix; the other members sift again. */
static void split(wide *self, sb_sparse_cell witness) {
    uint32_t state = sb_sparse_target(&self->table, witness.row);
    uint32_t node = self->tree.leaves.items[state];
    tree_leaf *leaf = &self->leaves.items[state];
    for (uint32_t row = leaf->first_member; row != SB_NONE; row = self->next_member.items[row])
        if (row != witness.row)
            sb_vec_push(&self->open, {row, node});
    leaf->first_member = SB_NONE;
    bool accepted = deepen(self, state, witness.suffix);
    add_state(self, witness.row, node, !accepted, leaf->path);
}

static void join_leaf(wide *self, uint32_t row, uint32_t state) {
    self->next_member.items[row] = self->leaves.items[state].first_member;
    self->leaves.items[state].first_member = row;
    sb_sparse_set_target(&self->table, row, state);
    schedule(self, state);
}

/* Takes a row as far down as its answers go. False if it then waits for one more. */
static bool sift_row(wide *self, sifting *at) {
    const sb_tree_node *node = sb_tree_at(&self->tree, at->node);
    for (; node->suffix != SB_NONE; node = sb_tree_at(&self->tree, at->node)) {
        sb_sparse_cell cell = {at->row, node->suffix};
        sb_cell_value answer = sb_sparse_read(&self->table, cell);
        if (answer == SB_CELL_UNKNOWN) {
            sb_sparse_want(&self->table, cell);
            return false;
        }
        if (node->children[answer] == SB_NONE) { /* only the root can lack a child */
            add_state(self, at->row, SB_ROOT, answer, sb_suffix_set_only(SB_EMPTY_SUFFIX));
            return true;
        }
        at->node = node->children[answer];
    }
    join_leaf(self, at->row, node->state);
    return true;
}

/* Sifts the open rows from `first` on, and keeps those that wait. */
static void sift(wide *self, size_t first) {
    size_t kept = first;
    for (size_t i = first; i < self->open.count; i++) {
        sifting at = self->open.items[i];
        if (!sift_row(self, &at))
            self->open.items[kept++] = at;
    }
    self->open.count = kept;
}

static bool split_on_difference(wide *self, uint32_t state) {
    const sb_sparse_row *own = sb_sparse_state_row(&self->table, state);
    for (uint32_t row = self->leaves.items[state].first_member; row != SB_NONE;
         row = self->next_member.items[row]) {
        uint64_t differences = sb_rows_differences(&self->table.rows.items[row], own);
        if (differences) {
            split(self, (sb_sparse_cell){row, sb_suffix_set_first(differences)});
            self->finds++;
            return true;
        }
    }
    return false;
}

/* What a leaf's members say of a second state hiding among them. A member passes a suffix if it is
 * known to answer as the state does. */
typedef struct {
    uint64_t usable; /* suffixes off the path whose answer for the state is known */
    uint64_t tried;  /* those that some member has passed */
    uint32_t row;    /* the member with the fewest passes that can take a probe, or SB_NONE */
    double log_odds; /* in bits, that it is wrong */
} suspicion;

/* log2(1 + 2^-passes): how far a member that might be wrong raises the odds of a hidden state. */
static double support(uint32_t passes) {
    static const double bits[] = {1, .585, .322, .17, .087, .044, .022, .011};
    return passes < SB_COUNT(bits) ? bits[passes] : 0;
}

/* In a random DFA a hidden state is likelier in a shallow leaf, and brings about k - 1 members. */
static suspicion suspect(const wide *self, uint32_t state) {
    const sb_sparse_table *table = &self->table;
    const tree_leaf *leaf = &self->leaves.items[state];
    suspicion found = {sb_sparse_state_row(table, state)->known & ~leaf->path, 0, SB_NONE, 0};
    uint32_t fewest = SB_SHORT_SUFFIXES;
    for (uint32_t row = leaf->first_member; row != SB_NONE; row = self->next_member.items[row]) {
        uint64_t passed = table->rows.items[row].known & found.usable;
        uint32_t passes = sb_suffix_set_count(passed);
        found.tried |= passed;
        found.log_odds += support(passes);
        if (passes < fewest && passed != found.usable) {
            found.row = row;
            fewest = passes;
        }
    }
    found.log_odds -=
        support(fewest) + fewest + leaf_node(self, state)->height + M_LOG2E * (table->inputs - 1);
    return found;
}

/* Every leaf gets one probe, and more while its odds reach the bar. */
static bool probe(wide *self, uint32_t state, double bar) {
    suspicion found = suspect(self, state);
    if (found.row == SB_NONE || (found.tried && found.log_odds < bar))
        return false;
    /* Two states that agree on a suffix agree whichever member is asked. */
    uint64_t fresh = found.usable & ~found.tried;
    if (!fresh)
        fresh = found.usable & ~self->table.rows.items[found.row].known;
    sb_sparse_want(&self->table, (sb_sparse_cell){found.row, sb_suffix_set_first(fresh)});
    self->probes++;
    return true;
}

/* Splits each due leaf that holds a known difference. */
static void split_due_leaves(wide *self) {
    for (size_t i = 0; i < self->due.count; i++) {
        uint32_t state = self->due.items[i];
        size_t first = self->open.count;
        self->leaves.items[state].due = false;
        if (split_on_difference(self, state)) {
            sift(self, first);
        } else if (!self->leaves.items[state].unsplit) {
            self->leaves.items[state].unsplit = true;
            sb_vec_push(&self->unsplit, state);
        }
    }
    self->due.count = 0;
}

/* Probes only save equivalence queries, so they stop once half of a budget is spent. */
static bool may_probe(const wide *self) {
    const sb_sparse_table *table = &self->table;
    return (uint64_t)self->leaves.count * table->inputs * table->inputs >= LEAST_SCALE &&
           self->probes < table->asked / QUERIES_A_PROBE + PROBES_A_FIND * self->finds &&
           table->asked < table->oracle->task->rules.budget / 2 &&
           table->cost < table->oracle->task->rules.cost_budget / 2;
}

static void probe_unsplit_leaves(wide *self) {
    double balanced = log2((double)self->leaves.count);
    double bar = LEAST_LOG_ODDS - LOG_ODDS_A_LOG_SYMBOL * log2(self->table.inputs) - balanced;
    while (self->unsplit.count && may_probe(self)) {
        uint32_t state = sb_vec_pop(&self->unsplit);
        self->leaves.items[state].unsplit = false;
        if (leaf_node(self, state)->height <= balanced + DEPTH_ALLOWANCE && probe(self, state, bar))
            schedule(self, state);
    }
}

/* One wave a round trip, until every row is in a leaf and no leaf wants a probe. */
static sb_status settle(wide *self) {
    for (;;) {
        sift(self, 0);
        split_due_leaves(self);
        probe_unsplit_leaves(self);
        if (!self->table.wanted.count)
            return SB_OK;
        SB_TRY(sb_sparse_ask(&self->table));
    }
}

/* Gives a few short suffixes the chance to make a split in place of a long one. */
static sb_status shorten(wide *self, sb_sparse_cell *witness) {
    sb_sparse_table *table = &self->table;
    uint32_t state = sb_sparse_target(table, witness->row);
    if (sb_suffix_word(&table->suffixes, witness->suffix).length <= LONG_SUFFIX ||
        leaf_node(self, state)->height > HIGH_LEAF)
        return SB_OK;
    const sb_sparse_row *own = sb_sparse_state_row(table, state),
                        *row = &table->rows.items[witness->row];
    for (int left = SHORTER_TRIES; left && own->known & ~row->known; left--) {
        uint32_t suffix = sb_suffix_set_first(own->known & ~row->known);
        sb_sparse_want(table, (sb_sparse_cell){witness->row, suffix});
        SB_TRY(sb_sparse_ask(table));
        if (sb_rows_differences(row, own)) {
            witness->suffix = sb_suffix_set_first(sb_rows_differences(row, own));
            break;
        }
    }
    return SB_OK;
}

/* A counterexample has shown that the breakpoint's row differs from its state on its suffix. */
static sb_status mend(void *learner, sb_sparse_cell breakpoint) {
    SB_TRY(shorten(learner, &breakpoint));
    split(learner, breakpoint);
    return settle(learner);
}

static sb_status refine(void *learner, sb_word counterexample, sb_word answer) {
    return sb_mend_counterexample(&((wide *)learner)->table, counterexample, answer, mend, learner);
}

static void *create(const sb_learner_setup *setup) {
    wide *self = sb_alloc(1, sizeof *self);
    sb_sparse_init(&self->table, setup->uncached);
    self->tree = sb_tree_new();
    sb_vec_push(&self->leaves, {.first_member = SB_NONE});
    return self;
}

static sb_status start(void *learner) {
    wide *self = learner;
    SB_TRY(sb_sparse_start(&self->table));
    deepen(self, 0, SB_EMPTY_SUFFIX);
    open_rows(self, 0);
    return settle(self);
}

static sb_hypothesis *hypothesis(void *learner) {
    return &((wide *)learner)->table.hypothesis;
}

static void destroy(void *learner) {
    wide *self = learner;
    sb_sparse_free(&self->table);
    sb_tree_free(&self->tree);
    sb_vec_free(&self->leaves);
    sb_vec_free(&self->next_member);
    sb_vec_free(&self->open);
    sb_vec_free(&self->due);
    sb_vec_free(&self->unsplit);
    free(self);
}

const sb_learner sb_learner_wide = {
    .name = "wide",
    .summary = "a tree learner that sifts in waves and probes crowded leaves",
    .bounds = "at most n equivalence queries; O(kn^2 + n log c) membership queries",
    .source = "Sibyl, docs/learners/dfa.md",
    .kinds = SB_FOR(SB_DFA),
    .create = create,
    .start = start,
    .refine = refine,
    .hypothesis = hypothesis,
    .free = destroy,
};
