/* Locking a data folder, opening its files, and checking its records. */
#include "server/store/store.h"

#include "common/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Not the folder itself, which is private, even if its name ends in a slash. */
static void make_parents(const char *folder) {
    char *copy = sb_strdup(folder), *parent = sb_format("%s/", dirname(copy));
    sb_make_parents(parent, 0777, &(sb_error){0}); /* a failure shows when the folder is made */
    free(parent);
    free(copy);
}

sb_status sb_folder_lock(const char *folder, int *file, sb_error *error) {
    make_parents(folder);
    if ((mkdir(folder, 0700) != 0 && errno != EEXIST) ||
        (*file = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0)
        return sb_fail(error, SB_IO, "cannot use %s as the data folder: %s", folder,
                       strerror(errno));
    if (flock(*file, LOCK_EX | LOCK_NB) == 0)
        return SB_OK;
    if (errno == EWOULDBLOCK)
        sb_error_set(error, "another sibyld is already using the data folder %s", folder);
    else
        sb_error_set(error, "cannot lock %s: %s", folder, strerror(errno));
    close(*file);
    return SB_CONFLICT;
}

sb_status sb_store_verify(const sb_store *store, uint64_t *position, uint64_t until, uint64_t end,
                          sb_error *error) {
    sb_reader reader;
    SB_TRY(sb_reader_open(&reader, store->journal.file, 0, end, error));
    sb_status status = SB_OK;
    for (reader.position = SB_MAX(*position, reader.floor);
         status == SB_OK && reader.position < until;)
        status = sb_reader_next(&reader, NULL, error);
    *position = reader.position;
    sb_reader_free(&reader);
    return status;
}

sb_pathname sb_store_path(const sb_store *store, const char *name) {
    sb_pathname path;
    snprintf(path.text, sizeof path.text, "%s/%s", store->path, name);
    return path;
}

static sb_status open_files(sb_store *store, sb_error *error) {
    SB_TRY(sb_journal_open(&store->journal, sb_store_path(store, SB_JOURNAL_FILE).text, error));
    SB_TRY(sb_database_open(sb_store_path(store, SB_DATABASE_FILE).text, &store->database, error));
    if (fsync(store->folder) != 0)
        return sb_fail(error, SB_IO, "cannot sync %s: %s", store->path, strerror(errno));
    return SB_OK;
}

sb_status sb_store_open(sb_store *store, const char *folder, sb_error *error) {
    *store = (sb_store){folder};
    SB_TRY(sb_folder_lock(folder, &store->folder, error));
    sb_status status = open_files(store, error);
    if (status != SB_OK)
        sb_store_close(store);
    return status;
}

void sb_store_close(sb_store *store) {
    sqlite3_close(store->database);
    sb_journal_close(&store->journal);
    close(store->folder);
}
