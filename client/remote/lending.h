/* The lender's end of a loan: it takes work from a server, and brings back the answers. */
#pragma once

#include "client/remote/remote.h"

typedef struct {
    sb_remote *remote;
    const char *target;
    const sb_signature *signature; /* that names the outputs of `answers` */
    uint32_t room;                 /* resets and symbols to ask for at once */
    sb_words work, answers;
    sb_ids failed;         /* words of `work`; their answers need only the right length */
    SB_VEC(char *) causes; /* one for each of those, to tell its team, or ""; they are taken */

    /* Private. */
    uint64_t stamp, id;
} sb_lending;

/* Finds the live target, which must have been added. */
sb_status sb_lending_begin(sb_lending *lending, sb_error *error);

/* Sends the answers, and replaces `work`, which is empty if none comes within a second. With no
 * instances, it tells the server that the system is away. The first call takes the place of any
 * other lender. */
sb_status sb_lending_exchange(sb_lending *lending, uint32_t instances, sb_error *error);

void sb_lending_free(sb_lending *lending);
