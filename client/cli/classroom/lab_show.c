#include "client/cli/classroom/lecturer.h"
#include "client/cli/output.h"

static sb_status run(const sb_args *args, sb_error *error) {
    static const char *const columns[] = {"name", "pseudonym", "points", "state", "why", NULL};
    json_t *view;
    SB_TRY(sb_lab_call(args, "lab.view", NULL, &view, error));
    sb_print_rows(args, json_incref(json_object_get(view, "students")), columns,
                  "Nobody has joined yet.");
    json_decref(view);
    return SB_OK;
}

const sb_command sb_command_lab_show = {
    .name = "lab show",
    .arguments = "",
    .summary = "Show who has joined a lab, who is stuck and who is done",
    .examples = "sibyl lab show",
    .options = {sb_lab_option, sb_server_options},
    .run = run,
};
