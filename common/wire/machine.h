/* Machines, whole or as changed rows, to and from their message. */
#pragma once

#include "common/model/hypothesis.h"
#include "common/record/patch.h"
#include "common/wire/frame.h"

Sibyl__Machine *sb_wire_machine(sb_arena *arena, const sb_machine *machine);

/* Its changed rows, or all of it where that is needed or no longer. */
Sibyl__Machine *sb_wire_changes(sb_arena *arena, const sb_hypothesis *hypothesis);

/* The patch borrows the message's tables, and is not checked. */
sb_patch sb_wire_lend_patch(const Sibyl__Machine *message);

/* Applies the message as sb_patch_apply does. */
sb_status sb_wire_read_machine(const Sibyl__Machine *message, const sb_signature *signature,
                               sb_machine *machine, sb_error *error);
