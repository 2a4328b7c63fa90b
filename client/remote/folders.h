/* Where the client keeps its own files, by the XDG base directory rules. */
#pragma once

#include "common/base/status.h"

#define SB_RECEIPTS_FOLDER "receipts" /* within the state folder */

typedef enum {
    SB_CONFIG_FOLDER,
    SB_STATE_FOLDER,
} sb_folder;

/* The caller frees it. NULL if the user has no home. */
char *sb_user_path(sb_folder folder, const char *name);

/* The same, making the folders on the way, for this user alone. */
sb_status sb_user_path_prepare(sb_folder folder, const char *name, char **path, sb_error *error);
