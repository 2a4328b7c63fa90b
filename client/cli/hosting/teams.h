/* The address that invitations name. */
#pragma once

#include "client/arguments/connect.h"
#include "client/remote/invitation.h"

/* --address. */
extern const sb_option sb_invitation_options[];

/* What all of this server's invitations share. The caller frees it. */
sb_status sb_invitation_base(const sb_args *args, const sb_remote *remote, char **base,
                             sb_error *error);
