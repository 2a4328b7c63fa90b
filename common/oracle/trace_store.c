/* The cache's store for answers that cover every prefix of their word: a prefix tree. */
#include "common/oracle/prefix_tree.h"
#include "common/oracle/store.h"

enum {
    UNKNOWN = SB_NO_OUTPUT, /* a label that no answer holds */
    STAND_IN = 0            /* for a label that the batch will bring, or that no answer shows */
};

typedef struct {
    sb_answer_store store;
    sb_prefix_tree tree;
    size_t unlabelled; /* nodes at the start of a path that an answer leaves out */
    sb_ids covered;    /* the nodes that have a stand-in, during `look_up` */
    sb_ids paths;      /* each word's nodes, from the root */
    SB_VEC(size_t) path_starts;
} trace_store;

static sb_symbol *label_at(const trace_store *self, size_t in_paths) {
    return &self->tree.nodes.items[self->paths.items[in_paths]].label;
}

/* Notes that a word of the batch will label the node, and says whether nothing did before. */
static bool cover(trace_store *self, size_t in_paths) {
    if (*label_at(self, in_paths) != UNKNOWN)
        return false;
    *label_at(self, in_paths) = STAND_IN;
    sb_vec_push(&self->covered, self->paths.items[in_paths]);
    return true;
}

/* Covers the word's proper prefixes. */
static void add_path(trace_store *self, sb_word word) {
    size_t start = self->paths.count;
    uint32_t *path = sb_vec_extend(&self->paths, word.length + 1);
    path[0] = 0;
    for (size_t i = 0; i < word.length; i++) {
        cover(self, start + i);
        path[i + 1] = sb_prefix_tree_child(&self->tree, path[i], word.symbols[i]);
        if (path[i + 1] == SB_NONE)
            path[i + 1] = sb_prefix_tree_add(&self->tree, path[i], word.symbols[i], UNKNOWN);
    }
    sb_vec_push(&self->path_starts, self->paths.count);
}

static void look_up(sb_answer_store *store, const sb_words *words, sb_ids *missing) {
    trace_store *self = (trace_store *)store;
    self->paths.count = self->path_starts.count = 0;
    sb_vec_push(&self->path_starts, 0);
    for (size_t i = 0; i < sb_words_count(words); i++)
        add_path(self, sb_words_at(words, i));
    for (uint32_t i = 0; i < sb_words_count(words); i++)
        if (cover(self, self->path_starts.items[i + 1] - 1))
            sb_vec_push(missing, i);
    while (self->covered.count)
        self->tree.nodes.items[sb_vec_pop(&self->covered)].label = UNKNOWN;
}

static bool put(sb_answer_store *store, size_t index, size_t offset, sb_word answer) {
    trace_store *self = (trace_store *)store;
    size_t first = self->path_starts.items[index] + offset + self->unlabelled;
    for (size_t i = 0; i < answer.length; i++) {
        sb_symbol *label = label_at(self, first + i);
        if (*label != UNKNOWN && *label != answer.symbols[i])
            return false;
        *label = answer.symbols[i];
    }
    return true;
}

static bool recall(sb_answer_store *store, size_t index, size_t offset, sb_symbols *answer) {
    trace_store *self = (trace_store *)store;
    size_t end = self->path_starts.items[index + 1];
    if (*label_at(self, end - 1) == UNKNOWN)
        return false;
    for (size_t at = self->path_starts.items[index] + offset + self->unlabelled; at < end; at++)
        sb_vec_push(answer, *label_at(self, at));
    return true;
}

static void release(sb_answer_store *store) {
    trace_store *self = (trace_store *)store;
    sb_prefix_tree_free(&self->tree);
    sb_vec_free(&self->covered);
    sb_vec_free(&self->paths);
    sb_vec_free(&self->path_starts);
    free(self);
}

sb_answer_store *sb_trace_store_new(const sb_signature *signature) {
    trace_store *self = sb_alloc(1, sizeof *self);
    self->store = (sb_answer_store){look_up, put, recall, release};
    self->unlabelled =
        sb_kind_labels_transitions(signature->kind); /* the empty word has no output */
    self->tree = sb_prefix_tree_new(signature->inputs, self->unlabelled ? STAND_IN : UNKNOWN);
    return &self->store;
}
