/* Memory for one protobuf message at a time, released all at once. Zeroed is empty. */
#pragma once

#include "common/base/vec.h"

#include <protobuf-c/protobuf-c.h>

typedef struct {
    SB_VEC(void *) blocks; /* all but `home` */
    uint8_t *home;         /* the first block, which a reset keeps */
    uint8_t *next;
    size_t room;      /* at `next` */
    size_t allowance; /* what the message being unpacked may still take */
} sb_arena;

/* Not zeroed. */
__attribute__((returns_nonnull)) void *sb_arena_take(sb_arena *arena, size_t count, size_t size);

/* A message with every field at its default: SB_MESSAGE(arena, sibyl__open) is a Sibyl__Open *. */
#define SB_MESSAGE(arena, name) sb_arena_message(arena, &name##__descriptor)
__attribute__((returns_nonnull)) void *sb_arena_message(sb_arena *arena,
                                                        const ProtobufCMessageDescriptor *type);

/* NULL if the bytes are no such message, or ask for more memory than an honest one of their size.
 */
void *sb_arena_unpack(sb_arena *arena, const ProtobufCMessageDescriptor *type, const uint8_t *bytes,
                      size_t size);

/* Makes everything taken so far stale. */
void sb_arena_reset(sb_arena *arena);
void sb_arena_free(sb_arena *arena);
