/* An equivalence query that looks only inside a care set. */
#pragma once

#include "common/model/assignment.h"
#include "common/model/compare.h"

typedef struct {
    const sb_machine *function, *care;
    uint64_t most_work;
    uint64_t work; /* the steps taken so far */
    SB_VEC(struct sb_care_step {
        uint32_t nodes[3]; /* of the function, the care set and the candidate */
        uint32_t variable;
        bool bit;
        uint8_t tried;
    })
    stack;
} sb_care_check;

/* Whether the candidate differs from the function anywhere in the care set. If so, `assignment`
 * becomes such a place, keeping its values where it can. Undecided once the work is spent. */
sb_comparison sb_care_compare(sb_care_check *check, const sb_machine *candidate,
                              sb_symbol *assignment);

/* The function without the nodes that the care set leaves by one edge alone. It takes one pass, and
 * gives the function itself if the work runs out. */
sb_machine sb_care_compact(sb_care_check *check);

void sb_care_check_free(sb_care_check *check);

/* Moves an assignment into a reduced care set that is not empty, changing a variable only where
 * keeping it would leave the set. */
void sb_care_enter(const sb_machine *care, sb_symbol *assignment);
