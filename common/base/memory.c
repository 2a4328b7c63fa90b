/* The C library's allocator, ending the process where it fails. */
#include "common/base/memory.h"

#include <stdio.h>
#include <string.h>

/* An allocation has no context to carry this in. */
static struct {
    void (*act)(void *context);
    void *context;
} last;

void sb_on_out_of_memory(void (*last_act)(void *context), void *context) {
    last.act = last_act;
    last.context = context;
}

static void *checked(void *block) {
    if (!block) {
        fputs("out of memory\n", stderr);
        void (*act)(void *context) = last.act;
        last.act = NULL;
        if (act)
            act(last.context);
        abort();
    }
    return block;
}

void *sb_alloc(size_t count, size_t size) {
    return checked(calloc(SB_MAX(count, 1), size));
}

void *sb_resize(void *block, size_t count, size_t size) {
    return checked(reallocarray(block, SB_MAX(count, 1), size));
}

void *sb_duplicate(const void *block, size_t count, size_t size) {
    void *copy = sb_resize(NULL, count, size);
    return count ? memcpy(copy, block, count * size) : copy;
}

char *sb_strdup(const char *string) {
    return sb_duplicate(string, strlen(string) + 1, 1);
}
