/* One learner's connection, without its socket. It cuts the bytes that come into frames, has
 * protocol.h carry them out in order, and lets each reply go once the journal holds what it tells.
 */
#pragma once

#include "server/play/server.h"

typedef struct sb_pipeline sb_pipeline;

/* `notify` is called when output or hunger may have changed, other than in a call made here. */
sb_pipeline *sb_pipeline_new(sb_server *server, void (*notify)(void *context), void *context);

/* No `notify` follows. The pipeline frees itself once the request under way has ended. */
void sb_pipeline_release(sb_pipeline *pipeline);

void sb_pipeline_receive(sb_pipeline *pipeline, const uint8_t *bytes, size_t size);
/* The peer will send no more; the requests that it has sent are still answered. */
void sb_pipeline_end_input(sb_pipeline *pipeline);
/* Ends the pipeline with an error that is about no one request. */
void sb_pipeline_refuse(sb_pipeline *pipeline, sb_status status, const sb_error *error);

/* Appends the replies that may be sent now. They count against the team until they are reported as
 * delivered, which may let further requests be answered. */
void sb_pipeline_take(sb_pipeline *pipeline, sb_bytes *output);
void sb_pipeline_delivered(sb_pipeline *pipeline, size_t size);

/* Whether to read more for it. */
bool sb_pipeline_is_hungry(const sb_pipeline *pipeline);
bool sb_pipeline_is_greeted(const sb_pipeline *pipeline);
/* Whether its last reply has been taken. */
bool sb_pipeline_is_over(const sb_pipeline *pipeline);
