/* Downloads a server's file in pieces. */
#include "client/cli/contest/download.h"

#include "client/arguments/connect.h"
#include "common/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static sb_status fetch_piece(sb_remote *remote, const char *name, FILE *file, sb_error *error) {
    json_t *result;
    json_t *arguments =
        json_pack("{ss sI sb}", "file", name, "offset", (json_int_t)ftello(file), "raw", true);
    sb_bytes piece = {0};
    sb_status status = sb_remote_fetch(remote, "export.read", arguments, &result, &piece, error);
    if (status == SB_INVALID)
        sb_error_locate(error, "if the server is older than this program, upgrade it");
    SB_TRY(status);
    json_decref(result);
    if (!piece.count)
        status = sb_fail(error, SB_IO, "the server's file ends early");
    else if (fwrite(piece.items, 1, piece.count, file) != piece.count)
        status = sb_fail(error, SB_IO, "cannot write: %s", strerror(errno));
    sb_vec_free(&piece);
    return status;
}

static sb_status fetch(sb_remote *remote, const json_t *reply, FILE *file, sb_error *error) {
    while (ftello(file) < sb_json_integer(reply, "size"))
        SB_TRY(fetch_piece(remote, sb_json_text_or_empty(reply, "file"), file, error));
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
                       json_pack("{ss}", "file", sb_json_text_or_empty(*reply, "file")), &removed,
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
    sb_status status =
        file ? transfer(remote, call, file, reply, error) : sb_file_fail(error, "write", path);
    if (status == SB_OK && rename(draft, path) != 0) {
        status = sb_file_fail(error, "write", path);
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
