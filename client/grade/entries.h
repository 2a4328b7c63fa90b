/* The entries of a folder or an archive, through libarchive. Nothing here writes a file. */
#pragma once

#include "common/base/status.h"
#include "common/base/text.h"

typedef enum {
    SB_ENTRY_FILE,
    SB_ENTRY_FOLDER,
    SB_ENTRY_LITTER, /* left by a tool, such as __MACOSX and .git */
    SB_ENTRY_UNSAFE, /* a link, a device, or a path with `..` */
    SB_ENTRY_CLOSED, /* a folder on disk that we may not read */
} sb_entry_type;

typedef struct {
    sb_entry_type type;
    const char *path; /* relative, with single slashes; a folder's ends in one */
    bool executable;
    uint64_t size; /* as the archive claims */
    struct archive *archive;
} sb_entry;

/* Any status but SB_OK ends the walk. */
typedef sb_status sb_entry_visitor(void *context, const sb_entry *entry, sb_error *error);

sb_status sb_entries_of_path(const char *path, sb_entry_visitor *visit, void *context,
                             sb_error *error);
sb_status sb_entries_of_bytes(const sb_text *bytes, sb_entry_visitor *visit, void *context,
                              sb_error *error);

/* Appends the entry's bytes, but stops soon after `most` of them. */
sb_status sb_entry_read(const sb_entry *entry, uint64_t most, sb_text *bytes, sb_error *error);

/* Lends the end of the name if that marks an archive, or gives NULL. */
const char *sb_archive_extension(const char *name);
