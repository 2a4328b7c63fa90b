/* Frames over one socket, plain or in TLS. It reads while it writes, so it cannot deadlock. */
#pragma once

#include "client/remote/socket.h"
#include "common/wire/frame.h"
#include "common/wire/tls.h"

typedef struct sb_link sb_link;

/* Borrows `deadline`, which bounds every wait. With `local`, another machine is refused. */
sb_status sb_link_open(const char *address, bool local, sb_deadline *deadline, sb_link **link,
                       sb_error *error);
/* Starts TLS, trusting only the pinned certificate. */
sb_status sb_link_secure(sb_link *link, const sb_fingerprint *pinned, sb_error *error);
void sb_link_free(sb_link *link);

/* Never waits. A failure shows in sb_link_receive, after the replies that did arrive. */
void sb_link_send(sb_link *link, const Sibyl__Request *request);

/* Lends the next reply, of at most `limit` bytes, until the next call. A failure ends the link:
 * SB_IO if it dropped, SB_DENIED if it needs TLS, SB_INVALID if the peer does not speak the
 * protocol. */
sb_status sb_link_receive(sb_link *link, size_t limit, Sibyl__Reply **reply, sb_error *error);
