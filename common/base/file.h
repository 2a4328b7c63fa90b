/* Whole files. Errors name the path and the cause. */
#pragma once

#include "common/base/names.h"
#include "common/base/status.h"
#include "common/base/text.h"

#include <errno.h>
#include <sys/types.h>

/* return sb_file_fail(error, "write", path); after a call that has set errno. */
#define sb_file_fail(error, verb, path)                                                            \
    sb_fail(error, SB_IO, "cannot %s %s: %s", verb, path, strerror(errno))

/* Appends the bytes of a file or pipe to `contents`; SB_LIMIT past SB_MAX_FILE. */
sb_status sb_file_read(const char *path, sb_text *contents, sb_error *error);

/* The same, less a leading UTF-8 byte-order mark. */
sb_status sb_file_read_text(const char *path, sb_text *contents, sb_error *error);

/* Replaces the file in one durable step, so that a failure leaves the old one. `mode` is subject
 * to the umask. A device, pipe or symbolic link is written through instead. */
sb_status sb_file_write(const char *path, const void *bytes, size_t size, mode_t mode,
                        sb_error *error);

/* The same for a text that anyone may read, at FOLDER/NAME. It makes any missing folder. */
sb_status sb_file_write_in(const char *folder, const char *name, const sb_text *text,
                           sb_error *error);

/* Moves a regular file that is not empty to PATH.1, or PATH.2 if that is taken, and so on. Gives
 * the new name, for the caller to free, or NULL if nothing was moved. */
char *sb_file_set_aside(const char *path);

/* Whether two paths name one regular file, or are alike. NULL is no file. */
bool sb_file_is_same(const char *path, const char *other);

/* Refuses a path that could not be written, before long work is spent on what would go there. */
sb_status sb_file_check_writable(const char *path, sb_error *error);

/* Makes the missing folders on the way to a file. */
sb_status sb_make_parents(const char *path, mode_t mode, sb_error *error);

/* The paths of a folder's entries that fit a pattern of fnmatch's extended kind, in order. A folder
 * that cannot be read has none. */
sb_names sb_folder_list(const char *folder, const char *pattern);

/* The folder that a path names before its last slash, or else NULL. The caller frees it. */
char *sb_path_folder(const char *path);

/* The path as seen from `folder`, which is NULL for here. The caller frees it. */
char *sb_path_from(const char *folder, const char *path);
