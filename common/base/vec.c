/* The one part of growable arrays that is not a macro. */
#include "common/base/vec.h"

enum {
    LEAST_GROWTH = 8 /* spares a short vector its first few moves */
};

void *sb_vec_regrow(void *items, size_t *capacity, size_t wanted, size_t size) {
    *capacity = SB_MAX(wanted, *capacity * 2 + LEAST_GROWTH);
    return sb_resize(items, *capacity, size);
}
