/* Reads whole files within a limit, and replaces them through a draft and a rename. */
#include "common/base/file.h"

#include "common/base/limits.h"
#include "common/base/random.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_STEP = 1 << 16 /* what a pipe holds */
};

static sb_status read_all(FILE *file, const char *path, sb_text *contents, sb_error *error) {
    struct stat info;
    bool too_large = fstat(fileno(file), &info) == 0 && info.st_size > (off_t)SB_MAX_FILE;
    while (!too_large && !feof(file) && !ferror(file)) {
        sb_vec_reserve(contents, contents->count + READ_STEP);
        contents->count += fread(contents->items + contents->count, 1, READ_STEP, file);
        too_large = contents->count > SB_MAX_FILE;
    }
    if (ferror(file))
        return sb_file_fail(error, "read", path);
    if (too_large)
        return sb_fail(error, SB_LIMIT, "%s is over the limit of %u MiB for a file", path,
                       SB_MAX_FILE >> 20);
    sb_text_string(contents);
    return SB_OK;
}

sb_status sb_file_read(const char *path, sb_text *contents, sb_error *error) {
    FILE *file = fopen(path, "rbe");
    if (!file) {
        sb_status status = errno == ENOENT ? SB_NOT_FOUND : SB_IO;
        return sb_fail(error, status, "cannot read %s: %s", path, strerror(errno));
    }
    sb_status status = read_all(file, path, contents, error);
    fclose(file);
    return status;
}

sb_status sb_file_read_text(const char *path, sb_text *contents, sb_error *error) {
    static const char mark[] = "\xEF\xBB\xBF";
    const size_t mark_size = sizeof mark - 1;
    size_t start = contents->count;
    SB_TRY(sb_file_read(path, contents, error));
    char *text = contents->items + start;
    if (!strncmp(text, mark, mark_size)) {
        contents->count -= mark_size;
        memmove(text, text + mark_size, contents->count - start + 1);
    }
    return SB_OK;
}

/* On failure, errno says why. */
static bool write_all(const char *path, int flags, mode_t mode, const char *bytes, size_t size) {
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | flags, mode);
    if (file < 0)
        return false;
    while (size) {
        ssize_t written = write(file, bytes, size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0)
            break;
        bytes += written;
        size -= (size_t)written;
    }
    bool whole = !size && (fsync(file) == 0 || errno == EINVAL); /* pipes cannot sync */
    return close(file) == 0 && whole;
}

/* Makes a new name last. Some file systems cannot, and the file is whole all the same. */
static void sync_folder_of(char *path) {
    int folder = open(dirname(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return;
    fsync(folder);
    close(folder);
}

static bool replace(const char *path, mode_t mode, const void *bytes, size_t size) {
    char *draft = sb_format("%s.%" PRIx64 ".tmp", path, sb_random_fresh());
    bool done = write_all(draft, O_EXCL, mode, bytes, size) && rename(draft, path) == 0;
    int cause = errno;
    if (done)
        sync_folder_of(draft);
    else
        unlink(draft);
    free(draft);
    errno = cause;
    return done;
}

sb_status sb_file_write(const char *path, const void *bytes, size_t size, mode_t mode,
                        sb_error *error) {
    struct stat info;
    bool special = lstat(path, &info) == 0 && !S_ISREG(info.st_mode);
    if (special ? write_all(path, O_TRUNC, mode, bytes, size) : replace(path, mode, bytes, size))
        return SB_OK;
    return sb_file_fail(error, "write", path);
}

sb_status sb_file_write_in(const char *folder, const char *name, const sb_text *text,
                           sb_error *error) {
    char *path = sb_format("%s/%s", folder, name);
    sb_status status = sb_make_parents(path, 0777, error);
    if (status == SB_OK)
        status = sb_file_write(path, text->items, text->count, 0666, error);
    free(path);
    return status;
}

char *sb_file_set_aside(const char *path) {
    struct stat info;
    if (lstat(path, &info) != 0 || !S_ISREG(info.st_mode) || !info.st_size)
        return NULL;
    char *kept = NULL;
    for (unsigned number = 1; !kept || lstat(kept, &info) == 0; number++) {
        free(kept);
        kept = sb_format("%s.%u", path, number);
    }
    if (rename(path, kept) == 0)
        return kept;
    free(kept);
    return NULL;
}

sb_status sb_file_check_writable(const char *path, sb_error *error) {
    struct stat info;
    bool exists = stat(path, &info) == 0;
    char *copy = sb_strdup(path);
    int cause = access(exists ? path : dirname(copy), W_OK) == 0 ? 0 : errno;
    free(copy);
    if (exists && S_ISDIR(info.st_mode))
        cause = EISDIR;
    return cause ? sb_fail(error, SB_IO, "cannot write %s: %s", path, strerror(cause)) : SB_OK;
}

sb_status sb_make_parents(const char *path, mode_t mode, sb_error *error) {
    sb_status status = SB_OK;
    for (const char *slash = path; status == SB_OK && *slash && (slash = strchr(slash + 1, '/'));) {
        char *folder = sb_format("%.*s", (int)(slash - path), path);
        if (mkdir(folder, mode) != 0 && errno != EEXIST)
            status = sb_file_fail(error, "make the folder", folder);
        free(folder);
    }
    return status;
}

bool sb_file_is_same(const char *path, const char *other) {
    struct stat a, b;
    if (!path || !other)
        return false;
    if (stat(path, &a) != 0 || stat(other, &b) != 0)
        return !strcmp(path, other);
    return S_ISREG(a.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

sb_names sb_folder_list(const char *folder, const char *pattern) {
    sb_names paths = {0};
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        char *path = sb_format("%s/%s", folder, entries[i]->d_name);
        if (!fnmatch(pattern, entries[i]->d_name, FNM_PERIOD | FNM_EXTMATCH))
            sb_names_add(&paths, path);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return paths;
}

char *sb_path_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? sb_format("%.*s", (int)(slash - path), path) : NULL;
}

char *sb_path_from(const char *folder, const char *path) {
    return folder && *path != '/' ? sb_format("%s/%s", folder, path) : sb_strdup(path);
}
