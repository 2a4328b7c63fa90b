/* Checking a live system against a model. */
#pragma once

#include "client/system/live.h"

/* Zeroed but for the model. */
typedef struct {
    const sb_machine *model; /* with its symbols numbered as the system's */
    bool is_covered;         /* every transition, or every edge of an OBDD, was tested */
    bool differs;
    sb_verdict difference;
} sb_conformance;

/* A "learner" that stands by the model, so that a check has a run's testers, counts and handling of
 * noise. Its settings are an sb_conformance. It must be run with no cache, for it asks again. */
extern const sb_learner sb_conformance_checker;
