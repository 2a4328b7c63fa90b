/* A client's side of a dialogue with the test host. */
#pragma once

#include "server/requests/dialogue.h"
#include "tests/support/host.h"

static inline void send_request(sb_dialogue *dialogue, const Sibyl__Request *request) {
    sb_bytes frame = {0};
    sb_frame_add(&frame, &request->base);
    sb_dialogue_receive(dialogue, frame.items, frame.count);
    sb_vec_free(&frame);
}

static inline void drop_replies(sb_dialogue *dialogue) {
    sb_bytes replies = {0};
    sb_dialogue_take(dialogue, &replies);
    sb_dialogue_delivered(dialogue, replies.count);
    sb_vec_free(&replies);
}

static inline void ignore_news(void *context) {
    (void)context;
}

static inline sb_dialogue *greet(sb_test_host *host, char *token) {
    sb_dialogue *dialogue = sb_dialogue_new(host->server, ignore_news, NULL);
    Sibyl__Hello hello = SIBYL__HELLO__INIT;
    hello.version = SB_PROTOCOL_VERSION;
    hello.token = token;
    send_request(dialogue, &SB_REQUEST(HELLO, hello, &hello));
    return dialogue;
}
