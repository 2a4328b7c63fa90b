/* A bump allocator, which also caps what protobuf-c may take for one message. */
#include "common/wire/arena.h"

enum {
    BLOCK = 16384, /* holds any ordinary message, which then needs no malloc */
    ALIGNMENT = 8,
    /* A one-byte number unpacks to four bytes, and a short name to about a hundred. */
    GROWTH_OF_NUMBERS = 5,
    GROWTH_OF_NAMES = 64,
    ROOM_FOR_NAMES = 24 << 20 /* only a signature has many, and the limits bound it */
};

static void *add_block(sb_arena *arena, size_t count, size_t size) {
    void *block = sb_resize(NULL, count, size);
    sb_vec_push(&arena->blocks, block);
    return block;
}

void *sb_arena_take(sb_arena *arena, size_t count, size_t size) {
    if (count > BLOCK || size > BLOCK || count * size > BLOCK / 2)
        return add_block(arena, count, size);
    size_t wanted = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->home) {
        arena->next = arena->home = sb_resize(NULL, BLOCK, 1);
        arena->room = BLOCK;
    } else if (wanted > arena->room) {
        arena->next = add_block(arena, BLOCK, 1);
        arena->room = BLOCK;
    }
    arena->room -= wanted;
    arena->next += wanted;
    return arena->next - wanted;
}

void *sb_arena_message(sb_arena *arena, const ProtobufCMessageDescriptor *type) {
    void *message = sb_arena_take(arena, 1, type->sizeof_message);
    protobuf_c_message_init(type, message);
    return message;
}

static void *take_allowed(void *context, size_t size) {
    sb_arena *arena = context;
    if (size > arena->allowance)
        return NULL;
    arena->allowance -= size;
    return sb_arena_take(arena, size, 1);
}

/* Giving no credit for a free also bounds the time that repeated merges of one field can take. */
static void keep(void *context, void *block) {
    (void)context;
    (void)block;
}

void *sb_arena_unpack(sb_arena *arena, const ProtobufCMessageDescriptor *type, const uint8_t *bytes,
                      size_t size) {
    ProtobufCAllocator allocator = {take_allowed, keep, arena};
    arena->allowance =
        BLOCK + SB_MIN(GROWTH_OF_NAMES * size, ROOM_FOR_NAMES + GROWTH_OF_NUMBERS * size);
    return protobuf_c_message_unpack(type, &allocator, size, bytes);
}

void sb_arena_reset(sb_arena *arena) {
    while (arena->blocks.count)
        free(sb_vec_pop(&arena->blocks));
    arena->next = arena->home;
    arena->room = BLOCK;
}

void sb_arena_free(sb_arena *arena) {
    sb_arena_reset(arena);
    sb_vec_free(&arena->blocks);
    free(arena->home);
    *arena = (sb_arena){0};
}
