/* `sibyl contest show`: the contest as its server has it. */
#include "client/arguments/connect.h"
#include "client/cli/contest/show.h"

static sb_status run(const sb_args *args, sb_error *error) {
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
    .run = run,
};
