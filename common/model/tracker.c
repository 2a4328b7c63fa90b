/* Dijkstra's search over pairs of states, kept between calls. A pair's distance is the rank of the
 * least word that reaches it, in order of length and then alphabet: word w then symbol a has rank
 * k * rank(w) + a + 1. A changed row puts its pairs back in the queue. A pair that loses its word
 * takes its descendants with it, and they requeue the other pairs that led to them.
 *
 * A pair has two turns: its labels are checked at its own rank, and it is expanded just before that
 * of its first successor, so the pairs beyond the least difference are never made. */
#include "common/model/tracker.h"

#define UNREACHED UINT64_MAX

enum {
    /* Of the caller's work: here a transition also costs a hash and a heap, unlike a fresh
     * search's. */
    STEPS_A_TRANSITION = 8,
    /* In links. A learner's hypothesis of a random target needs up to 4 a transition. */
    ROOM_A_TRANSITION = 16,
    MOST_ROOM = 1 << 24 /* 128 MiB of links, whatever the machines */
};

/* Lists end with 0, so pairs, links and successors all count from 1. */
typedef struct {
    uint64_t rank;
    uint32_t fixed, moving;
    uint32_t next_of_row; /* the next pair with the same moving state */
    uint32_t successors;  /* where its k successors are, once it has been expanded */
    uint32_t sources;     /* a link to the pairs that lead here */
    enum {
        IDLE,
        TO_CHECK,
        TO_EXPAND
    } stage;
} pair;

typedef struct {
    uint32_t source, next;
} link;

typedef struct {
    uint64_t turn;
    uint32_t pair;
} entry;

struct sb_tracker {
    const sb_machine *fixed, *moving;
    SB_VEC(pair) pairs;
    sb_map index;
    sb_ids first_of_row, successors, to_unreach;
    SB_VEC(link) links;
    SB_VEC(entry) heap; /* an entry is stale unless it is its pair's next turn */
    sb_ids unsettled; /* rows changed since the last decided call; the caller may take them back */
    size_t room;      /* links, before the search is begun again to shed the stale ones */
    bool gave_up;
};

sb_tracker *sb_tracker_new(void) {
    return sb_alloc(1, sizeof(sb_tracker));
}

static void forget(sb_tracker *t) {
    sb_vec_free(&t->pairs);
    sb_map_free(&t->index);
    sb_vec_free(&t->first_of_row);
    sb_vec_free(&t->successors);
    sb_vec_free(&t->to_unreach);
    sb_vec_free(&t->links);
    sb_vec_free(&t->heap);
}

void sb_tracker_free(sb_tracker *tracker) {
    if (!tracker)
        return;
    forget(tracker);
    sb_vec_free(&tracker->unsettled);
    free(tracker);
}

void sb_tracker_note(sb_tracker *tracker, const sb_ids *changed) {
    sb_vec_append(&tracker->unsettled, changed->items, changed->count);
    if (tracker->unsettled.count > tracker->links.count) { /* beginning again is cheaper */
        forget(tracker);
        tracker->unsettled.count = 0;
    }
}

bool sb_tracker_gave_up(const sb_tracker *tracker) {
    return tracker->gave_up;
}

static uint64_t rank_after(const sb_tracker *t, uint64_t rank, uint32_t symbol) {
    return rank * t->fixed->width + symbol + 1;
}

static uint64_t turn_of(const sb_tracker *t, const pair *p) {
    return p->stage == TO_CHECK ? 2 * p->rank : 2 * rank_after(t, p->rank, 0) - 1;
}

static void schedule(sb_tracker *t, uint32_t id) {
    entry added = {turn_of(t, &t->pairs.items[id]), id};
    size_t at = t->heap.count;
    sb_vec_push(&t->heap, added);
    for (; at && t->heap.items[(at - 1) / 2].turn > added.turn; at = (at - 1) / 2)
        t->heap.items[at] = t->heap.items[(at - 1) / 2];
    t->heap.items[at] = added;
}

