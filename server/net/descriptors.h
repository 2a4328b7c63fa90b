/* One budget of file descriptors for both ports and the data folder. */
#pragma once

#include "server/ledger/limits.h"

/* Takes all the descriptors that the system allows. `*room` is how many are not kept for files. */
sb_status sb_descriptors_take(uint64_t *room, sb_error *error);

/* Lowers the limits on connections until they fit that room. */
void sb_descriptors_share(sb_limits *limits, uint64_t room, bool https);
