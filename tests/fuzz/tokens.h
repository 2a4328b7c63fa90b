/* A mutator for targets that read text. Changing bytes mostly breaks the syntax, so half of the
 * time it swaps a whole number, word or quoted string for an awkward value. */
#pragma once

#include "common/base/random.h"
#include "tests/fuzz/fuzz.h"

#include <ctype.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

static const char *awkward_value(sb_random *random) {
    static const char *const values[] = {"0",
                                         "1",
                                         "-1",
                                         "65536",
                                         "2147483648",
                                         "4294967295",
                                         "4294967296",
                                         "1e300",
                                         "0.5",
                                         "[]",
                                         "{}",
                                         "[[]]",
                                         "null",
                                         "true",
                                         "\"\"",
                                         "\"é\"",
                                         "\"0\"",
                                         "",
                                         "9223372036854775807",
                                         "18446744073709551615"};
    return values[sb_random_below(random, SB_COUNT(values))];
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    sb_random random = sb_random_from(sb_key_from_seed(seed));
    if (size < 2 || sb_random_below(&random, 2))
        return LLVMFuzzerMutate(data, size, room);
    size_t start = 1 + sb_random_below(&random, size - 1);
    while (start < size && !isalnum(data[start]))
        start++;
    size_t end = start;
    while (start > 1 && isalnum(data[start - 1]))
        start--;
    while (end < size && isalnum(data[end]))
        end++;
    if (end < size && data[start - 1] == '"' && data[end] == '"') {
        start--;
        end++;
    }
    const char *value = awkward_value(&random);
    size_t length = strlen(value);
    if (start + length + size - end > room)
        return LLVMFuzzerMutate(data, size, room);
    memmove(data + start + length, data + end, size - end);
    memcpy(data + start, value, length); /* NOLINT(*-not-null-terminated-result): nor is `data` */
    return start + length + size - end;
}
