#include "server/net/identity.h"

#include "common/base/file.h"
#include "server/store/store.h"

#include <unistd.h>

/* The certificate comes last, so that one that exists has its key. */
static sb_status make(const char *certificate, const char *key, const char *host, sb_error *error) {
    sb_text public = {0}, private = {0};
    sb_status status = sb_certificate_make(host, &public, &private, error);
    if (status == SB_OK)
        status = sb_file_write(key, private.items, private.count, 0600, error);
    if (status == SB_OK)
        status = sb_file_write(certificate, public.items, public.count, 0644, error);
    sb_vec_free(&public);
    sb_vec_free(&private);
    return status;
}

static sb_status load(const char *certificate, const char *key, sb_tls_identity *identity,
                      sb_error *error) {
    sb_text public = {0}, private = {0};
    sb_status status = sb_file_read_text(certificate, &public, error);
    if (status == SB_OK)
        status = sb_file_read_text(key, &private, error);
    if (status == SB_OK &&
        (status = sb_tls_identity_load(public.items, private.items, identity, error)) != SB_OK)
        sb_error_locate(error, "%s and %s", certificate, key);
    sb_vec_free(&public);
    sb_vec_free(&private);
    return status;
}

sb_status sb_identity_find(const char *folder, const char *certificate, const char *key,
                           const char *host, sb_tls_identity *identity, sb_error *error) {
    SB_TRY(sb_tls_check_settings(error));
    if (certificate)
        return load(certificate, key, identity, error);
    char *own = sb_format("%s/" SB_CERTIFICATE_FILE, folder);
    char *own_key = sb_format("%s/" SB_KEY_FILE, folder);
    sb_status status = access(own, F_OK) == 0 ? SB_OK : make(own, own_key, host, error);
    if (status == SB_OK)
        status = load(own, own_key, identity, error);
    free(own);
    free(own_key);
    return status;
}