static void enqueue(sb_tracker *t, uint32_t id) {
    pair *p = &t->pairs.items[id];
    if (p->stage == TO_CHECK || p->rank == UNREACHED)
        return;
    p->stage = TO_CHECK;
    schedule(t, id);
}

static void drop_least(sb_tracker *t) {
    entry last = sb_vec_pop(&t->heap), *heap = t->heap.items;
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < t->heap.count; at = child) {
        child += child + 1 < t->heap.count && heap[child + 1].turn < heap[child].turn;
        if (heap[child].turn >= last.turn)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
}

static uint32_t pair_of(sb_tracker *t, uint32_t fixed, uint32_t moving) {
    uint32_t *id = sb_map_at(&t->index, sb_pair(fixed, moving));
    if (*id == SB_NONE) {
        *id = (uint32_t)t->pairs.count;
        sb_vec_push(&t->pairs, (pair){UNREACHED, fixed, moving, t->first_of_row.items[moving]});
        t->first_of_row.items[moving] = *id;
    }
    return *id;
}

static void unreach(sb_tracker *t, uint32_t first) {
    sb_vec_push(&t->to_unreach, first);
    while (t->to_unreach.count) {
        pair *p = &t->pairs.items[sb_vec_pop(&t->to_unreach)];
        for (uint32_t a = 0; p->successors && p->rank != UNREACHED && a < t->fixed->width; a++) {
            uint32_t next = t->successors.items[p->successors + a];
            if (next && t->pairs.items[next].rank == rank_after(t, p->rank, a))
                sb_vec_push(&t->to_unreach, next);
        }
        p->rank = UNREACHED;
        p->stage = IDLE;
        for (; p->sources; p->sources = t->links.items[p->sources].next)
            enqueue(t, t->links.items[p->sources].source);
    }
}

static void offer(sb_tracker *t, uint32_t source, uint32_t id, uint64_t rank) {
    pair *p = &t->pairs.items[id];
    if (rank == p->rank)
        return;
    if (rank < p->rank) {
        unreach(t, id);
        p->rank = rank;
        enqueue(t, id);
    }
    sb_vec_push(&t->links, (link){source, p->sources});
    p->sources = (uint32_t)t->links.count - 1;
}

/* First withdraws the words of successors that are no longer such: any of them may be an ancestor
 * of a new one. */
static void expand(sb_tracker *t, uint32_t id) {
    uint32_t width = t->fixed->width;
    if (!t->pairs.items[id].successors) {
        t->pairs.items[id].successors = (uint32_t)t->successors.count;
        sb_vec_resize(&t->successors, t->successors.count + width);
    }
    pair p = t->pairs.items[id];
    const uint32_t *fixed = sb_machine_next(t->fixed, p.fixed);
    const uint32_t *moving = sb_machine_next(t->moving, p.moving);
    uint32_t *successors = t->successors.items + p.successors;
    for (uint32_t a = 0; a < width; a++) {
        const pair *old = &t->pairs.items[successors[a]];
        if (successors[a] && old->moving == moving[a])
            continue;
        if (successors[a] && old->rank == rank_after(t, p.rank, a))
            unreach(t, successors[a]);
        successors[a] = pair_of(t, fixed[a], moving[a]);
    }
    t->pairs.items[id].stage = IDLE;
    for (uint32_t a = 0; a < width; a++)
        offer(t, id, successors[a], rank_after(t, p.rank, a));
}

static void begin(sb_tracker *t) {
    forget(t);
    t->room = SB_MIN(MOST_ROOM, ROOM_A_TRANSITION * (t->fixed->next.count + t->moving->next.count));
    sb_vec_resize(&t->pairs, 1);
    sb_vec_resize(&t->links, 1);
    sb_vec_resize(&t->successors, 1);
    sb_vec_resize(&t->first_of_row, t->moving->size);
    uint32_t start = pair_of(t, t->fixed->start, t->moving->start);
    t->pairs.items[start].rank = 0;
    enqueue(t, start);
}

