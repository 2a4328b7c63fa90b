/* One budget of file descriptors for both ports and the data folder. */
#pragma once

#include "server/ledger/limits.h"

/* Takes all the descriptors that the system allows, and lowers the limits on connections until
 * they leave enough for files. */
sb_status sb_descriptors_share(sb_limits *limits, sb_error *error);
