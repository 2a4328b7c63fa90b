/* `sibyl team queue`, `approve` and `reject`: the organiser's side of signing up. */
#include "client/cli/contest/ruling.h"

const sb_command sb_command_team_queue = {
    .name = "team queue",
    .summary = "List the sign-ups that wait for approval (organiser)",
    .details = "Teams sign up on the server's home page, if the contest's file has `signup`.\n"
               "Their mail addresses are not verified. A team that loses its link needs\n"
               "`team reissue` if it was approved, or else `team reject` and a new sign-up.",
    .examples = "sibyl team queue",
    .options = {sb_server_options},
    .call = {"signup.list", .columns = {"name", "time", "contact", "same_address_as", "members"},
             .note = "No sign-up is waiting."},
};

const sb_command sb_command_team_approve = {
    .name = "team approve",
    .arguments = "NAME",
    .summary = "Let in a team that has signed up (organiser)",
    .examples = "sibyl team approve Owls",
    .options = {sb_server_options},
    .call = {"signup.approve",
             {"name"},
             .note = "Approved; the team's page now shows its invitation."},
};

static const sb_option reject_options[] = {
    {"reason", "TEXT", "why; only the team reads it"},
    {0},
};

const sb_command sb_command_team_reject = {
    .name = "team reject",
    .arguments = "NAME",
    .summary = "Turn down a sign-up (organiser)",
    .examples = "sibyl team reject Owls --reason 'you have a team already'",
    .options = {reject_options, sb_server_options},
    .call = {"signup.reject", {"name"}, .note = "Rejected; the name is free again."},
};
