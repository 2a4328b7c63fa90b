/* GnuTLS sessions whose transport is a pair of buffers, with pinned certificates. */
#include "common/wire/tls.h"

#include <assert.h>
#include <errno.h>
#include <gnutls/gnutls.h>
#include <stdio.h>

enum {
    RECORD = 16384 /* the most that a TLS record holds */
};

struct sb_tls {
    gnutls_session_t session;
    gnutls_certificate_credentials_t credentials; /* a client's */
    const sb_tls_identity *identity;              /* a server's */
    sb_fingerprint pinned, seen;
    bool ready;
    /* The buffers of the call in progress. */
    const uint8_t *incoming;
    size_t incoming_size;
    sb_bytes *wire;
};

/* GnuTLS fails these calls only for want of memory, once sb_tls_check_settings has passed. */
static void require(int result) {
    if (result < 0)
        abort();
}

static ssize_t pull(gnutls_transport_ptr_t context, void *bytes, size_t size) {
    sb_tls *tls = context;
    if (!tls->incoming_size) {
        gnutls_transport_set_errno(tls->session, EAGAIN);
        return -1;
    }
    size = SB_MIN(size, tls->incoming_size);
    memcpy(bytes, tls->incoming, size);
    tls->incoming += size;
    tls->incoming_size -= size;
    return (ssize_t)size;
}

/* The default would take the context for a socket. */
static int has_incoming(gnutls_transport_ptr_t context, unsigned milliseconds) {
    (void)milliseconds;
    return ((sb_tls *)context)->incoming_size > 0;
}

static ssize_t push(gnutls_transport_ptr_t context, const void *bytes, size_t size) {
    sb_tls *tls = context;
    sb_vec_append(tls->wire, bytes, size);
    return (ssize_t)size;
}

static sb_tls *start(unsigned role, gnutls_certificate_credentials_t credentials) {
    sb_tls *tls = sb_alloc(1, sizeof *tls);
    require(gnutls_init(&tls->session, role | GNUTLS_NONBLOCK | GNUTLS_NO_TICKETS));
    require(gnutls_credentials_set(tls->session, GNUTLS_CRD_CERTIFICATE, credentials));
    gnutls_handshake_set_timeout(tls->session, 0);
    gnutls_transport_set_ptr(tls->session, tls);
    gnutls_transport_set_pull_function(tls->session, pull);
    gnutls_transport_set_pull_timeout_function(tls->session, has_incoming);
    gnutls_transport_set_push_function(tls->session, push);
    return tls;
}

typedef struct {
    char text[64];
} server_name;

/* A client asks for a certificate by this name (SNI). A whole fingerprint would not fit a label. */
static server_name name_of(const sb_fingerprint *fingerprint) {
    server_name name;
    snprintf(name.text, sizeof name.text, "%.32s.sibyl.invalid", fingerprint->hex);
    return name;
}

static int choose_certificate(gnutls_session_t session) {
    const sb_tls *tls = gnutls_transport_get_ptr(session);
    server_name asked;
    unsigned type;
    if (gnutls_server_name_get(session, asked.text, &(size_t){sizeof asked.text}, &type, 0) < 0)
        return GNUTLS_E_SUCCESS;
    for (const sb_tls_identity *each = tls->identity->other; each; each = each->other)
        if (!strcmp(asked.text, name_of(&each->fingerprint).text))
            return gnutls_credentials_set(session, GNUTLS_CRD_CERTIFICATE, each->credentials);
    return GNUTLS_E_SUCCESS;
}

sb_tls *sb_tls_accept(const sb_tls_identity *identity) {
    sb_tls *tls = start(GNUTLS_SERVER, identity->credentials);
    require(gnutls_priority_set(tls->session, identity->priorities));
    tls->identity = identity;
    gnutls_handshake_set_post_client_hello_function(tls->session, choose_certificate);
    return tls;
}

