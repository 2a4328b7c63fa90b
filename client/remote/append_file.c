/* Locks, maps and adds to a file. */
#include "client/remote/append_file.h"

#include "common/base/file.h"

#include <errno.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

sb_status sb_append_file_add(sb_append_file *file, const void *bytes, size_t size) {
    return !file->stream || !size || fwrite(bytes, 1, size, file->stream) == size
               ? SB_OK
               : sb_file_fail(file->error, "write", file->path);
}

sb_status sb_append_file_cut(sb_append_file *file, size_t size) {
    return !file->stream || ftruncate(fileno(file->stream), (off_t)size) == 0
               ? SB_OK
               : sb_file_fail(file->error, "write", file->path);
}

size_t sb_append_file_size(const sb_append_file *file) {
    struct stat info;
    return file->stream && fstat(fileno(file->stream), &info) == 0 ? (size_t)info.st_size : 0;
}

/* It is mapped, since a long run's is past the limit on a file that is read whole. */
static sb_status load(sb_append_file *file, sb_append_reader *read, void *context) {
    size_t size = sb_append_file_size(file), whole;
    if (!size)
        return SB_OK;
    uint8_t *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(file->stream), 0);
    if (bytes == MAP_FAILED)
        return sb_file_fail(file->error, "read", file->path);
    sb_status status = read(context, bytes, size, &whole);
    munmap(bytes, size);
    if (status != SB_OK)
        sb_error_locate(file->error, "%s", file->path);
    return status == SB_OK ? sb_append_file_cut(file, whole) : status;
}

sb_status sb_append_file_open(sb_append_file *file, const char *path, sb_append_reader *read,
                              void *context, sb_error *error) {
    *file = (sb_append_file){.error = error};
    if (!path)
        return SB_OK;
    file->path = sb_strdup(path);
    struct stat info;
    if (stat(path, &info) == 0 && !S_ISREG(info.st_mode))
        return sb_fail(error, SB_IO, "cannot write %s: it is not a regular file", path);
    file->stream = fopen(path, "a+be");
    if (!file->stream)
        return sb_file_fail(file->error, "write", file->path);
    setvbuf(file->stream, NULL, _IONBF, 0);
    if (flock(fileno(file->stream), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return load(file, read, context);
    fclose(file->stream);
    file->stream = NULL;
    return sb_fail(error, SB_CONFLICT, "another process is using %s", path);
}

void sb_append_file_close(sb_append_file *file, bool spent) {
    if (file->stream && (spent || !sb_append_file_size(file)))
        unlink(file->path);
    if (file->stream)
        fclose(file->stream);
    free(file->path);
    *file = (sb_append_file){0};
}
