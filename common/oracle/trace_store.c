/* A prefix tree with a label at each node. Most nodes have one child, so the first is kept in the
 * node and only the rest in a hash table. */
#include "common/oracle/store.h"

typedef struct {
    uint32_t child; /* 0, the root, for none */
    sb_symbol child_symbol;
    sb_symbol label;
    uint32_t covered_in; /* KNOWN, or the last batch in which a longer word would label it */
} node;

#define KNOWN UINT32_MAX

typedef struct {
    sb_store store;
    size_t unlabelled; /* nodes at the start of a path that an answer leaves out */
    SB_VEC(node) nodes;
    sb_map other_children;
    uint32_t batch;
    sb_ids paths; /* each word's nodes, from the root */
    SB_VEC(size_t) path_starts;
} trace_store;

static uint32_t child_of(trace_store *self, uint32_t parent, sb_symbol symbol) {
    node *from = &self->nodes.items[parent];
    if (!from->child)
        from->child_symbol = symbol;
    uint32_t *child = from->child_symbol == symbol
                          ? &from->child
                          : sb_map_at(&self->other_children, sb_pair(parent, symbol));
    if (*child && *child != SB_NONE)
        return *child;
    uint32_t added = *child = (uint32_t)self->nodes.count;
    sb_vec_push(&self->nodes, (node){0});
    return added;
}

/* Whether nothing labelled the node before. */
static bool cover(trace_store *self, uint32_t id) {
    node *at = &self->nodes.items[id];
    if (at->covered_in == KNOWN || at->covered_in == self->batch)
        return false;
    at->covered_in = self->batch;
    return true;
}

static void add_path(trace_store *self, sb_word word) {
    uint32_t *path = sb_vec_extend(&self->paths, word.length + 1);
    path[0] = 0;
    for (size_t i = 0; i < word.length; i++) {
        cover(self, path[i]);
        path[i + 1] = child_of(self, path[i], word.symbols[i]);
    }
    sb_vec_push(&self->path_starts, self->paths.count);
}

static void look_up(sb_store *store, const sb_words *words, sb_ids *missing) {
    trace_store *self = (trace_store *)store;
    self->batch++;
    self->paths.count = self->path_starts.count = 0;
    sb_vec_push(&self->path_starts, 0);
    for (size_t i = 0; i < sb_words_count(words); i++)
        add_path(self, sb_words_at(words, i));
    for (uint32_t i = 0; i < sb_words_count(words); i++)
        if (cover(self, self->paths.items[self->path_starts.items[i + 1] - 1]))
            sb_vec_push(missing, i);
}

static bool put(sb_store *store, size_t index, size_t offset, sb_word answer) {
    trace_store *self = (trace_store *)store;
    size_t first = self->path_starts.items[index] + offset + self->unlabelled;
    for (size_t i = 0; i < answer.length; i++) {
        node *at = &self->nodes.items[self->paths.items[first + i]];
        if (at->covered_in == KNOWN && at->label != answer.symbols[i])
            return false;
        at->label = answer.symbols[i];
        at->covered_in = KNOWN;
    }
    return true;
}

static bool recall(sb_store *store, size_t index, size_t offset, sb_symbols *answer) {
    trace_store *self = (trace_store *)store;
    size_t end = self->path_starts.items[index + 1];
    if (self->nodes.items[self->paths.items[end - 1]].covered_in != KNOWN)
        return false;
    for (size_t at = self->path_starts.items[index] + offset + self->unlabelled; at < end; at++)
        sb_vec_push(answer, self->nodes.items[self->paths.items[at]].label);
    return true;
}

static void release(sb_store *store) {
    trace_store *self = (trace_store *)store;
    sb_vec_free(&self->nodes);
    sb_map_free(&self->other_children);
    sb_vec_free(&self->paths);
    sb_vec_free(&self->path_starts);
    free(self);
}

sb_store *sb_trace_store_new(sb_kind kind) {
    trace_store *self = sb_alloc(1, sizeof *self);
    self->store = (sb_store){look_up, put, recall, release};
    self->unlabelled = kind == SB_MEALY; /* the empty word has no output */
    sb_vec_push(&self->nodes, (node){.covered_in = kind == SB_MEALY ? KNOWN : 0});
    return &self->store;
}
