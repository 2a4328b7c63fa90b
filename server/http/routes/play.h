/* POST /play/open, /play/ask and /play/check: queries in JSON, for pages (docs/http.md). */
#pragma once

#include "server/http/exchange.h"

enum {
    /* In one request, since the loop prints the reply. */
    SB_MAX_HTTP_WORDS = 1000,
    SB_MAX_HTTP_SYMBOLS = 20000
};

sb_route sb_play_route;
