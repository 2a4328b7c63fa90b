/* A hypothesis as it arrives and as it is recorded: whole, or as the rows that have changed. */
#pragma once

#include "common/model/signature.h"

/* Zeroed is empty. */
typedef struct {
    bool whole;
    uint32_t size, start; /* of the hypothesis once it is patched */
    sb_ids rows;          /* the rows that follow; empty if `whole`, when all follow in order */
    sb_ids next, labels;
} sb_patch;

void sb_patch_free(sb_patch *patch);

/* Borrows the machine's tables: not to be freed. */
sb_patch sb_patch_view(const sb_machine *machine);

/* Checks a patch from outside and applies it to `machine`, which is valid, or zeroed if there
 * is none. It costs what the patch holds (but for an OBDD, whose order is checked throughout). A
 * refusal leaves `machine` as it was. */
sb_status sb_patch_apply(const sb_patch *patch, const sb_signature *signature, sb_machine *machine,
                         sb_error *error);
