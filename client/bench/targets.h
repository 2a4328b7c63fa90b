/* The entries of a suite's `targets`. */
#pragma once

#include "client/bench/suite.h"

enum {
    /* Limit (commands): targets in one experiment of a sweep. */
    SB_MAX_SUITE_TARGETS = 10000
};

/* Appends the targets that one entry stands for: itself, each choice from a generated source's
 * {lists}, or each file that a pattern matches or a folder holds. Paths start at `folder`, if
 * given. */
sb_status sb_experiment_add_targets(sb_experiment *experiment, const json_t *entry,
                                    const char *folder, bool hosted, sb_error *error);
/* The same for a folder, pattern or file from the command line. */
sb_status sb_experiment_add_models(sb_experiment *experiment, const char *path, sb_error *error);
void sb_suite_target_free(sb_suite_target *target);

/* Where a plot puts a target: at `x`, on the line that its `family` shares. */
typedef struct {
    char *family; /* the source less that parameter; the caller frees it */
    double x;
} sb_position;

/* By the parameter `x` if the target is generated and has it, and otherwise by its size. */
sb_position sb_suite_target_position(const sb_suite_target *target, const char *x, double size);
