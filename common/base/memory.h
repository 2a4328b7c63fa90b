/* Allocation that never returns NULL. Limits bound what input can ask for, so running out is fatal.
 * Everything here is released with free(). */
#pragma once

#include <stdlib.h>

#define SB_COUNT(array) (sizeof(array) / sizeof *(array))
#define SB_MIN(a, b) ((a) < (b) ? (a) : (b))
#define SB_MAX(a, b) ((a) > (b) ? (a) : (b))

/* `last_act` is then called, once, before the abort; NULL for none. For a program of one thread. */
void sb_on_out_of_memory(void (*last_act)(void *context), void *context);

/* Zeroed. */
__attribute__((returns_nonnull)) void *sb_alloc(size_t count, size_t size);
/* Added bytes are not zeroed. */
__attribute__((returns_nonnull)) void *sb_resize(void *block, size_t count, size_t size);
__attribute__((returns_nonnull)) void *sb_duplicate(const void *block, size_t count, size_t size);
__attribute__((returns_nonnull)) char *sb_strdup(const char *string);
