/* Names that a reader could take for one another: they differ only in case, accents, spacing,
 * invisible characters or look-alike letters (Unicode's UTS #39, through ICU). */
#pragma once

#include "common/base/names.h"
#include "common/base/status.h"

/* A set of names. Zeroed is empty. */
typedef struct {
    sb_names names, skeletons;
    sb_ids name_by_skeleton;
} sb_lookalikes;

/* It may look like one that is there, as stored teams' names can. */
void sb_lookalikes_add(sb_lookalikes *set, const char *name);

/* Refuses a name that looks like one of the set, or like nothing at all. */
sb_status sb_lookalikes_check(const sb_lookalikes *set, const char *name, sb_error *error);

void sb_lookalikes_free(sb_lookalikes *set);
