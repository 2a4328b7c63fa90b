/* Points in time, as milliseconds since 1970 in UTC. */
#pragma once

#include "common/base/status.h"

#include <jansson.h>
#include <stdint.h>
#include <time.h>

typedef int64_t sb_moment;

#define SB_ALWAYS INT64_MIN
#define SB_NEVER INT64_MAX

/* Reads "2027-03-01 09:00", with optional seconds and with `T` or a space. Gives what follows, or
 * NULL if there is no such date or time. */
const char *sb_wall_time_parse(const char *text, struct tm *wall);

/* A wall time and its offset from UTC, such as "Z" or "+01:00". */
sb_status sb_moment_parse(const char *text, sb_moment *moment, sb_error *error);

typedef struct {
    char text[32];
} sb_moment_text;

/* RFC 3339, to the second, in UTC. */
sb_moment_text sb_moment_format(sb_moment moment);

/* The same; null for SB_ALWAYS and SB_NEVER. */
json_t *sb_moment_to_json(sb_moment moment);
