/* Zulu's HTTP calls, and the keys that they take in place of a token (docs/reference/http.md). */
#pragma once

#include "server/http/exchange.h"
#include "server/http/throttle.h"

/* oracle.php */
sb_route sb_zulu_route;

/* What a key opens: one attempt, which may not have begun. */
typedef struct {
    sb_team *team;
    const char *task; /* lent until the next key is made */
    uint32_t attempt;
} sb_zulu_problem;

/* False for an unknown key, and for one made before the team's token was revoked or reissued. */
bool sb_zulu_find(const sb_server *server, const char *key, sb_zulu_problem *problem);

/* Of guesses at short keys. */
sb_throttle *sb_zulu_throttle(const sb_server *server);

/* As sb_play_ask for one word, but free if the attempt has paid for it by these calls, even once it
 * is locked. It uses the request's `context`. */
sb_step sb_zulu_ask;
