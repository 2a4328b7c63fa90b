/* The organiser's commands that steer a contest: `sibyl contest load`, `pause`, `void` and so on.
 */
#include "client/cli/contest/file.h"
#include "client/cli/contest/ruling.h"
#include "client/cli/contest/show.h"
#include "client/cli/output.h"

static sb_status run_load(const sb_args *args, sb_error *error) {
    SB_TRY(sb_contest_file_send(args, "contest.load", error));
    sb_note("Loaded. Publish the commitment now: it will show any change to a target or a rule.");
    return SB_OK;
}

const sb_command sb_command_contest_load = {
    .name = "contest load",
    .arguments = "FILE",
    .summary = "Start a contest from its file (organiser)",
    .details = "The server draws the contest's secret. A data folder holds one contest.",
    .examples = "sibyl contest load contest.json --token-file data/organiser.token",
    .options = {sb_server_options},
    .run = run_load,
};

static sb_status run_show(const sb_args *args, sb_error *error) {
    json_t *contest;
    SB_TRY(sb_args_call(args, "contest", NULL, &contest, error));
    sb_show_contest(args, contest);
    return SB_OK;
}

const sb_command sb_command_contest_show = {
    .name = "contest show",
    .summary = "Show the contest's phases, grid, commitment, rulings and announcements",
    .examples = "sibyl contest show",
    .options = {sb_server_options},
    .run = run_show,
};

static sb_status run_amend(const sb_args *args, sb_error *error) {
    SB_TRY(sb_args_need_reason(args, error));
    return sb_contest_file_send(args, "contest.amend", error);
}

const sb_command sb_command_contest_amend = {
    .name = "contest amend",
    .arguments = "FILE",
    .summary = "Replace the contest's file, and score everything by the new one (organiser)",
    .details =
        "Times, weights, costs and tie-breaks may change, and phases and categories may be\n"
        "added. A task that any team has played keeps its targets and rules.\n"
        "No amendment lifts a freeze that has begun, or shows the withheld scores of a phase\n"
        "that has been played: `contest unfreeze` does.",
    .examples = "sibyl contest amend contest.json --reason 'one more day, after the outage'",
    .options = {sb_reason_option, sb_server_options},
    .run = run_amend,
};

const sb_command sb_command_contest_pause = {
    .name = "contest pause",
    .summary = "Stop all play for now (organiser)",
    .details = "Open attempts are kept. No deadline moves; `sibyl contest amend` does that.",
    .examples = "sibyl contest pause --reason 'moving the server'",
    .options = {sb_reason_option, sb_server_options},
    .call = {"contest.pause", .note = "Paused; `sibyl contest resume` lets play go on."},
};

const sb_command sb_command_contest_resume = {
    .name = "contest resume",
    .summary = "Let play go on after a pause (organiser)",
    .examples = "sibyl contest resume",
    .options = {sb_reason_option, sb_server_options},
    .call = {"contest.resume", .note = "Play has resumed."},
};

static const sb_option freeze_options[] = {
    {"phase", "NAME", "the phase; by default every one that is open"},
    {0},
};

/* `done` is followed by the phases that changed. */
static sb_status set_frozen(const sb_args *args, bool freezing, const char *done, sb_error *error) {
    json_t *arguments, *result;
    SB_TRY(sb_args_pack(args, NULL, NULL, &arguments, error));
    SB_TRY(sb_args_call(args, freezing ? "contest.freeze" : "contest.unfreeze", arguments, &result,
                        error));
    if (sb_args_flag(args, "json")) {
        sb_print_json(result);
        return SB_OK;
    }
    sb_note_phases(done, json_object_get(result, "changed"));
    if (!freezing)
        sb_note_still_frozen(result);
    json_decref(result);
    return SB_OK;
}

static sb_status run_freeze(const sb_args *args, sb_error *error) {
    return set_frozen(args, true, "Play goes on, and the public standings are frozen in", error);
}

const sb_command sb_command_contest_freeze = {
    .name = "contest freeze",
    .summary = "Hide later results from the public standings (organiser)",
    .details = "Later results show as pending until `contest unfreeze` or `contest close`.\n"
               "A team still sees its own scores, and the organiser has `standings --live`.",
    .examples = "sibyl contest freeze\n"
                "sibyl standings --live",
    .options = {freeze_options, sb_server_options},
    .run = run_freeze,
};

