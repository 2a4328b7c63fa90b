/* All that sibyld offers, for the daemon and for tests. */
#pragma once

#include "server/http/exchange.h"

extern const sb_features sb_all_features;
extern const sb_route_row sb_all_routes[];
