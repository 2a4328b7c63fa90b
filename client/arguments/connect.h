/* Finding the server and the token from the arguments, and connecting. */
#pragma once

#include "client/arguments/args.h"
#include "client/remote/remote.h"

/* --server, --token-file, --fingerprint, --plaintext and --patience. */
extern const sb_option sb_server_options[];

/* Connects as the options say, or else the environment, or else the invitation that `sibyl join`
 * saved. `stop` may be NULL. */
sb_status sb_args_connect(const sb_args *args, sb_stop *stop, sb_remote **remote, sb_error *error);

/* Connects, makes one call as sb_remote_call does, and hangs up. */
sb_status sb_args_call(const sb_args *args, const char *name, json_t *arguments, json_t **result,
                       sb_error *error);

/* A call's arguments: the command's words under the NULL-terminated `keys`; --reason, --phase,
 * --task, --lab and --student where they were given; and the members of `more`, which it releases.
 * `keys` and `more` may be NULL. */
sb_status sb_args_pack(const sb_args *args, const char *const *keys, json_t *more,
                       json_t **arguments, sb_error *error);