static sb_status run_unfreeze(const sb_args *args, sb_error *error) {
    return set_frozen(args, false, "The freeze is lifted in", error);
}

const sb_command sb_command_contest_unfreeze = {
    .name = "contest unfreeze",
    .summary = "Show the results that a freeze has hidden (organiser)",
    .examples = "sibyl contest unfreeze --phase final",
    .options = {freeze_options, sb_server_options},
    .run = run_unfreeze,
};

const sb_command sb_command_contest_announce = {
    .name = "contest announce",
    .arguments = "TEXT",
    .summary = "Tell every team something (organiser)",
    .examples = "sibyl contest announce 'The final closes a day later.'",
    .options = {sb_server_options},
    .call = {"contest.announce",
             {"text"},
             .note = "Announced; teams read it with `sibyl contest show`."},
};

const sb_command sb_command_contest_void = {
    .name = "contest void",
    .arguments = "TASK",
    .summary = "Take a task out of play and out of the scores (organiser)",
    .details = "TASK is PHASE/CELL/NUMBER, or PHASE/CELL for all of a cell's tasks.",
    .examples = "sibyl contest void final/dfa-n50-k2/3 --reason 'opened early by mistake'",
    .options = {sb_reason_option, sb_server_options},
    .call = {"contest.void",
             {"task"},
             .needs_reason = true,
             .note = "It is void for every team; `sibyl contest reinstate` undoes this."},
};

const sb_command sb_command_contest_reinstate = {
    .name = "contest reinstate",
    .arguments = "TASK",
    .summary = "Bring back a void task with its results (organiser)",
    .examples = "sibyl contest reinstate final/dfa-n50-k2/3 --reason 'appeal upheld'",
    .options = {sb_reason_option, sb_server_options},
    .call = {"contest.reinstate", {"task"}, .needs_reason = true, .note = "It counts again."},
};

const sb_command sb_command_contest_grant = {
    .name = "contest grant",
    .arguments = "TEAM TASK",
    .summary = "Give a team one more attempt at a task (organiser)",
    .details = "The new attempt has a new target, unless the task is one fixed model.",
    .examples = "sibyl contest grant owls final/dfa-n50-k2/3 --reason 'power cut, confirmed'",
    .options = {sb_reason_option, sb_server_options},
    .call = {"contest.grant",
             {"team", "task"},
             .needs_reason = true,
             .note = "Granted; the team's best attempt will count."},
};

static const sb_option close_options[] = {
    {"early", NULL, "close although a phase has not reached its end"},
    {0},
};

static sb_status check_all_ended(const sb_args *args, sb_error *error) {
    json_t *contest, *phase;
    size_t i;
    SB_TRY(sb_args_call(args, "contest", NULL, &contest, error));
    sb_status status = SB_OK;
    json_array_foreach(json_object_get(contest, "phases"), i, phase) {
        const char *state = sb_json_text_or_empty(phase, "state"),
                   *end = sb_json_text_or_empty(phase, "end");
        if (strcmp(state, "ended") != 0 && (*end || !strcmp(state, "upcoming")))
            status =
                sb_fail(error, SB_CONFLICT,
                        "the phase `%s` is still %s%s%s, and closing cannot be undone; add "
                        "--early to close all the same",
                        sb_json_text_or_empty(phase, "name"), state, *end ? ", ending " : "", end);
    }
    json_decref(contest);
    return status;
}

static sb_status run_close(const sb_args *args, sb_error *error) {
    if (!sb_args_flag(args, "early"))
        SB_TRY(check_all_ended(args, error));
    static const sb_plain_call call = {"contest.close",
                                       .note = "Closed; every score and the secret are now public. "
                                               "Next: `sibyl contest archive FOLDER`."};
    return sb_plain_call_run(&call, args, error);
}

const sb_command sb_command_contest_close = {
    .name = "contest close",
    .summary = "End the contest for good, and reveal its secret (organiser)",
    .examples = "sibyl contest close",
    .options = {close_options, sb_reason_option, sb_server_options},
    .run = run_close,
};
