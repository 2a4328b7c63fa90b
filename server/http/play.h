/* POST /play/open, /play/ask and /play/check: queries in JSON, for pages (docs/http.md). */
#pragma once

#include "server/http/exchange.h"

enum {
    SB_MAX_HTTP_WORDS = 1000 /* in one request */
};

sb_route sb_play_route;
