#include "client/cli/classroom/lecturer.h"

static sb_status run(const sb_args *args, sb_error *error) {
    return sb_lab_order(args, "lab.sweep", NULL, "The unused seats are free.", error);
}

const sb_command sb_command_lab_sweep = {
    .name = "lab sweep",
    .summary = "Free the seat of each student who has asked nothing",
    .details = "They leave the table and the marks, and can join again as newcomers.",
    .examples = "sibyl lab sweep",
    .options = {sb_lab_option, sb_server_options},
    .run = run,
};
