/* The certificates that the server shows. Invitations pin one that the data folder keeps, so they
 * outlast an authority's certificate, which is for browsers. */
#pragma once

#include "common/wire/certificate.h"
#include "server/play/server.h"

/* Zeroed is none. */
typedef struct {
    sb_tls_identity own;    /* made by the server */
    sb_tls_identity given;  /* by --certificate */
    sb_tls_identity pinned; /* a given one that 0.2.0 put in invitations */
    const sb_tls_identity *for_learners, *for_browsers;
} sb_identities;

/* Loads them, first making the server's own for `host` if need be. `certificate` and `key` are
 * files, or both NULL. Free the identities whatever the outcome. */
sb_status sb_identities_find(sb_server *server, const char *certificate, const char *key,
                             const char *host, sb_identities *found, sb_error *error);
void sb_identities_free(sb_identities *identities);
