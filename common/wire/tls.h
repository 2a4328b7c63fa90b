/* TLS over byte buffers: the caller moves the bytes, so this does no I/O and never blocks. */
#pragma once

#include "common/wire/certificate.h"

/* Whether a connection that starts with this byte is speaking TLS. No frame starts with it. */
static inline bool sb_tls_starts(uint8_t first) {
    return first == 0x15 || first == 0x16;
}

/* One end of a connection. */
typedef struct sb_tls sb_tls;

/* Borrows `identity`, which it shows unless the client asks for one of its `other`s. */
sb_tls *sb_tls_accept(const sb_tls_identity *identity);
/* Asks for, and trusts only, the certificate with this fingerprint. Start it by receiving no bytes.
 */
sb_tls *sb_tls_connect(const sb_fingerprint *pinned);
void sb_tls_free(sb_tls *tls);

/* Takes all the bytes that came from the peer. Appends what they decrypt to to `plain`, and to
 * `wire` what must go to the peer, after a failure too. A failure ends the connection: SB_DENIED
 * for the wrong certificate, SB_IO for anything else, the peer's goodbye included. */
sb_status sb_tls_receive(sb_tls *tls, const uint8_t *bytes, size_t size, sb_bytes *plain,
                         sb_bytes *wire, sb_error *error);

/* Whether the handshake is done. It is, once any plain byte has been received. */
bool sb_tls_ready(const sb_tls *tls);

/* Appends the bytes to `wire`, encrypted. The handshake must be done. */
sb_status sb_tls_send(sb_tls *tls, const uint8_t *bytes, size_t size, sb_bytes *wire,
                      sb_error *error);

/* Appends to `wire` the notice that no more will be sent. The handshake must be done. */
void sb_tls_close(sb_tls *tls, sb_bytes *wire);
