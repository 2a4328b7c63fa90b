/* Contests for unit tests, written as JSON with single quotes. */
#pragma once

#include "common/contest/contest.h"

__attribute__((format(printf, 1, 2))) json_t *loose_json(const char *format, ...);

/* The event that loads a contest with these members and a fixed secret, at moment 1. */
json_t *load_event(const char *members);
sb_contest loaded_contest(const char *members);

/* Applies an event that must succeed, and releases it. */
void apply_event(sb_contest *contest, json_t *event);
