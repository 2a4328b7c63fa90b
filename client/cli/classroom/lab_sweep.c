#include "client/cli/classroom/lecturer.h"
#include "client/cli/contest/ruling.h"

static sb_status run(const sb_args *args, sb_error *error) {
    json_t *result;
    SB_TRY(sb_lab_call(args, "lab.sweep", NULL, &result, error));
    char *done = sb_format("Seats freed: %" JSON_INTEGER_FORMAT ".",
                           json_integer_value(json_object_get(result, "freed")));
    sb_report_done(args, result, done);
    free(done);
    return SB_OK;
}

const sb_command sb_command_lab_sweep = {
    .name = "lab sweep",
    .summary = "Free the seat of each student who has asked nothing",
    .details = "They leave the table and the marks, and can join again as newcomers.",
    .examples = "sibyl lab sweep",
    .options = {sb_lab_option, sb_server_options},
    .run = run,
};
