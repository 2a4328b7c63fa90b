/* A server's certificate, and the fingerprint by which clients know it. */
#pragma once

#include "common/base/status.h"
#include "common/base/text.h"

/* For GnuTLS, on both ports. AES-128 comes first as the quickest where processors have AES.
 * Finite-field groups are out, or a client could pick one that takes the loop far longer. */
#define SB_TLS_PRIORITIES                                                                          \
    "NORMAL:-VERS-ALL:+VERS-TLS1.3:+VERS-TLS1.2:-CIPHER-ALL:"                                      \
    "+AES-128-GCM:+AES-256-GCM:+CHACHA20-POLY1305:-RSA:-DHE-RSA:-GROUP-DH-ALL"

/* Whether the machine's own settings leave any of those. They must, for all that uses them. */
sb_status sb_tls_check_settings(sb_error *error);

/* SHA-256 of a certificate in DER form, as lower-case hex. */
typedef struct {
    char hex[65];
} sb_fingerprint;

sb_fingerprint sb_fingerprint_of(const void *certificate, size_t size);

/* Reads hex in either case, with or without colons or a leading "sha256:". */
sb_status sb_fingerprint_parse(const char *text, sb_fingerprint *fingerprint, sb_error *error);

/* Appends a fresh private key, and a self-signed certificate for it that is valid at any date, in
 * PEM. It names localhost, the loopback addresses and `host`, which may be NULL. */
sb_status sb_certificate_make(const char *host, sb_text *certificate, sb_text *key,
                              sb_error *error);

/* A server's certificate chain and key, shared by its connections. */
typedef struct sb_tls_identity {
    char *certificate, *key; /* PEM */
    sb_fingerprint fingerprint;
    struct gnutls_certificate_credentials_st *credentials;
    struct gnutls_priority_st *priorities; /* too large to give each connection its own */
    const struct sb_tls_identity *other;   /* a list of those shown to clients that ask for them */
} sb_tls_identity;

/* Copies the PEM. Refuses a key that is not the certificate's; then there is nothing to free. */
sb_status sb_tls_identity_load(const char *certificate, const char *key, sb_tls_identity *identity,
                               sb_error *error);
void sb_tls_identity_free(sb_tls_identity *identity);
