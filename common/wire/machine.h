/* Machines, whole or as changed rows, to and from their message. */
#pragma once

#include "common/model/hypothesis.h"
#include "common/model/signature.h"
#include "common/wire/frame.h"

Sibyl__Machine *sb_wire_machine(sb_arena *arena, const sb_machine *machine);

/* Its changed rows, or all of it where that is needed or no longer. */
Sibyl__Machine *sb_wire_changes(sb_arena *arena, const sb_hypothesis *hypothesis);

/* Makes `*machine` the valid machine that the message gives, in time that goes with the message's
 * size (but for an OBDD, whose order is checked throughout). `*machine` is the one that changes
 * apply to, or zeroed if there is none, and then changes are refused. A failure leaves it as it
 * was. The caller frees it. */
sb_status sb_wire_read_machine(const Sibyl__Machine *message, const sb_signature *signature,
                               sb_machine *machine, sb_error *error);
