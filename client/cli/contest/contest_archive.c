/* `sibyl contest archive`: writes a closed contest's record, to publish. */
#include "client/arguments/connect.h"
#include "client/cli/contest/download.h"
#include "client/cli/output.h"
#include "client/contest/archive.h"
#include "common/base/file.h"

#include <sys/stat.h>
#include <unistd.h>

static sb_status check_closed(const sb_args *args, sb_error *error) {
    json_t *contest;
    SB_TRY(sb_args_call(args, "contest", NULL, &contest, error));
    bool closed = *sb_json_text_or_empty(contest, "closed");
    json_decref(contest);
    if (!closed)
        return sb_fail(error, SB_CONFLICT,
                       "an archive reveals the secret, so `sibyl contest close` comes first; "
                       "`sibyl backup` makes a private copy at any time");
    return SB_OK;
}

static sb_status fill(const sb_args *args, const char *folder, sb_hex *seal, sb_error *error) {
    json_t *reply;
    char *record = sb_archive_record_path(folder);
    sb_status status = sb_download(args, "contest.export", record, 0666, &reply, error);
    free(record);
    SB_TRY(status);
    status = sb_archive_finish(folder, json_object_get(reply, "results"), seal, error);
    json_decref(reply);
    return status;
}

static sb_status run(const sb_args *args, sb_error *error) {
    const char *folder = args->words[0];
    sb_hex seal;
    SB_TRY(check_closed(args, error));
    if (mkdir(folder, 0777) != 0)
        return sb_file_fail(error, "make the folder", folder);
    sb_status status = fill(args, folder, &seal, error);
    if (status != SB_OK) {
        rmdir(folder);
        return status;
    }
    if (sb_args_flag(args, "json"))
        sb_print_json(json_pack("{ss}", "seal", seal.text));
    else
        sb_print("seal  %s", seal.text);
    sb_note("Wrote %s. Check it with `sibyl audit`, then publish it and its seal.", folder);
    return SB_OK;
}

const sb_command sb_command_contest_archive = {
    .name = "contest archive",
    .arguments = "FOLDER",
    .summary = "Write a closed contest's results and whole record, to publish (organiser)",
    .details = "It holds no token and nothing of the roster but the teams' names.",
    .examples = "sibyl contest archive results",
    .options = {sb_server_options},
    .run = run,
};
