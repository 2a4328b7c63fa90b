/* Answers of one bit, in a hash table. It keeps 125 bits of each word's hash, not the word: 16
 * bytes however long it is. The chance that two of a billion words share them is below 10^-19. */
#include "common/oracle/bit_store.h"

#include "common/base/hash.h"

enum {
    STATE_MASK = 3
};

typedef struct {
    uint64_t low;  /* odd; 0 in a free slot */
    uint64_t high; /* with what is known of the word in its last two bits */
} slot;

typedef struct {
    sb_answer_store store;
    slot *slots;
    size_t count, capacity;
    SB_VEC(slot) keys;     /* of the batch's words */
    SB_VEC(slot *) places; /* likewise */
} bit_store;

static uint8_t state_of(const slot *place) {
    return place->high & STATE_MASK;
}

static void set_state(slot *place, uint8_t value) {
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
    for (size_t i = 0; i < self->places.count; i++)
        self->places.items[i] = probe(self, *self->places.items[i]);
    free(old);
}

/* A batch that failed leaves words listed. */
static void forget_batch(bit_store *self) {
    while (self->places.count) {
        slot *place = sb_vec_pop(&self->places);
        if (state_of(place) == SB_PENDING)
            set_state(place, SB_UNANSWERED);
    }
}

static slot key_of(sb_word word) {
    XXH128_hash_t hash = XXH3_128bits(word.symbols, word.length * sizeof *word.symbols);
    return (slot){hash.low64 | 1, (hash.high64 & ~(uint64_t)STATE_MASK) | SB_UNANSWERED};
}

/* Adds a word to the batch, in room already made. True if it must be asked. */
static inline bool add(bit_store *self, slot key) {
    slot *place = probe(self, key);
    if (!place->low) {
        *place = key;
        self->count++;
    }
    sb_vec_push(&self->places, place);
    if (state_of(place) != SB_UNANSWERED)
        return false;
    set_state(place, SB_PENDING);
    return true;
}

static void look_up(sb_answer_store *store, const sb_words *words, sb_ids *missing) {
    bit_store *self = (bit_store *)store;
    forget_batch(self);
    make_room(self, sb_words_count(words));
    self->keys.count = 0;
    for (size_t i = 0; i < sb_words_count(words); i++) {
        sb_vec_push(&self->keys, key_of(sb_words_at(words, i)));
        __builtin_prefetch(home_of(self, sb_vec_last(&self->keys)));
    }
    for (uint32_t i = 0; i < self->keys.count; i++)
        if (add(self, self->keys.items[i]))
            sb_vec_push(missing, i);
}

static bool put(sb_answer_store *store, size_t index, size_t offset, sb_word answer) {
    (void)offset;
    set_state(((bit_store *)store)->places.items[index], answer.symbols[0] != 0);
    return true;
}

static bool recall(sb_answer_store *store, size_t index, size_t offset, sb_symbols *answer) {
    (void)offset;
    uint8_t known = state_of(((bit_store *)store)->places.items[index]);
    if (known >= SB_UNANSWERED)
        return false;
    sb_vec_push(answer, known);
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
    make_room(self, 0);
    return &self->store;
}

uint8_t sb_bit_store_get(const sb_answer_store *store, sb_word word) {
    const slot *place = probe((const bit_store *)store, key_of(word));
    return place->low ? state_of(place) : SB_UNANSWERED;
}

bool sb_bit_store_add(sb_answer_store *store, sb_word word) {
    make_room((bit_store *)store, 1);
    return add((bit_store *)store, key_of(word));
}

void sb_bit_store_set(sb_answer_store *store, sb_word word, bool answer) {
    sb_bit_store_add(store, word);
    set_state(sb_vec_pop(&((bit_store *)store)->places), answer);
}

void sb_bit_store_settle(sb_answer_store *store, const sb_words *answers, sb_bytes *all) {
    bit_store *self = (bit_store *)store;
    for (size_t i = 0, used = 0; i < self->places.count; i++) {
        slot *place = self->places.items[i];
        if (state_of(place) == SB_PENDING)
            set_state(place, sb_words_last(answers, used++) != 0);
        sb_vec_push(all, state_of(place));
    }
    self->places.count = 0;
}
