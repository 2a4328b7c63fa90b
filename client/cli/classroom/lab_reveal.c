#include "client/cli/classroom/lecturer.h"

static sb_status run(const sb_args *args, sb_error *error) {
    return sb_lab_order(args, "lab.reveal", NULL, "Revealed.", error);
}

const sb_command sb_command_lab_reveal = {
    .name = "lab reveal",
    .arguments = "EXERCISE",
    .least = 1,
    .most = 1,
    .summary = "End an exercise, and show each student her target",
    .details = "It cannot be undone. Points that were earned are kept.",
    .examples = "sibyl lab reveal first",
    .options = {sb_lab_option, sb_server_options},
    .run = run,
};
