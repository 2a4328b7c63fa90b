#include "client/cli/contest/download.h"

#include "client/cli/contest/ruling.h"

#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

static sb_status append(const json_t *piece, FILE *file, sb_error *error) {
    const char *data = sb_member_text(piece, "data");
    size_t length = strlen(data), size = 0;
    uint8_t *bytes = sb_alloc(length, 1);
    bool decoded = sodium_base642bin(bytes, length, data, length, NULL, &size, NULL,
                                     sodium_base64_VARIANT_ORIGINAL) == 0;
    bool written = decoded && fwrite(bytes, 1, size, file) == size;
    int cause = errno;
    free(bytes);
    if (!decoded || !size)
        return sb_fail(error, SB_IO, "the server sent a broken piece of the file");
    return written ? SB_OK : sb_fail(error, SB_IO, "cannot write: %s", strerror(cause));
}

static sb_status fetch(sb_remote *remote, const json_t *reply, FILE *file, sb_error *error) {
    json_int_t size = json_integer_value(json_object_get(reply, "size"));
    for (json_int_t offset; (offset = ftello(file)) < size;) {
        json_t *piece;
        SB_TRY(sb_remote_call(
            remote, "export.read",
            json_pack("{ss sI}", "file", sb_member_text(reply, "file"), "offset", offset), &piece,
            error));
        sb_status status = append(piece, file, error);
        json_decref(piece);
        SB_TRY(status);
    }
    if (fflush(file) != 0 || fsync(fileno(file)) != 0)
        return sb_fail(error, SB_IO, "cannot write: %s", strerror(errno));
    return SB_OK;
}

static sb_status transfer(sb_remote *remote, const char *call, FILE *file, json_t **reply,
                          sb_error *error) {
    SB_TRY(sb_remote_call(remote, call, NULL, reply, error));
    sb_status status = fetch(remote, *reply, file, error);
    json_t *removed;
    sb_error unused;
    if (sb_remote_call(remote, "export.remove",
                       json_pack("{ss}", "file", sb_member_text(*reply, "file")), &removed,
                       &unused) == SB_OK)
        json_decref(removed);
    if (status != SB_OK)
        json_decref(*reply);
    return status;
}

/* Under another name until it is whole, so that an interrupted backup cannot pass for one. */
static sb_status save(sb_remote *remote, const char *call, const char *path, mode_t mode,
                      json_t **reply, sb_error *error) {
    char *draft = sb_format("%s.%d.part", path, (int)getpid());
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    sb_status status = file ? transfer(remote, call, file, reply, error)
                            : sb_fail(error, SB_IO, "cannot write %s: %s", path, strerror(errno));
    if (status == SB_OK && rename(draft, path) != 0) {
        status = sb_fail(error, SB_IO, "cannot write %s: %s", path, strerror(errno));
        json_decref(*reply);
    }
    if (file) {
        fclose(file);
        unlink(draft);
    }
    free(draft);
    return status;
}

sb_status sb_download(const sb_args *args, const char *call, const char *path, mode_t mode,
                      json_t **reply, sb_error *error) {
    if (access(path, F_OK) == 0)
        return sb_fail(error, SB_CONFLICT, "%s is already there; choose another name", path);
    sb_remote *remote;
    SB_TRY(sb_args_connect(args, NULL, &remote, error));
    sb_status status = save(remote, call, path, mode, reply, error);
    sb_remote_free(remote);
    return status;
}
