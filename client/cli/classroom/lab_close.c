#include "client/cli/classroom/lecturer.h"

static sb_status run(const sb_args *args, sb_error *error) {
    return sb_lab_order(args, "lab.close", NULL, "Closed.", error);
}

const sb_command sb_command_lab_close = {
    .name = "lab close",
    .arguments = "",
    .summary = "End a lab now",
    .details = "Students can still read their work. `sibyl lab extend --minutes N` reopens it.",
    .examples = "sibyl lab close",
    .options = {sb_lab_option, sb_server_options},
    .run = run,
};
