/* Which transitions of a protocol's model a picture can tell in words, and spare their arrows. */
#pragma once

#include "common/model/machine.h"

/* The transitions of one state that have the same output and the same target. */
typedef struct {
    uint32_t output, target;
    uint32_t count;
} sb_bundle;

typedef struct {
    const sb_machine *machine;
    bool applies; /* it is a Mealy machine that looks like a protocol's */
    sb_ids trap;  /* the few states that errors lead to and that nothing leaves, if any */
} sb_folding;

/* The caller frees `trap`. */
sb_folding sb_folding_of(const sb_machine *machine);

bool sb_folding_traps(const sb_folding *folding, uint32_t state);

typedef SB_VEC(sb_bundle) sb_bundles;

/* Replaces `folded` with the bundles of a state that need no arrow, the largest last: its loops,
 * what leads to the trap, and its largest bundle if that goes back to the start. */
void sb_fold_state(const sb_folding *folding, uint32_t state, sb_bundles *folded);

static inline bool sb_bundle_has(const sb_bundle *bundle, const sb_machine *machine, uint32_t state,
                                 uint32_t symbol) {
    return sb_machine_next(machine, state)[symbol] == bundle->target &&
           sb_machine_labels(machine, state)[symbol] == bundle->output;
}
