/* How a call ends, and the sentence that explains a failure. */
#pragma once

#define SB_STATUSES(X)                                                                             \
    X(SB_OK, "ok")                                                                                 \
    X(SB_INVALID, "invalid")         /* malformed input */                                         \
    X(SB_USAGE, "usage")             /* a wrong command line */                                    \
    X(SB_LIMIT, "limit")             /* past a stated limit */                                     \
    X(SB_BUDGET, "budget")           /* the attempt's queries are spent */                         \
    X(SB_DENIED, "denied")           /* the token or the rules forbid it */                        \
    X(SB_NOT_FOUND, "not-found")     /* no such target, team, attempt or name */                   \
    X(SB_CONFLICT, "conflict")       /* at odds with the current state */                          \
    X(SB_UNAVAILABLE, "unavailable") /* not now; a later try may work */                           \
    X(SB_IO, "io")                   /* the disk or the network failed */                          \
    X(SB_INTERRUPTED, "interrupted") /* the caller asked to stop */

typedef enum {
#define X(id, name) id,
    SB_STATUSES(X)
#undef X
} sb_status;

/* Meaningful only after a call that was given it has failed. */
typedef struct {
    char message[1024];
} sb_error;

const char *sb_status_name(sb_status status);

/* Control characters and broken UTF-8 become '?', so a message is safe to print or send. */
__attribute__((format(printf, 2, 3))) void sb_error_set(sb_error *error, const char *format, ...);

/* Puts "PLACE: " before the message. */
__attribute__((format(printf, 2, 3))) void sb_error_locate(sb_error *error, const char *format,
                                                           ...);

/* return sb_fail(error, SB_INVALID, "state %u has no transition on `%s`", ...); */
#define sb_fail(error, status, ...) (sb_error_set(error, __VA_ARGS__), (status))

/* Returns from the caller unless `call` gives SB_OK. */
#define SB_TRY(call)                                                                               \
    do {                                                                                           \
        sb_status sb_tried = (call);                                                               \
        if (sb_tried != SB_OK)                                                                     \
            return sb_tried;                                                                       \
    } while (0)
