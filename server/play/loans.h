/* Live systems that the organiser lends to live targets. The server runs nothing: a lender asks for
 * work, and brings the answers with its next request. Teams' words wait their turn for it. */
#pragma once

#include "server/play/play.h"

/* As `Lend` in proto/sibyl.proto. */
typedef struct {
    const char *target; /* borrowed until the reply */
    uint64_t stamp, id;
    bool first;
    uint32_t instances, room;
} sb_offer;

/* One connection's part in a loan. Zeroed is one that has lent nothing. */
typedef struct {
    sb_request *request;
    sb_offer offer;
    sb_words answers; /* to `work`, with the outputs numbered as in `outputs` */
    sb_names outputs;
    sb_ids failed;       /* words of `work` */
    char *const *causes; /* for the first `cause_count` of those; borrowed until the reply */
    size_t cause_count;

    const sb_hosted *hosted;
    sb_words work;

    struct sb_loan *loan; /* private; NULL once it has lost its place */
} sb_lender;

/* Within a step: offer, answers, outputs, failed, causes -> hosted, work. */
sb_status sb_lend(sb_lender *lender);
/* Frees the lender itself too, which may be NULL. Its system is then away. */
void sb_lender_free(sb_lender *lender);

/* Refuses to take `offered` for the target that is there already, unless they are alike. It frees
 * `offered`. */
sb_status sb_loan_check_same(const sb_hosted *hosted, sb_target *offered, sb_error *error);

bool sb_is_lent(const sb_server *server, const sb_hosted *hosted);

/* Within a step: has the system answer the play's affordable words, and goes on with `then`.
 * `before` is the session's last word, from its reset. */
sb_status sb_loan_ask(sb_play *play, sb_word before, sb_then *then);

/* Hands out work and answers. */
void sb_loans_turn(sb_server *server);
/* The seconds until that is next needed, or INFINITY. */
double sb_loans_next(const sb_server *server);
void sb_loans_free(sb_server *server);
