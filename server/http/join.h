/* POST /join: a student gives a lab's code and her name, and gets a token. */
#pragma once

#include "server/http/exchange.h"
#include "server/http/throttle.h"

/* The caller frees it. */
sb_throttle *sb_join_throttle_new(void);

sb_route sb_join_route;
