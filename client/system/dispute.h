/* A word that a live system answers in several ways, too often for noise. */
#pragma once

#include "client/system/asker.h"

/* Zeroed is none. */
typedef struct {
    sb_symbols word;
    SB_VEC(sb_ballot) replies; /* to its last symbol, the commonest first */
    bool blames_reset;         /* they differ between a new start and a reset */
} sb_dispute;

void sb_dispute_free(sb_dispute *dispute);

/* The word of a node, with the replies that it has had. */
void sb_dispute_take(sb_dispute *dispute, const sb_votes *votes, uint32_t id);

/* From the split in the votes, the shortest word that can be found. `model` may have size 0. */
void sb_dispute_split(sb_asker *asker, const sb_machine *model, sb_dispute *dispute);

/* A broken reset can look like a moment of noise: the first answers are from the real start, and
 * are outvoted by all that follow. This asks a node's word after a new start, and fills in
 * `dispute` if that keeps making a difference. */
sb_status sb_dispute_reset(sb_asker *asker, uint32_t node, sb_dispute *dispute);

/* Gives SB_CONFLICT. */
sb_status sb_dispute_explain(const sb_dispute *dispute, const sb_asker *asker);
json_t *sb_dispute_json(const sb_dispute *dispute, const sb_signature *signature);
