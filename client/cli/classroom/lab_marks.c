#include "client/cli/classroom/lecturer.h"
#include "client/cli/contest/ruling.h"
#include "client/cli/output.h"

#include <stdio.h>

static sb_status run(const sb_args *args, sb_error *error) {
    json_t *marks;
    SB_TRY(sb_lab_call(args, "lab.marks", NULL, &marks, error));
    if (sb_args_flag(args, "json"))
        sb_print_json(json_incref(marks));
    else
        fputs(sb_member_text(marks, "csv"), stdout);
    json_decref(marks);
    return SB_OK;
}

const sb_command sb_command_lab_marks = {
    .name = "lab marks",
    .arguments = "",
    .summary = "Print a lab's marks as CSV",
    .examples = "sibyl lab marks > marks.csv",
    .options = {sb_lab_option, sb_server_options},
    .run = run,
};
