/* A client's side of a pipeline with the test host. */
#pragma once

#include "server/net/pipeline.h"
#include "tests/support/host.h"

static inline void send_request(sb_pipeline *pipeline, const Sibyl__Request *request) {
    sb_bytes frame = {0};
    sb_frame_add(&frame, &request->base);
    sb_pipeline_receive(pipeline, frame.items, frame.count);
    sb_vec_free(&frame);
}

static inline void drop_replies(sb_pipeline *pipeline) {
    sb_bytes replies = {0};
    sb_pipeline_take(pipeline, &replies);
    sb_pipeline_delivered(pipeline, replies.count);
    sb_vec_free(&replies);
}

static inline void ignore_news(void *context) {
    (void)context;
}

static inline sb_pipeline *greet(sb_test_host *host, char *token) {
    sb_pipeline *pipeline = sb_pipeline_new(host->server, ignore_news, NULL);
    Sibyl__Hello hello = SIBYL__HELLO__INIT;
    hello.version = SB_PROTOCOL_VERSION;
    hello.token = token;
    hello.new_outputs = true;
    send_request(pipeline, &SB_REQUEST(HELLO, hello, &hello));
    return pipeline;
}
