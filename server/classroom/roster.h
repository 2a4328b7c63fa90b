/* The course's students. The note "lab roster" is {students: [{number, name, id, address, code,
 * enrolled}]}. `number` is her place, from 1. Nobody is ever taken out, so one who is dropped by
 * mistake comes back with her code and her marks. */
#pragma once

#include "server/classroom/labs.h"

bool sb_has_roster(const sb_classroom *room);

/* Each lends a student until the roster changes, or gives NULL. Only the enrolled have codes. */
const json_t *sb_roster_with_code(const sb_classroom *room, const char *typed);
const json_t *sb_roster_of_seat(const sb_classroom *room, const sb_team *team);

/* NULL if she has not joined the lab. */
sb_team *sb_roster_seat(const sb_lab *lab, const json_t *student);
