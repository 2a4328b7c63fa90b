/* The names of statuses, and the building of error messages. */
#include "common/base/status.h"

#include "common/base/text.h"

#include <stdarg.h>
#include <stdio.h>

const char *sb_status_name(sb_status status) {
    static const char *const names[] = {
#define X(id, name) name,
        SB_STATUSES(X)
#undef X
    };
    return names[status];
}

void sb_error_set(sb_error *error, const char *format, ...) {
    sb_error fresh; /* the arguments may point into the old message */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    sb_string_defuse(fresh.message);
    *error = fresh;
}

void sb_error_locate(sb_error *error, const char *format, ...) {
    char place[sizeof error->message / 2]; /* a long place must leave room for the cause */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    sb_error_set(error, "%s: %s", place, error->message);
}
