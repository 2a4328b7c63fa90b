#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void sb_fuzz_require(bool holds) {
    if (!holds)
        abort();
}
