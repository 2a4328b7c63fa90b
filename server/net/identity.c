/* Making, keeping and loading the server's certificates. */
#include "server/net/identity.h"

#include "common/base/file.h"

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

static sb_status keep(const sb_tls_identity *given, const char *path, sb_error *error) {
    char *both = sb_format("%s\n%s", given->certificate, given->key);
    sb_status status = sb_file_write(path, both, strlen(both), 0600, error);
    free(both);
    return status;
}

/* Under 0.2.0, invitations pinned the given certificate. Only its key can answer for them, so the
 * first start copies both before a renewal replaces them. A note marks that start. */
static sb_status upgrade(sb_ledger *ledger, const sb_tls_identity *given, const char *path,
                         sb_error *error) {
    static const char kind[] = "certificate", key[] = "settled";
    if (sb_ledger_find_note(ledger, kind, key))
        return SB_OK;
    bool has_invited = ledger->teams.count > 1;
    if (given->certificate && has_invited && access(path, F_OK) != 0)
        SB_TRY(keep(given, path, error));
    return sb_ledger_note(ledger, kind, key, json_object(), error);
}

sb_status sb_identities_find(sb_server *server, const char *certificate, const char *key,
                             const char *host, sb_identities *found, sb_error *error) {
    SB_TRY(sb_tls_check_settings(error));
    if (certificate)
        SB_TRY(load(certificate, key, &found->given, error));
    sb_pathname own = sb_store_path(server->store, SB_CERTIFICATE_FILE);
    sb_pathname own_key = sb_store_path(server->store, SB_KEY_FILE);
    if (access(own.text, F_OK) != 0)
        SB_TRY(make(own.text, own_key.text, host, error));
    SB_TRY(load(own.text, own_key.text, &found->own, error));
    sb_pathname pinned = sb_store_path(server->store, SB_PINNED_FILE);
    SB_TRY(upgrade(&server->ledger, &found->given, pinned.text, error));
    if (access(pinned.text, F_OK) == 0)
        SB_TRY(load(pinned.text, pinned.text, &found->pinned, error));
    found->pinned.other = &found->own;
    found->own.other = certificate ? &found->given : NULL;
    found->for_learners = found->pinned.certificate ? &found->pinned : &found->own;
    found->for_browsers = certificate ? &found->given : &found->own;
    return SB_OK;
}

void sb_identities_free(sb_identities *identities) {
    sb_tls_identity_free(&identities->own);
    sb_tls_identity_free(&identities->given);
    sb_tls_identity_free(&identities->pinned);
}
