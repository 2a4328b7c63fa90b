/* Teams that sign themselves up, and wait for the organiser. */
#pragma once

#include "server/contest/contest.h"

enum {
    /* Limit (contests): sign-ups that wait for the organiser. */
    SB_MAX_WAITING_SIGNUPS = 500,
    /* Limit (contests): bytes in a sign-up's contact address. */
    SB_MAX_CONTACT = 254,
    /* Limit (contests): bytes in what a sign-up says of its members, or in the reason for rejecting
     * it. */
    SB_MAX_SIGNUP_TEXT = 500,
};

/* A step that joins the queue with the arguments {name, contact, members?}, and gives {name,
 * token}. It is no call, since only a route can bound it by network address. */
sb_step sb_sign_up;

/* Those that wait, oldest first, with their contact details: for the organiser alone. */
json_t *sb_signup_queue(const sb_server *server);
