/* The edition of the rules by which a contest or a lab is played and scored. Each keeps the one
 * that it was loaded under, so that a new release never changes a stored score. */
#pragma once

#include "common/base/json.h"
#include "common/rules/rules.h"

typedef enum {
    SB_EDITION_1 = 1, /* releases up to 0.2.0, which stored no edition */
    SB_EDITION_2,     /* among other things, cost counts where answers cover prefixes */
    SB_EDITION_LATEST = SB_EDITION_2,
} sb_edition;

/* Reads the `edition` of a stored event. */
static inline sb_status sb_edition_read(const json_t *event, sb_edition *edition, sb_error *error) {
    const json_t *given = json_object_get(event, "edition");
    json_int_t number = given ? json_integer_value(given) : SB_EDITION_1;
    if (number < SB_EDITION_1 || number > SB_EDITION_LATEST)
        return sb_fail(error, SB_INVALID, "this `edition` of the rules needs a newer Sibyl");
    *edition = (sb_edition)number;
    return SB_OK;
}

/* Whether the `budget` of this category or exercise limits cost too. It does where one query can
 * hold many questions, unless `cost_budget` is given. */
static inline bool sb_budget_bounds_cost(const json_t *object, sb_edition edition,
                                         const sb_task *task) {
    return edition >= SB_EDITION_2 && sb_task_answers_prefixes(task) &&
           !json_object_get(object, "cost_budget");
}
