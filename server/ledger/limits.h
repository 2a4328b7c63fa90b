/* The server's limits, which `--limit NAME=VALUE` changes (docs/reference/limits.md). They apply to
 * a team and never to an address, since a class may share one. Some do more than refuse:
 *
 * - `connections` and `http-connections` are lowered if the system allows too few descriptors. A
 *   team may then have at most seven eighths of `connections`.
 * - Half of the HTTP connections may be event streams. Three quarters of those may have no token.
 * - A peer that acknowledges nothing for `silence-seconds` is dropped within as long again.
 * - Past `http-memory`, the oldest bodies and answers are dropped. The organiser's are not counted.
 * - `team-input` counts HTTP requests, and TCP requests of over 64 KiB, while they are in memory.
 * - Besides `team-output`, one connection is held back when it has 256 KiB of unread replies.
 * - `team-journal` counts records until they are pruned. The request that passes it is the last,
 *   but the team can still submit, up to twice this and a `frame`.
 * - `team-hypotheses` counts 4 bytes for each cell of the hypotheses that its connections hold.
 * - `team-zulu-words` counts the words of a team's open attempts. Past it, Zulu's calls charge for
 *   a new word each time that it is asked. */
#pragma once

#include "common/wire/frame.h"

#define SB_SERVER_LIMITS(X)                                                                        \
    X(connections, "connections", 20000, "open connections in all")                                \
    X(hello_ms, "hello-ms", 10000, "milliseconds for a new connection's hello")                    \
    X(hold_seconds, "hold-seconds", 900, "seconds for which a silent player holds an attempt")     \
    X(lender_seconds, "lender-seconds", 300, "seconds for a live system to answer its work")       \
    X(silence_seconds, "silence-seconds", 60, "seconds in which a peer acknowledges nothing")      \
    X(http_connections, "http-connections", 4096, "open HTTP connections")                         \
    X(http_idle_seconds, "http-idle-seconds", 30, "seconds for which one may be idle")             \
    X(http_memory, "http-memory", 256U << 20, "bytes of half-sent bodies and unread answers")      \
    X(frame, "frame", SB_MAX_FRAME, "bytes in one request")                                        \
    X(team_connections, "team-connections", 10000, "a team's open connections")                    \
    X(team_rate, "team-rate", 1000000, "a team's requests a second; more are slowed")              \
    X(team_input, "team-input", 512U << 20, "bytes of a team's large requests in progress")        \
    X(team_output, "team-output", 64U << 20, "bytes of a team's unread replies")                   \
    X(team_journal, "team-journal", 16ULL << 30, "bytes of a team's records in the journal")       \
    X(team_attempts, "team-attempts", 100000, "a team's attempts at all tasks")                    \
    X(team_hypotheses, "team-hypotheses", 1U << 30, "bytes of a team's hypotheses in memory")      \
    X(team_zulu_words, "team-zulu-words", 4000000, "a team's words that Zulu's calls repeat free") \
    X(equivalence_work, "equivalence-work", 1000000000, "steps in one equivalence check")          \
    X(checkpoint, "checkpoint", 64U << 20, "bytes of journal between checkpoints")

typedef struct {
#define X(field, name, value, meaning) uint64_t field;
    SB_SERVER_LIMITS(X)
#undef X
} sb_limits;

sb_limits sb_limits_default(void);

/* Reads "NAME=VALUE". */
sb_status sb_limits_set(sb_limits *limits, const char *setting, sb_error *error);
