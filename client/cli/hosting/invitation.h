/* Invitations: sibyl://TOKEN@HOST:PORT/FINGERPRINT, or /plaintext for a server without TLS. */
#pragma once

#include "client/cli/command.h"
#include "client/remote/remote.h"

/* Zeroed is none. */
typedef struct {
    char *address, *token;
    char *fingerprint; /* NULL for plain TCP */
} sb_invitation;

bool sb_invitation_recognised(const char *text);

/* Passes over the spaces, quotes and brackets that mail puts round one. Errors never repeat the
 * token. On failure there is nothing to free. */
sb_status sb_invitation_parse(const char *text, sb_invitation *invitation, sb_error *error);
void sb_invitation_free(sb_invitation *invitation);

/* The one that `sibyl join` saved, in the user's configuration folder; zeroed if there is none. */
sb_status sb_invitation_load(sb_invitation *invitation, sb_error *error);
/* The caller frees `*path`, where it went. */
sb_status sb_invitation_save(const sb_invitation *invitation, char **path, sb_error *error);

/* --address. */
extern const sb_option sb_invitation_options[];

/* What all of this server's invitations share. The caller frees it, and each invitation. */
sb_status sb_invitation_base(const sb_args *args, const sb_remote *remote, char **base,
                             sb_error *error);
char *sb_invitation_for(const char *base, const char *token);
