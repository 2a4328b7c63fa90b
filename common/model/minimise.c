/* Hopcroft's partition refinement, O(kn log n), for DFAs and Mealy machines alike: states start in
 * one block for each row of labels. */
#include "common/base/names.h"
#include "common/model/obdd.h"

typedef struct {
    uint32_t first, end; /* its states' places */
    uint32_t marked;     /* those at its front that lead into the current splitter */
} block;

typedef struct {
    const sb_machine *automaton;
    uint32_t *block_of;
    uint32_t *states, *place_of; /* states grouped by block, and the inverse */
    SB_VEC(block) blocks;
    sb_ids touched, splitter;
    /* The states that reach t on a are sources[from[a * size + t] .. from[a * size + t + 1]). */
    uint32_t *from, *sources;
} partition;

static void index_predecessors(partition *p) {
    const sb_machine *m = p->automaton;
    size_t cells = m->next.count;
    p->from = sb_alloc(cells + 1, sizeof *p->from);
    p->sources = sb_alloc(cells, sizeof *p->sources);
    for (uint32_t a = 0; a < m->width; a++) {
        uint32_t *from = p->from + (size_t)a * m->size, total = a * m->size;
        for (uint32_t s = 0; s < m->size; s++)
            from[sb_machine_next(m, s)[a]]++;
        for (uint32_t t = 0; t < m->size; t++)
            from[t] = total += from[t];
        for (uint32_t s = 0; s < m->size; s++)
            p->sources[--from[sb_machine_next(m, s)[a]]] = s;
    }
    p->from[cells] = (uint32_t)cells;
}

static void group_by_labels(partition *p) {
    const sb_machine *m = p->automaton;
    sb_names rows = {0};
    for (uint32_t s = 0; s < m->size; s++)
        p->block_of[s] =
            sb_names_add_bytes(&rows, sb_machine_labels(m, s), m->label_width * sizeof(uint32_t));
    sb_vec_resize(&p->blocks, rows.count);
    sb_names_free(&rows);
    for (uint32_t s = 0; s < m->size; s++)
        p->blocks.items[p->block_of[s]].end++;
    for (uint32_t b = 0, total = 0; b < p->blocks.count; b++)
        p->blocks.items[b].first = p->blocks.items[b].end = total += p->blocks.items[b].end;
    for (uint32_t s = 0; s < m->size; s++) {
        p->place_of[s] = --p->blocks.items[p->block_of[s]].first;
        p->states[p->place_of[s]] = s;
    }
}

static void mark(partition *p, uint32_t state) {
    block *b = &p->blocks.items[p->block_of[state]];
    if (b->end - b->first == 1)
        return;
    if (!b->marked)
        sb_vec_push(&p->touched, p->block_of[state]);
    uint32_t front = b->first + b->marked++, displaced = p->states[front];
    p->states[p->place_of[displaced] = p->place_of[state]] = displaced;
    p->states[p->place_of[state] = front] = state;
}

/* The smaller part becomes a new block, and so a later splitter. */
static void split_marked(partition *p, uint32_t id) {
    block *old = &p->blocks.items[id], part = {old->first, old->end, 0};
    uint32_t middle = old->first + old->marked;
    old->marked = 0;
    if (middle == old->end)
        return;
    if (middle - old->first <= old->end - middle)
        old->first = part.end = middle;
    else
        old->end = part.first = middle;
    for (uint32_t place = part.first; place < part.end; place++)
        p->block_of[p->states[place]] = (uint32_t)p->blocks.count;
    sb_vec_push(&p->blocks, part);
}

static void split_by(partition *p, uint32_t id) {
    const sb_machine *m = p->automaton;
    block by = p->blocks.items[id];
    p->splitter.count = 0;
    sb_vec_append(&p->splitter, p->states + by.first, by.end - by.first);
    for (uint32_t a = 0; a < m->width && p->blocks.count < m->size; a++) {
        for (size_t i = 0; i < p->splitter.count; i++) {
            const uint32_t *from = p->from + (size_t)a * m->size + p->splitter.items[i];
            for (uint32_t source = from[0]; source < from[1]; source++)
                mark(p, p->sources[source]);
        }
        while (p->touched.count)
            split_marked(p, sb_vec_pop(&p->touched));
    }
}

/* Gives each state's block. The caller frees the result. */
static uint32_t *equivalence_classes(const sb_machine *automaton) {
    uint32_t size = automaton->size;
    partition p = {.automaton = automaton,
                   .block_of = sb_alloc(size, sizeof(uint32_t)),
                   .states = sb_alloc(size, sizeof(uint32_t)),
                   .place_of = sb_alloc(size, sizeof(uint32_t))};
    index_predecessors(&p);
    group_by_labels(&p);
    /* Block 0 is whatever the others leave, so it splits nothing that they do not. */
    for (uint32_t id = 1; id < p.blocks.count && p.blocks.count < size; id++)
        split_by(&p, id);
    free(p.states);
    free(p.place_of);
    free(p.from);
    free(p.sources);
    sb_vec_free(&p.blocks);
    sb_vec_free(&p.touched);
    sb_vec_free(&p.splitter);
    return p.block_of;
}

/* One state for each reachable block, numbered breadth first. */
static sb_machine quotient(const sb_machine *m, const uint32_t *block_of) {
    sb_machine result = sb_machine_new(m->kind, m->inputs);
    uint32_t *number = sb_alloc(m->size, sizeof *number); /* of a block, plus one */
    sb_ids members = {0};
    sb_vec_push(&members, m->start);
    number[block_of[m->start]] = 1;
    sb_machine_resize(&result, m->size);
    for (uint32_t row = 0; row < members.count; row++) {
        const uint32_t *next = sb_machine_next(m, members.items[row]);
        memcpy(sb_machine_labels(&result, row), sb_machine_labels(m, members.items[row]),
               m->label_width * sizeof(uint32_t));
        for (uint32_t a = 0; a < m->width; a++) {
            uint32_t *found = &number[block_of[next[a]]];
            if (!*found) {
                sb_vec_push(&members, next[a]);
                *found = (uint32_t)members.count;
            }
            sb_machine_next(&result, row)[a] = *found - 1;
        }
    }
    sb_machine_resize(&result, (uint32_t)members.count);
    sb_vec_free(&members);
    free(number);
    return result;
}

sb_machine sb_machine_minimal(const sb_machine *machine) {
    if (!sb_kind_is_automaton(machine->kind))
        return sb_obdd_reduced(machine);
    uint32_t *block_of = equivalence_classes(machine);
    sb_machine minimal = quotient(machine, block_of);
    free(block_of);
    return minimal;
}
