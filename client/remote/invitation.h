/* Invitations: sibyl://TOKEN@HOST:PORT/FINGERPRINT, or /plaintext for a server without TLS. */
#pragma once

#include "common/base/status.h"

#include <stdbool.h>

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

/* What all of a server's invitations share, and one of them. The caller frees both. */
char *sb_invitation_base_of(const char *address, const char *fingerprint);
char *sb_invitation_for(const char *base, const char *token);
