/* `sibyl lab file`: prints a ready lab. */
#include "client/cli/classroom/file.h"
#include "client/cli/command.h"

#include <stdio.h>

static sb_status run(const sb_args *args, sb_error *error) {
    const char *text = sb_ready_lab(args->words[0]);
    if (!text)
        return sb_fail(error, SB_USAGE, "the ready labs are dfa, mealy, moore and obdd, not `%s`",
                       args->words[0]);
    fputs(text, stdout);
    return SB_OK;
}

const sb_command sb_command_lab_file = {
    .name = "lab file",
    .arguments = "LAB",
    .summary = "Print the file of a ready lab (dfa, mealy, moore or obdd), to start your own from",
    .examples = "sibyl lab file dfa > week-3.json",
    .run = run,
};