static int check_pin(gnutls_session_t session) {
    sb_tls *tls = gnutls_transport_get_ptr(session);
    unsigned count = 0;
    const gnutls_datum_t *chain = gnutls_certificate_get_peers(session, &count);
    if (!chain || !count)
        return GNUTLS_E_NO_CERTIFICATE_FOUND;
    tls->seen = sb_fingerprint_of(chain[0].data, chain[0].size);
    return strcmp(tls->seen.hex, tls->pinned.hex) ? GNUTLS_E_CERTIFICATE_ERROR : 0;
}

sb_tls *sb_tls_connect(const sb_fingerprint *pinned) {
    gnutls_certificate_credentials_t credentials;
    require(gnutls_certificate_allocate_credentials(&credentials));
    sb_tls *tls = start(GNUTLS_CLIENT, credentials);
    require(gnutls_priority_set_direct(tls->session, SB_TLS_PRIORITIES, NULL));
    tls->credentials = credentials;
    tls->pinned = *pinned;
    server_name name = name_of(pinned);
    require(gnutls_server_name_set(tls->session, GNUTLS_NAME_DNS, name.text, strlen(name.text)));
    gnutls_session_set_verify_function(tls->session, check_pin);
    return tls;
}

void sb_tls_free(sb_tls *tls) {
    if (!tls)
        return;
    gnutls_deinit(tls->session);
    if (tls->credentials)
        gnutls_certificate_free_credentials(tls->credentials);
    free(tls);
}

bool sb_tls_ready(const sb_tls *tls) {
    return tls->ready;
}

static sb_status explain(sb_tls *tls, int failure, sb_error *error) {
    if (failure == GNUTLS_E_SESSION_EOF) /* no alert: it may still be waiting for replies */
        return sb_fail(error, SB_IO, "it closed the connection");
    gnutls_alert_send_appropriate(tls->session, failure);
    if (strcmp(tls->seen.hex, tls->pinned.hex) != 0 && *tls->seen.hex)
        return sb_fail(error, SB_DENIED,
                       "its certificate has the fingerprint %s, not the expected %s: either it has "
                       "a new certificate or this is another server. The token was not sent",
                       tls->seen.hex, tls->pinned.hex);
    return sb_fail(error, SB_IO, "TLS failed: %s", gnutls_strerror(failure));
}

/* One step of the handshake, or one record. Negative as GnuTLS's errors are. */
static int step(sb_tls *tls, sb_bytes *plain) {
    if (!tls->ready) {
        int result = gnutls_handshake(tls->session);
        tls->ready = result == GNUTLS_E_SUCCESS;
        return result;
    }
    uint8_t record[RECORD];
    ssize_t size = gnutls_record_recv(tls->session, record, sizeof record);
    if (size <= 0)
        return size ? (int)size : GNUTLS_E_SESSION_EOF;
    sb_vec_append(plain, record, (size_t)size);
    return GNUTLS_E_SUCCESS;
}

sb_status sb_tls_receive(sb_tls *tls, const uint8_t *bytes, size_t size, sb_bytes *plain,
                         sb_bytes *wire, sb_error *error) {
    tls->incoming = bytes;
    tls->incoming_size = size;
    tls->wire = wire;
    for (;;) {
        int result = step(tls, plain);
        /* GnuTLS also says "again" after a record of its own, with more bytes waiting. */
        if (result == GNUTLS_E_AGAIN && !tls->incoming_size)
            return SB_OK;
        if (result < 0 && result != GNUTLS_E_AGAIN && result != GNUTLS_E_WARNING_ALERT_RECEIVED)
            return explain(tls, result, error);
    }
}

sb_status sb_tls_send(sb_tls *tls, const uint8_t *bytes, size_t size, sb_bytes *wire,
                      sb_error *error) {
    assert(tls->ready);
    tls->wire = wire;
    for (size_t done = 0; done < size;) {
        ssize_t sent = gnutls_record_send(tls->session, bytes + done, size - done);
        if (sent < 0)
            return explain(tls, (int)sent, error);
        done += (size_t)sent;
    }
    return SB_OK;
}

void sb_tls_close(sb_tls *tls, sb_bytes *wire) {
    tls->wire = wire;
    gnutls_bye(tls->session, GNUTLS_SHUT_WR);
}
