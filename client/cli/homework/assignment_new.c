/* `sibyl assignment new`: writes out a ready assignment. */
#include "client/cli/output.h"
#include "common/base/file.h"

#include <unistd.h>

#include "kv.json.inc"
#include "kv.md.inc"
#include "kv.py.inc"
#include "lstar.json.inc"
#include "lstar.md.inc"
#include "lstar.py.inc"
#include "qlearn.json.inc"
#include "qlearn.md.inc"
#include "qlearn.py.inc"
#include "teacher.py.inc"
#include "working.md.inc"

typedef struct {
    const char *name;
    const unsigned char *checks, *handout, *skeleton;
} ready_assignment;

static const ready_assignment ready[] = {
    {"lstar", lstar_json, lstar_md, lstar_py},
    {"kv", kv_json, kv_md, kv_py},
    {"qlearn", qlearn_json, qlearn_md, qlearn_py},
};

static sb_status refuse_existing(const char *path, const char *text, sb_error *error) {
    (void)text;
    return access(path, F_OK) == 0
               ? sb_fail(error, SB_CONFLICT, "%s exists already; choose another folder", path)
               : SB_OK;
}

static sb_status write_new(const char *path, const char *text, sb_error *error) {
    SB_TRY(sb_make_parents(path, 0777, error));
    return sb_file_write(path, text, strlen(text), 0666, error);
}

static sb_status for_each_file(const ready_assignment *chosen, const char *folder,
                               sb_status (*act)(const char *, const char *, sb_error *),
                               sb_error *error) {
    char *handout = sb_format("%s\n%s", chosen->handout, working_md);
    const char *const files[][2] = {{"assignment.json", (const char *)chosen->checks},
                                    {"handout.md", handout},
                                    {"learner.py", (const char *)chosen->skeleton},
                                    {"teacher.py", (const char *)teacher_py}};
    sb_status status = SB_OK;
    for (size_t i = 0; status == SB_OK && i < SB_COUNT(files); i++) {
        char *path = sb_format("%s/%s", folder, files[i][0]);
        status = act(path, files[i][1], error);
        free(path);
    }
    free(handout);
    return status;
}

static sb_status run(const sb_args *args, sb_error *error) {
    const char *name = args->words[0], *folder = *args->words[1] ? args->words[1] : ".";
    for (const ready_assignment *each = ready; each < ready + SB_COUNT(ready); each++) {
        if (strcmp(each->name, name) != 0)
            continue;
        SB_TRY(for_each_file(each, folder, refuse_existing, error));
        SB_TRY(for_each_file(each, folder, write_new, error));
        sb_report_done(args, json_pack("{ss}", "assignment", name),
                       "Wrote assignment.json, handout.md, learner.py and teacher.py in %s.",
                       folder);
        return SB_OK;
    }
    return sb_fail(error, SB_USAGE, "the ready assignments are lstar, kv and qlearn, not `%s`",
                   name);
}

const sb_command sb_command_assignment_new = {
    .name = "assignment new",
    .arguments = "NAME DIR",
    .summary = "Write a ready assignment (lstar, kv or qlearn), with its handout and skeleton",
    .examples = "sibyl assignment new lstar homework",
    .run = run,
};
