/* Lends a live system to a server: runs the words that the server hands out, and tells a word on
 * which the system fails from a system that is down. */
#pragma once

#include "client/remote/remote.h"
#include "client/system/settings.h"
#include "common/model/model.h"

typedef struct {
    const char *name;
    const sb_system_settings *settings;
    sb_rules rules;
    const sb_model *reference; /* optional */
    /* Once, when teams can ask. `target` is as the call `target.list` tells it. */
    void (*on_ready)(const void *context, json_t *target);
    const void *context;
} sb_loan_terms;

/* Tries the system, adds the target unless it is there, and lends until the settings' `stop` is
 * set, which is SB_OK. What befalls the system is told to the connection's `notice`. */
sb_status sb_lend_system(sb_remote *remote, const sb_loan_terms *terms, sb_error *error);