static void requeue_rows(sb_tracker *t, const sb_ids *rows) {
    for (size_t i = 0; i < rows->count; i++)
        if (rows->items[i] < t->first_of_row.count)
            for (uint32_t id = t->first_of_row.items[rows->items[i]]; id;
                 id = t->pairs.items[id].next_of_row)
                enqueue(t, id);
}

static void spell(uint64_t rank, uint32_t width, sb_symbols *word) {
    size_t length = 0;
    for (uint64_t rest = rank; rest; rest = (rest - 1) / width)
        length++;
    for (sb_symbol *end = sb_vec_extend(word, length) + length; rank; rank = (rank - 1) / width)
        *--end = (sb_symbol)((rank - 1) % width);
}

static bool shows_difference(const sb_tracker *t, const pair *p, sb_symbols *word) {
    const uint32_t *fixed = sb_machine_labels(t->fixed, p->fixed);
    const uint32_t *moving = sb_machine_labels(t->moving, p->moving);
    for (uint32_t column = 0; column < t->fixed->label_width; column++)
        if (fixed[column] != moving[column]) {
            spell(sb_kind_labels_transitions(t->fixed->kind) ? rank_after(t, p->rank, column)
                                                             : p->rank,
                  t->fixed->width, word);
            return true;
        }
    return false;
}

static bool is_out_of_room(const sb_tracker *t) {
    return t->links.count > t->room;
}

/* Undecided when out of work, room or ranks. */
static sb_comparison search(sb_tracker *t, uint64_t *work, sb_symbols *word) {
    uint64_t cost = (uint64_t)t->fixed->width * STEPS_A_TRANSITION;
    while (t->heap.count) {
        entry least = t->heap.items[0];
        pair *p = &t->pairs.items[least.pair];
        if (p->stage == IDLE || turn_of(t, p) != least.turn) {
            drop_least(t);
            continue;
        }
        t->gave_up = p->rank >= UNREACHED / 2 / t->fixed->width - 2;
        if (t->gave_up || *work < cost || is_out_of_room(t))
            return SB_UNDECIDED;
        if (p->stage == TO_CHECK && shows_difference(t, p, word))
            return SB_DIFFERENT;
        drop_least(t);
        if (p->stage == TO_CHECK) {
            p->stage = TO_EXPAND;
            schedule(t, least.pair);
        } else {
            *work -= cost;
            expand(t, least.pair);
        }
    }
    return SB_SAME;
}

static bool can_resume(const sb_tracker *t) {
    return t->pairs.count && t->pairs.items[1].moving == t->moving->start &&
           t->first_of_row.count <= t->moving->size;
}

sb_comparison sb_tracker_compare(sb_tracker *tracker, const sb_machine *fixed,
                                 const sb_machine *moving, uint64_t *work, sb_symbols *word) {
    sb_tracker *t = tracker;
    if (t->gave_up)
        return SB_UNDECIDED;
    t->fixed = fixed;
    t->moving = moving;
    bool resumed = can_resume(t);
    sb_comparison result = SB_UNDECIDED;
    if (resumed) {
        sb_vec_resize(&t->first_of_row, moving->size);
        requeue_rows(t, &t->unsettled);
        result = search(t, work, word);
    }
    if (!resumed || (result == SB_UNDECIDED && is_out_of_room(t))) {
        begin(t);
        result = search(t, work, word);
        t->gave_up |= result == SB_UNDECIDED && is_out_of_room(t);
        /* Room for half as many links again, whose making pays for the next fresh start. */
        if (result != SB_UNDECIDED)
            t->room = t->links.count * 3 / 2 + fixed->next.count + moving->next.count;
    }
    if (result != SB_UNDECIDED)
        t->unsettled.count = 0;
    if (t->gave_up)
        forget(t);
    return result;
}
