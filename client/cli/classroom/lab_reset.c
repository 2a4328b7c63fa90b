#include "client/cli/classroom/lecturer.h"

static sb_status run(const sb_args *args, sb_error *error) {
    return sb_lab_order(args, "lab.reset", NULL, "Reset.", error);
}

const sb_command sb_command_lab_reset = {
    .name = "lab reset",
    .arguments = "EXERCISE",
    .least = 1,
    .most = 1,
    .summary = "Let the class, or one student, start an exercise again",
    .details = "The earlier attempt no longer counts. In a marked lab the target is new too.",
    .examples = "sibyl lab reset first --student 'Ada Lovelace'",
    .options = {sb_student_option, sb_lab_option, sb_server_options},
    .run = run,
};
