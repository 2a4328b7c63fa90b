#include "common/base/vec.h"

void *sb_vec_regrow(void *items, size_t *capacity, size_t wanted, size_t size) {
    *capacity = SB_MAX(wanted, *capacity * 2 + 8);
    return sb_resize(items, *capacity, size);
}
