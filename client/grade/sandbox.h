/* Runs a stranger's program under bubblewrap. It sees the system's programs and a copy of its own
 * folder, and has no network. The sweep bounds its time and its memory. */
#pragma once

#include "client/program/program.h"
#include "common/base/names.h"

enum {
    /* Limit (homework): the processes and threads of one run. */
    SB_MAX_SANDBOX_PROCESSES = 128,
    /* Limit (homework): the open files of one process of a run. */
    SB_MAX_SANDBOX_FILES = 256,
    /* Limit (homework): the MiB of files that one run may hold, with its submission. */
    SB_MAX_SANDBOX_DISK = 128,
};

typedef struct {
    sb_launcher launcher;
    char *shared;  /* one more folder that programs may read, or NULL */
    char *scratch; /* a private folder, for the submissions */
} sb_sandbox;

/* Close it either way. `shared` may be NULL. */
sb_status sb_sandbox_open(const char *shared, sb_sandbox *sandbox, sb_error *error);
/* Removes the scratch folder. */
void sb_sandbox_close(sb_sandbox *sandbox);

/* Refuses unless a trial program runs, confined. */
sb_status sb_sandbox_try(const sb_sandbox *sandbox, sb_error *error);

/* Refuses a file or folder that programs could read. It need not exist yet. */
sb_status sb_sandbox_check_hidden(const sb_sandbox *sandbox, const char *path, sb_error *error);

/* Whether `path`, which need not exist yet, is `folder` or lies in it. */
bool sb_path_is_within(const char *path, const char *folder);
