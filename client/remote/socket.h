/* TCP connections that notice a dead peer, and waits that can be cut short. */
#pragma once

#include "common/base/status.h"
#include "common/base/stop.h"

#include <stdbool.h>
#include <sys/socket.h>

enum {
    SB_TICK_MS = 100,      /* no wait on a socket lasts longer */
    SB_GREETING_TIME = 10, /* seconds to connect, and as many again to be welcomed */
    SB_STOP_GRACE = 3      /* seconds to wait for replies once asked to stop */
};

/* When to give up waiting. */
typedef struct {
    sb_stop *stop;    /* may be NULL */
    double stop_by;   /* 0 until `*stop` is seen set */
    double answer_by; /* 0 for no limit */
} sb_deadline;

/* SB_INTERRUPTED or SB_IO once the time is up. */
sb_status sb_deadline_check(sb_deadline *deadline, sb_error *error);

/* Whether the address is well formed. */
bool sb_address_valid(const char *address);

/* "https://HOST:PORT", for the caller to free. A server knows its HTTP address, but not the name by
 * which this machine reaches it, so the host is that of `reached`. */
char *sb_address_site(const char *reached, const char *http, bool secure);

/* Whether it is a loopback address, or the unspecified one, which reaches this machine too. */
bool sb_socket_is_local(const struct sockaddr *peer);

/* SB_USAGE if the address is not HOST:PORT, [IPV6]:PORT or a host alone. SB_DENIED if it must be
 * `local` and is another machine's. */
sb_status sb_socket_connect(const char *address, bool local, sb_deadline *deadline, int *socket_out,
                            sb_error *error);
