#include "client/cli/contest/ruling.h"

static sb_status run(const sb_args *args, sb_error *error) {
    static const char *const keys[] = {"text", NULL};
    return sb_ruling_run(args, "contest.announce", keys,
                         "Announced; teams read it with `sibyl contest show`.", error);
}

const sb_command sb_command_contest_announce = {
    .name = "contest announce",
    .arguments = "TEXT",
    .least = 1,
    .most = 1,
    .summary = "Tell every team something (organiser)",
    .examples = "sibyl contest announce 'The final closes a day later.'",
    .options = {sb_server_options},
    .run = run,
};
