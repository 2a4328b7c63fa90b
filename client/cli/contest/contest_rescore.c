/* `sibyl contest rescore`: recomputes the standings from the server's record. */
#include "client/cli/contest/download.h"
#include "client/cli/contest/file.h"
#include "client/cli/contest/ruling.h"
#include "client/cli/contest/show.h"
#include "client/cli/output.h"
#include "client/contest/archive.h"
#include "common/base/clock.h"
#include "common/base/file.h"

#include <unistd.h>

static sb_status replay_in(const sb_args *args, const char *folder, sb_audit *audit,
                           sb_error *error) {
    char *record = sb_archive_record_path(folder);
    json_t *reply = NULL;
    sb_status status = sb_download(args, "contest.export", record, 0600, &reply, error);
    if (status == SB_OK) {
        if ((status = sb_audit_record(audit, record, error)) == SB_OK)
            sb_audit_compare(audit, "the server", json_object_get(reply, "results"));
        json_decref(reply);
    }
    unlink(record);
    free(record);
    return status;
}

static sb_status replay(const sb_args *args, sb_audit *audit, sb_error *error) {
    const char *scratch = getenv("TMPDIR");
    char *folder = sb_format("%s/sibyl-XXXXXX", scratch ? scratch : "/tmp");
    sb_status status = mkdtemp(folder) ? replay_in(args, folder, audit, error)
                                       : sb_file_fail(error, "make the folder", folder);
    rmdir(folder);
    free(folder);
    return status;
}

static sb_status try_amendment(const char *path, sb_contest *contest, sb_error *error) {
    sb_definition trial;
    SB_TRY(sb_contest_file_read(path, json_object_get(contest->definition.json, "models"), &trial,
                                error));
    json_t *event = json_pack("{ss sI sO ss}", "event", "amend", "time", (json_int_t)sb_now(),
                              "file", trial.json, "reason", "trial");
    sb_status status = sb_contest_apply(contest, event, error);
    json_decref(event);
    sb_definition_free(&trial);
    if (status == SB_OK)
        sb_note("Scored by %s. Nothing has changed; `sibyl contest amend` adopts it.", path);
    return status;
}

static sb_status rescore(const sb_args *args, sb_audit *audit, sb_error *error) {
    sb_contest *contest = &audit->contest;
    SB_TRY(replay(args, audit, error));
    if (args->count)
        SB_TRY(try_amendment(args->words[0], contest, error));
    uint32_t phase = sb_contest_current_phase(contest, (sb_moment)sb_now());
    if (sb_args_text(args, "phase"))
        SB_TRY(
            sb_definition_phase(&contest->definition, sb_args_text(args, "phase"), &phase, error));
    sb_scorebook book = sb_audit_scorebook(audit);
    sb_show_standings(args, sb_standings(contest, &book, phase, SB_NEVER));
    sb_scorebook_free(&book);
    SB_TRY(sb_show_findings(&audit->findings, error));
    sb_note("The server's counts and scores agree with its record.");
    return SB_OK;
}

static sb_status run(const sb_args *args, sb_error *error) {
    sb_audit audit = {0};
    sb_status status = rescore(args, &audit, error);
    sb_audit_free(&audit);
    return status;
}

const sb_command sb_command_contest_rescore = {
    .name = "contest rescore",
    .arguments = "[FILE]",
    .summary = "Recompute the standings from the record of queries (organiser)",
    .details =
        "It audits the running contest, on this machine, and hides no result. With a FILE it\n"
        "shows what that contest file's weights, costs and tie-breaks would give.",
    .examples = "sibyl contest rescore\n"
                "sibyl contest rescore other-weights.json --phase final",
    .options = {sb_phase_option, sb_standings_options, sb_server_options},
    .run = run,
};
