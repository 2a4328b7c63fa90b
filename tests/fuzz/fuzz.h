#pragma once

#include "common/base/text.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void sb_fuzz_require(bool holds) {
    if (!holds)
        abort();
}

#define sb_fuzz_same(one, other)                                                                   \
    ((one)->count == (other)->count &&                                                             \
     (!(one)->count || !memcmp((one)->items, (other)->items, (one)->count)))

/* Declares fake_NAME, which the product calls in place of real_NAME. List NAME in meson.build. */
#define SB_FUZZ_WRAP(name)                                                                         \
    __typeof__(name) fake_##name __asm__("__wrap_" #name), real_##name __asm__("__real_" #name)

/* The input, for readers of strings and for readers of files. */
typedef struct {
    sb_text text;
    char *path;
    int file;
} sb_fuzz_input;

typedef void sb_fuzz_reader(const sb_fuzz_input *input);

/* The first byte, a letter from `a` on, picks the reader of the rest. */
static inline void sb_fuzz_pick(sb_fuzz_reader *const *readers, size_t count, const uint8_t *data,
                                size_t size) {
    if (!size || data[0] < 'a' || data[0] >= 'a' + count)
        return;
    sb_fuzz_input input = {.file = memfd_create("input", 0)};
    sb_text_add_bytes(&input.text, data + 1, size - 1);
    sb_fuzz_require(write(input.file, data + 1, size - 1) == (ssize_t)size - 1);
    input.path = sb_format("/proc/self/fd/%d", input.file);
    readers[data[0] - 'a'](&input);
    close(input.file);
    free(input.path);
    sb_vec_free(&input.text);
}
