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

static sb_status find_own(const char *folder, const char *host, sb_tls_identity *own,
                          sb_error *error) {
    char *certificate = sb_format("%s/" SB_CERTIFICATE_FILE, folder);
    char *key = sb_format("%s/" SB_KEY_FILE, folder);
    sb_status status = access(certificate, F_OK) == 0 ? SB_OK : make(certificate, key, host, error);
    if (status == SB_OK)
        status = load(certificate, key, own, error);
    free(certificate);
    free(key);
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
    json_t *note = json_object();
    sb_status status = sb_ledger_note(ledger, kind, key, note, error);
    json_decref(note);
    return status;
}

static sb_status find_pinned(const char *folder, sb_ledger *ledger, sb_identities *found,
                             sb_error *error) {
    char *path = sb_format("%s/" SB_PINNED_FILE, folder);
    sb_status status = upgrade(ledger, &found->given, path, error);
    if (status == SB_OK && access(path, F_OK) == 0)
        status = load(path, path, &found->pinned, error);
    free(path);
    return status;
}

sb_status sb_identities_find(const sb_daemon_options *options, sb_ledger *ledger, const char *host,
                             sb_identities *found, sb_error *error) {
    SB_TRY(sb_tls_check_settings(error));
    if (options->certificate)
        SB_TRY(load(options->certificate, options->key, &found->given, error));
    SB_TRY(find_own(options->folder, host, &found->own, error));
    SB_TRY(find_pinned(options->folder, ledger, found, error));
    found->pinned.other = &found->own;
    found->own.other = options->certificate ? &found->given : NULL;
    found->for_learners = found->pinned.certificate ? &found->pinned : &found->own;
    found->for_browsers = options->certificate ? &found->given : &found->own;
    return SB_OK;
}

void sb_identities_free(sb_identities *identities) {
    sb_tls_identity_free(&identities->own);
    sb_tls_identity_free(&identities->given);
    sb_tls_identity_free(&identities->pinned);
}
