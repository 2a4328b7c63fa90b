/* `kv`, for learners that are built on it. */
#pragma once

#include "common/learn/learner.h"

/* Optional, as sb_learner_setup.settings. */
typedef struct {
    /* The target is a DFA that rejects every word of another length; sifting skips those. */
    size_t only_length;
} sb_kv_settings;

extern const sb_learner sb_learner_kv;
