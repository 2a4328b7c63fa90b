#include "client/cli/classroom/lecturer.h"

static sb_status run(const sb_args *args, sb_error *error) {
    return sb_lab_announce(args, "lab.link", json_object(), error);
}

const sb_command sb_command_lab_link = {
    .name = "lab link",
    .arguments = "",
    .summary = "Show a lab's join code, with a new link to the lecturer's view (organiser)",
    .details = "The old link stops working.",
    .examples = "sibyl lab link --lab dfa-2",
    .options = {sb_lab_option, sb_server_options},
    .run = run,
};
