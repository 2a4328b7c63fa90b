/* POST /join: a student gives a lab's code and her name, and gets a token. */
#pragma once

#include "server/http/exchange.h"
#include "server/http/throttle.h"

void sb_join_throttle_init(sb_throttle *throttle);

sb_route sb_join_route;
