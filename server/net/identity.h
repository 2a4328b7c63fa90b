/* The certificate that the server shows. */
#pragma once

#include "common/wire/certificate.h"

/* Loads the given PEM files. If they are NULL it loads the data folder's own, making them first if
 * need be, for `host`. On failure there is nothing to free. */
sb_status sb_identity_find(const char *folder, const char *certificate, const char *key,
                           const char *host, sb_tls_identity *identity, sb_error *error);
