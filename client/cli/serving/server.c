/* `sibyl server status` and `server prune`. */
#include "client/arguments/connect.h"
#include "client/cli/output.h"

static sb_status run_status(const sb_args *args, sb_error *error) {
    json_t *status;
    SB_TRY(sb_args_call(args, "server.status", NULL, &status, error));
    sb_print_object(args, status);
    return SB_OK;
}

const sb_command sb_command_server_status = {
    .name = "server status",
    .summary = "Show the server's totals, and any trouble with its disk (organiser)",
    .examples = "sibyl server status",
    .options = {sb_server_options},
    .run = run_status,
};

static const sb_option prune_options[] = {
    {"all", NULL, "prune a contest's records too; no archive can be made afterwards"},
    {0},
};

static double megabytes(const json_t *reply, const char *key) {
    return json_number_value(json_object_get(reply, key)) / 1e6;
}

static sb_status run_prune(const sb_args *args, sb_error *error) {
    json_t *reply;
    SB_TRY(sb_args_call(args, "journal.prune", json_pack("{sb}", "all", sb_args_flag(args, "all")),
                        &reply, error));
    sb_report_done(args, reply, "Freed %.1f MB; the journal now holds %.1f MB.",
                   megabytes(reply, "freed_bytes"), megabytes(reply, "journal_bytes"));
    return SB_OK;
}

const sb_command sb_command_server_prune = {
    .name = "server prune",
    .summary = "Free the server's disk of recorded queries, keeping every count (organiser)",
    .details = "The queries are gone for good, so take a backup first if they may be wanted.\n"
               "It stops at any attempt that still awaits its test. The journal becomes a sparse\n"
               "file, so measure it with `du`.",
    .examples = "sibyl server prune",
    .options = {prune_options, sb_server_options},
    .run = run_prune,
};
