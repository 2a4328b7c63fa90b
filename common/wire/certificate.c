/* Makes, loads and fingerprints certificates with GnuTLS. */
#include "common/wire/certificate.h"

#include "common/base/random.h"

#include <arpa/inet.h>
#include <gnutls/x509.h>
#include <sodium.h>
#include <strings.h>

enum {
    SERIAL_BYTES = 16,     /* unique by chance, and within the 20 that X.509 allows */
    VALID_FROM = 946684800 /* 2000, and not today: the clock may be wrong as it is made */
};

sb_status sb_tls_check_settings(sb_error *error) {
    gnutls_priority_t priorities;
    int result = gnutls_priority_init(&priorities, SB_TLS_PRIORITIES, NULL);
    if (result < 0)
        return sb_fail(error, SB_INVALID,
                       "this machine's settings for GnuTLS allow neither TLS 1.2 nor 1.3 with "
                       "AES-GCM or ChaCha20: %s",
                       gnutls_strerror(result));
    gnutls_priority_deinit(priorities);
    return SB_OK;
}

static sb_fingerprint spell(const uint8_t digest[crypto_hash_sha256_BYTES]) {
    sb_fingerprint fingerprint;
    sodium_bin2hex(fingerprint.hex, sizeof fingerprint.hex, digest, crypto_hash_sha256_BYTES);
    return fingerprint;
}

