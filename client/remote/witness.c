/* Fetches a receipt, compares it with what the run saw, and keeps it. */
#include "client/remote/witness.h"

#include "client/remote/rpc.h"
#include "common/base/file.h"
#include "common/contest/receipt.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

char *sb_receipts_path(const char *folder, const char *commitment) {
    return sb_format("%s/%s.jsonl", folder, commitment);
}

/* A run that was asked to stop still takes its receipt, but mends no connection for it. */
static sb_status fetch(const sb_witness *witness, sb_remote *remote, json_t **receipt,
                       sb_error *error) {
    sb_rpc_runner *run =
        remote->link && sb_stop_is_set(remote->deadline.stop) ? sb_rpc_once : sb_rpc_run;
    json_t *arguments =
        json_pack("{ss sI}", "task", witness->task, "number", (json_int_t)witness->attempt);
    return sb_rpc_call(remote, run, "attempt.receipt", arguments, receipt, NULL, error);
}

/* Notes beside the statement how it compares with what the run saw. */
static void annotate(const sb_witness *witness, const sb_trail *stated, const sb_remote *remote,
                     json_t *receipt) {
    sb_error doubt;
    if (stated->requests > witness->trail.requests) {
        sb_error_set(&doubt,
                     "the receipt for `%s` counts requests that this run did not make (%" PRIu64
                     "); if no team-mate made them, tell the organiser",
                     witness->task, stated->requests - witness->trail.requests);
        sb_remote_tell(remote, doubt.message);
    } else if (memcmp(stated, &witness->trail, sizeof *stated) != 0) {
        sb_error_set(&doubt,
                     "the receipt for `%s` is not for the queries and answers that this run saw; "
                     "tell the organiser",
                     witness->task);
        sb_remote_tell(remote, doubt.message);
        json_object_set_new(receipt, "disputed", json_true());
    } else {
        sb_json_set_count(receipt, "seen_from", witness->seen_from);
    }
}

/* One write, so that runs side by side do not mix their lines. */
static sb_status append(const char *path, const json_t *receipt, sb_error *error) {
    SB_TRY(sb_make_parents(path, S_IRWXU, error));
    sb_text line = {0};
    sb_text_add_json(&line, json_incref((json_t *)receipt));
    sb_text_add(&line, "\n");
    int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    errno = file < 0 ? errno : ENOSPC; /* a short write sets none */
    bool written = file >= 0 && write(file, line.items, line.count) == (ssize_t)line.count;
    sb_status status = written ? SB_OK : sb_file_fail(error, "write", path);
    if (file >= 0)
        close(file);
    sb_vec_free(&line);
    return status;
}

static sb_status keep(const sb_witness *witness, const sb_remote *remote, json_t *json,
                      sb_error *error) {
    sb_signed_receipt receipt;
    SB_TRY(sb_receipt_verify(json, &receipt, error));
    if (strcmp(receipt.says.team, remote->team) != 0 ||
        strcmp(receipt.says.task, witness->task) != 0 || receipt.says.attempt != witness->attempt)
        return sb_fail(error, SB_INVALID, "the server sent the receipt of another attempt");
    annotate(witness, &receipt.says.trail, remote, json);
    if (!remote->options.receipts)
        return sb_fail(error, SB_IO, "there is nowhere to keep it: set HOME or XDG_STATE_HOME");
    char *path = sb_receipts_path(remote->options.receipts, receipt.commitment.text);
    sb_status status = append(path, json, error);
    free(path);
    return status;
}

sb_status sb_witness_keep_receipt(const sb_witness *witness, sb_remote *remote, json_t **receipt,
                                  sb_error *error) {
    json_t *json = NULL;
    sb_status status = fetch(witness, remote, &json, error);
    if (status == SB_OK)
        status = keep(witness, remote, json, error);
    if (status == SB_OK && receipt)
        *receipt = json_incref(json);
    if (status != SB_OK)
        sb_error_locate(error, "no receipt was kept for `%s`", witness->task);
    json_decref(json);
    return status;
}
