#include "client/cli/contest/ruling.h"
#include "client/cli/contest/show.h"

static const sb_option options[] = {
    {"live", NULL, "include frozen and withheld results (organiser)"},
    {0},
};

static sb_status run(const sb_args *args, sb_error *error) {
    json_t *arguments, *standings;
    SB_TRY(sb_args_pack(args, NULL, &arguments, error));
    json_object_set_new(arguments, "live", json_boolean(sb_args_flag(args, "live")));
    SB_TRY(sb_args_call(args, "standings", arguments, &standings, error));
    sb_show_standings(args, standings);
    return SB_OK;
}

const sb_command sb_command_standings = {
    .name = "standings",
    .arguments = "",
    .summary = "Show the contest's standings",
    .details = "A team with no rank is unranked, such as a baseline. The counts are those of the\n"
               "attempts that score.",
    .examples = "sibyl standings\n"
                "sibyl standings --phase final --csv > final.csv",
    .options = {sb_phase_option, sb_standings_options, options, sb_server_options},
    .run = run,
};