sb_fingerprint sb_fingerprint_of(const void *certificate, size_t size) {
    uint8_t digest[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(digest, certificate, size);
    return spell(digest);
}

sb_status sb_fingerprint_parse(const char *text, sb_fingerprint *fingerprint, sb_error *error) {
    const char *hex = strncasecmp(text, "sha256:", 7) ? text : text + 7;
    uint8_t digest[crypto_hash_sha256_BYTES];
    size_t size = 0;
    if (sodium_hex2bin(digest, sizeof digest, hex, strlen(hex), ":", &size, NULL) != 0 ||
        size != sizeof digest)
        return sb_fail(error, SB_INVALID, "a fingerprint is 64 hex digits, which `%s` is not",
                       text);
    *fingerprint = spell(digest);
    return SB_OK;
}

/* Passes on one of GnuTLS's errors. */
#define TRY_GNUTLS(call)                                                                           \
    do {                                                                                           \
        int tried = (call);                                                                        \
        if (tried < 0)                                                                             \
            return tried;                                                                          \
    } while (0)

static int add_host(gnutls_x509_crt_t certificate, const char *host) {
    uint8_t address[sizeof(struct in6_addr)];
    unsigned size = inet_pton(AF_INET, host, address) == 1    ? sizeof(struct in_addr)
                    : inet_pton(AF_INET6, host, address) == 1 ? sizeof(struct in6_addr)
                                                              : 0;
    if (size)
        return gnutls_x509_crt_set_subject_alt_name(certificate, GNUTLS_SAN_IPADDRESS, address,
                                                    size, GNUTLS_FSAN_APPEND);
    return gnutls_x509_crt_set_subject_alt_name(certificate, GNUTLS_SAN_DNSNAME, host,
                                                (unsigned)strlen(host), GNUTLS_FSAN_APPEND);
}

static int fill_in(gnutls_x509_crt_t certificate, gnutls_x509_privkey_t key, const char *host) {
    sb_key serial = sb_key_fresh();
    serial.bytes[0] = 1; /* positive, with no leading zero */
    TRY_GNUTLS(gnutls_x509_privkey_generate(key, GNUTLS_PK_ECDSA,
                                            GNUTLS_CURVE_TO_BITS(GNUTLS_ECC_CURVE_SECP256R1), 0));
    TRY_GNUTLS(gnutls_x509_crt_set_key(certificate, key));
    TRY_GNUTLS(gnutls_x509_crt_set_version(certificate, 3));
    TRY_GNUTLS(gnutls_x509_crt_set_serial(certificate, serial.bytes, SERIAL_BYTES));
    TRY_GNUTLS(gnutls_x509_crt_set_dn(certificate, "CN=sibyld", NULL));
    TRY_GNUTLS(gnutls_x509_crt_set_activation_time(certificate, VALID_FROM));
    TRY_GNUTLS(gnutls_x509_crt_set_expiration_time(certificate, (time_t)-1));
    TRY_GNUTLS(gnutls_x509_crt_set_basic_constraints(certificate, false, -1));
    TRY_GNUTLS(gnutls_x509_crt_set_key_purpose_oid(certificate, GNUTLS_KP_TLS_WWW_SERVER, false));
    const char *const hosts[] = {"localhost", "127.0.0.1", "::1", host, NULL};
    for (const char *const *name = hosts; *name; name++)
        TRY_GNUTLS(add_host(certificate, *name));
    return gnutls_x509_crt_sign2(certificate, certificate, key, GNUTLS_DIG_SHA256, 0);
}

static void move_into(sb_text *text, gnutls_datum_t *pem) {
    sb_text_add_bytes(text, pem->data, pem->size);
    gnutls_free(pem->data);
}

static int make(gnutls_x509_crt_t *certificate, gnutls_x509_privkey_t *key, const char *host,
                sb_text *certificate_pem, sb_text *key_pem) {
    gnutls_datum_t pem;
    TRY_GNUTLS(gnutls_x509_crt_init(certificate));
    TRY_GNUTLS(gnutls_x509_privkey_init(key));
    TRY_GNUTLS(fill_in(*certificate, *key, host));
    TRY_GNUTLS(gnutls_x509_crt_export2(*certificate, GNUTLS_X509_FMT_PEM, &pem));
    move_into(certificate_pem, &pem);
    TRY_GNUTLS(gnutls_x509_privkey_export2_pkcs8(*key, GNUTLS_X509_FMT_PEM, NULL, GNUTLS_PKCS_PLAIN,
                                                 &pem));
    move_into(key_pem, &pem);
    return GNUTLS_E_SUCCESS;
}

sb_status sb_certificate_make(const char *host, sb_text *certificate, sb_text *key,
                              sb_error *error) {
    gnutls_x509_crt_t made_certificate = NULL;
    gnutls_x509_privkey_t made_key = NULL;
    int result = make(&made_certificate, &made_key, host, certificate, key);
    gnutls_x509_crt_deinit(made_certificate);
    gnutls_x509_privkey_deinit(made_key);
    if (result < 0)
        return sb_fail(error, SB_IO, "cannot make a certificate: %s", gnutls_strerror(result));
    return SB_OK;
}

static gnutls_datum_t datum_of(char *text) {
    return (gnutls_datum_t){(unsigned char *)text, (unsigned)strlen(text)};
}

static int load(sb_tls_identity *identity) {
    gnutls_datum_t chain = datum_of(identity->certificate), key = datum_of(identity->key), first;
    TRY_GNUTLS(gnutls_priority_init(&identity->priorities, SB_TLS_PRIORITIES, NULL));
    TRY_GNUTLS(gnutls_certificate_allocate_credentials(&identity->credentials));
    TRY_GNUTLS(gnutls_certificate_set_x509_key_mem(identity->credentials, &chain, &key,
                                                   GNUTLS_X509_FMT_PEM));
    TRY_GNUTLS(gnutls_certificate_get_crt_raw(identity->credentials, 0, 0, &first));
    identity->fingerprint = sb_fingerprint_of(first.data, first.size);
    return GNUTLS_E_SUCCESS;
}

sb_status sb_tls_identity_load(const char *certificate, const char *key, sb_tls_identity *identity,
                               sb_error *error) {
    *identity = (sb_tls_identity){sb_strdup(certificate), sb_strdup(key)};
    int result = load(identity);
    if (result >= 0)
        return SB_OK;
    sb_tls_identity_free(identity);
    return sb_fail(error, SB_INVALID, "not a PEM certificate with its unencrypted key: %s",
                   gnutls_strerror(result));
}

void sb_tls_identity_free(sb_tls_identity *identity) {
    if (identity->credentials)
        gnutls_certificate_free_credentials(identity->credentials);
    gnutls_priority_deinit(identity->priorities);
    free(identity->certificate);
    free(identity->key);
    *identity = (sb_tls_identity){0};
}
