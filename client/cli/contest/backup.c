/* `sibyl backup`: downloads all that a server holds. */
#include "client/arguments/connect.h"
#include "client/cli/contest/download.h"
#include "client/cli/output.h"

static sb_status run(const sb_args *args, sb_error *error) {
    const char *path = args->words[0];
    json_t *reply;
    SB_TRY(sb_download(args, "backup", path, 0600, &reply, error));
    json_int_t size = sb_json_integer(reply, "size");
    sb_report_done(args, json_pack("{sI}", "size", size),
                   "Wrote %s, %lld bytes. It holds the hidden targets, so keep it private.", path,
                   size);
    json_decref(reply);
    return SB_OK;
}

const sb_command sb_command_backup = {
    .name = "backup",
    .arguments = "FILE",
    .summary = "Save all that a running server holds, in one file (organiser)",
    .details = "Play goes on meanwhile. To restore it: sibyld --data NEW_FOLDER --restore FILE\n"
               "It holds the organiser's token and the server's keys, so keep it private. It is\n"
               "written in the data folder first, and needs that much room there.",
    .examples = "sibyl backup monday.backup",
    .options = {sb_server_options},
    .run = run,
};
