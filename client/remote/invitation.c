/* Parses, saves and loads invitations. */
#include "client/remote/invitation.h"

#include "client/remote/folders.h"
#include "client/remote/socket.h"
#include "common/base/file.h"
#include "common/wire/certificate.h"

#include <sys/stat.h>
#include <unistd.h>

static const char scheme[] = "sibyl://", no_tls[] = "plaintext", saved_name[] = "invitation";

bool sb_invitation_recognised(const char *text) {
    return strstr(text, scheme);
}

/* Cuts `rest`, which is what follows the scheme, in place. */
static sb_status parse_parts(char *rest, sb_invitation *invitation, sb_error *error) {
    rest[strcspn(rest, " \t\r\n>)\"'`,;")] = '\0';
    const char *token = strsep(&rest, "@"), *address = strsep(&rest, "/");
    const char *trust = strsep(&rest, "./");
    if (!*token || !trust || !sb_address_valid(address))
        return sb_fail(error, SB_INVALID,
                       "the invitation is not whole: it should read "
                       "sibyl://TOKEN@HOST:PORT/FINGERPRINT, on one line");
    if (strcmp(trust, no_tls) != 0) {
        sb_fingerprint fingerprint;
        if (sb_fingerprint_parse(trust, &fingerprint, error) != SB_OK) {
            sb_error_locate(error, "the end of the invitation is damaged");
            return SB_INVALID;
        }
        invitation->fingerprint = sb_strdup(fingerprint.hex);
    }
    invitation->token = sb_strdup(token);
    invitation->address = sb_strdup(address);
    return SB_OK;
}

sb_status sb_invitation_parse(const char *text, sb_invitation *invitation, sb_error *error) {
    *invitation = (sb_invitation){0};
    const char *start = strstr(text, scheme);
    if (!start)
        return sb_fail(error, SB_INVALID, "that is not an invitation, which starts with %s",
                       scheme);
    char *rest = sb_strdup(start + strlen(scheme));
    sb_status status = parse_parts(rest, invitation, error);
    free(rest);
    return status;
}

void sb_invitation_free(sb_invitation *invitation) {
    free(invitation->address);
    free(invitation->token);
    free(invitation->fingerprint);
    *invitation = (sb_invitation){0};
}

char *sb_invitation_base_of(const char *address, const char *fingerprint) {
    return sb_format("%s/%s", address, fingerprint ? fingerprint : no_tls);
}

char *sb_invitation_for(const char *base, const char *token) {
    return sb_format("%s%s@%s", scheme, token, base);
}

static sb_status read_saved(const char *path, sb_invitation *invitation, sb_error *error) {
    sb_text text = {0};
    sb_status status = sb_file_read_text(path, &text, error);
    if (status == SB_OK &&
        (status = sb_invitation_parse(sb_text_string(&text), invitation, error)) != SB_OK)
        sb_error_locate(error, "%s", path);
    sb_vec_free(&text);
    return status;
}

sb_status sb_invitation_load(sb_invitation *invitation, sb_error *error) {
    *invitation = (sb_invitation){0};
    char *path = sb_user_path(SB_CONFIG_FOLDER, saved_name);
    sb_status status = path && !access(path, F_OK) ? read_saved(path, invitation, error) : SB_OK;
    free(path);
    return status;
}

sb_status sb_invitation_save(const sb_invitation *invitation, char **path, sb_error *error) {
    SB_TRY(sb_user_path_prepare(SB_CONFIG_FOLDER, saved_name, path, error));
    char *base = sb_invitation_base_of(invitation->address, invitation->fingerprint);
    char *text = sb_invitation_for(base, invitation->token);
    sb_status status = sb_file_write(*path, text, strlen(text), S_IRUSR | S_IWUSR, error);
    free(text);
    free(base);
    return status;
}
