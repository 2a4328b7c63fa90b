#include "client/cli/contest/ruling.h"

static const sb_option options[] = {
    {"early", NULL, "close although a phase has not reached its end"},
    {0},
};

static sb_status check_all_ended(const sb_args *args, sb_error *error) {
    json_t *contest, *phase;
    size_t i;
    SB_TRY(sb_args_call(args, "contest", NULL, &contest, error));
    sb_status status = SB_OK;
    json_array_foreach(json_object_get(contest, "phases"), i, phase) {
        const char *state = sb_member_text(phase, "state"), *end = sb_member_text(phase, "end");
        if (strcmp(state, "ended") != 0 && (*end || !strcmp(state, "upcoming")))
            status = sb_fail(error, SB_CONFLICT,
                             "the phase `%s` is still %s%s%s, and closing cannot be undone; add "
                             "--early to close all the same",
                             sb_member_text(phase, "name"), state, *end ? ", ending " : "", end);
    }
    json_decref(contest);
    return status;
}

static sb_status run(const sb_args *args, sb_error *error) {
    if (!sb_args_flag(args, "early"))
        SB_TRY(check_all_ended(args, error));
    return sb_ruling_run(args, "contest.close", NULL,
                         "Closed; every score and the secret are now public. Next: "
                         "`sibyl contest archive FOLDER`.",
                         error);
}

const sb_command sb_command_contest_close = {
    .name = "contest close",
    .arguments = "",
    .summary = "End the contest for good, and reveal its secret (organiser)",
    .examples = "sibyl contest close",
    .options = {options, sb_reason_option, sb_server_options},
    .run = run,
};
