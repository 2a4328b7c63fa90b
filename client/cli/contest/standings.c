/* `sibyl standings`: the standings as a table, as CSV or as a page. */
#include "client/cli/contest/ruling.h"
#include "client/cli/contest/show.h"
#include "client/cli/output.h"
#include "common/base/file.h"

static const sb_option options[] = {
    {"live", NULL, "include frozen and withheld results (organiser)"},
    {"html", "FILE", "write the scoreboard, with every phase, as one page that needs no server"},
    {0},
};

static sb_status write_page(const sb_args *args, const char *path, json_t *arguments,
                            sb_error *error) {
    json_t *page;
    SB_TRY(sb_args_call(args, "board.page", arguments, &page, error));
    const char *html = sb_json_text_or_empty(page, "html");
    size_t size = strlen(html);
    sb_status status = sb_file_write(path, html, size, 0666, error);
    json_decref(page);
    SB_TRY(status);
    sb_report_done(args, json_pack("{sI}", "bytes", (json_int_t)size), "Wrote %s.", path);
    return SB_OK;
}

static sb_status run(const sb_args *args, sb_error *error) {
    json_t *arguments, *standings;
    SB_TRY(sb_args_pack(args, NULL, json_pack("{sb}", "live", sb_args_flag(args, "live")),
                        &arguments, error));
    if (sb_args_text(args, "html"))
        return write_page(args, sb_args_text(args, "html"), arguments, error);
    SB_TRY(sb_args_call(args, "standings", arguments, &standings, error));
    sb_show_standings(args, standings);
    return SB_OK;
}

const sb_command sb_command_standings = {
    .name = "standings",
    .summary = "Show the contest's standings",
    .details = "A team with no rank is unranked, such as a baseline. The counts are those of the\n"
               "attempts that score.",
    .examples = "sibyl standings\n"
                "sibyl standings --phase final --csv > final.csv\n"
                "sibyl standings --html scoreboard.html",
    .options = {sb_phase_option, sb_standings_options, options, sb_server_options},
    .run = run,
};
