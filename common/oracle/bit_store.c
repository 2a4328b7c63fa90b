/* The cache's store for answers of one bit. It keeps 125 bits of each word's hash, not the word: 16
 * bytes however long it is. The chance that two of a billion words share them is below 10^-19. */
#include "common/oracle/store.h"

#include "common/base/hash.h"

typedef enum {
    UNKNOWN,
    MISSING, /* listed for this batch */
    REJECTED,
    ACCEPTED,
    STATE_MASK = 3
} state;

typedef struct {
    uint64_t low;  /* odd; 0 in a free slot */
    uint64_t high; /* with the state in its last two bits */
} slot;

typedef struct {
    sb_answer_store store;
    slot *slots;
    size_t count, capacity;
    SB_VEC(slot) keys;     /* of the batch's words */
    SB_VEC(slot *) places; /* likewise */
} bit_store;

static state state_of(const slot *place) {
    return (state)(place->high & STATE_MASK);
}

static void set_state(slot *place, state value) {
    place->high = (place->high & ~(uint64_t)STATE_MASK) | value;
}

/* From the high bits, so that growing copies the table in order. */
static slot *home_of(const bit_store *self, slot key) {
    return self->slots + (key.low >> (__builtin_clzll(self->capacity) + 1));
}

static slot *probe(const bit_store *self, slot key) {
    slot *place = home_of(self, key);
    while (place->low && (place->low != key.low || (place->high ^ key.high) > STATE_MASK))
        if (++place == self->slots + self->capacity)
            place = self->slots;
    return place;
}

static void make_room(bit_store *self, size_t extra) {
    slot *old = self->slots;
    size_t old_capacity = self->capacity;
    while ((self->count + extra + 1) * 4 > self->capacity * 3)
        self->capacity = SB_MAX(256, self->capacity * 2);
    if (self->capacity == old_capacity)
        return;
    self->slots = sb_alloc(self->capacity, sizeof *self->slots);
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].low)
            *probe(self, old[i]) = old[i];
    free(old);
}

/* A batch that failed leaves words listed. */
static void forget_batch(bit_store *self) {
    while (self->places.count) {
        slot *place = sb_vec_pop(&self->places);
        if (state_of(place) == MISSING)
            set_state(place, UNKNOWN);
    }
}

static void hash_batch(bit_store *self, const sb_words *words) {
    self->keys.count = 0;
    for (size_t i = 0; i < sb_words_count(words); i++) {
        sb_word word = sb_words_at(words, i);
        XXH128_hash_t hash = XXH3_128bits(word.symbols, word.length * sizeof *word.symbols);
        slot key = {hash.low64 | 1, hash.high64 & ~(uint64_t)STATE_MASK};
        __builtin_prefetch(home_of(self, key));
        sb_vec_push(&self->keys, key);
    }
}

static void look_up(sb_answer_store *store, const sb_words *words, sb_ids *missing) {
    bit_store *self = (bit_store *)store;
    forget_batch(self);
    make_room(self, sb_words_count(words));
    hash_batch(self, words);
    for (uint32_t i = 0; i < self->keys.count; i++) {
        slot *place = probe(self, self->keys.items[i]);
        if (!place->low) {
            *place = self->keys.items[i];
            self->count++;
        }
        if (state_of(place) == UNKNOWN) {
            set_state(place, MISSING);
            sb_vec_push(missing, i);
        }
        sb_vec_push(&self->places, place);
    }
}

static bool put(sb_answer_store *store, size_t index, size_t offset, sb_word answer) {
    (void)offset;
    set_state(((bit_store *)store)->places.items[index], answer.symbols[0] ? ACCEPTED : REJECTED);
    return true;
}

static bool recall(sb_answer_store *store, size_t index, size_t offset, sb_symbols *answer) {
    (void)offset;
    state known = state_of(((bit_store *)store)->places.items[index]);
    if (known < REJECTED)
        return false;
    sb_vec_push(answer, known == ACCEPTED);
    return true;
}

static void release(sb_answer_store *store) {
    bit_store *self = (bit_store *)store;
    free(self->slots);
    sb_vec_free(&self->keys);
    sb_vec_free(&self->places);
    free(self);
}

sb_answer_store *sb_bit_store_new(void) {
    bit_store *self = sb_alloc(1, sizeof *self);
    self->store = (sb_answer_store){look_up, put, recall, release};
    return &self->store;
}
