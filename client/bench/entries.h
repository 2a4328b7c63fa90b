/* The entries of a suite's `algorithms` and `rules`. Each call appends to the experiment. */
#pragma once

#include "client/bench/suite.h"

/* A program runs in `folder`, if given. */
sb_status sb_experiment_add_learner(sb_experiment *experiment, const json_t *entry,
                                    const char *folder, sb_error *error);
void sb_experiment_add_program(sb_experiment *experiment, const char *command);

/* NULL stands for the default rules. */
sb_status sb_experiment_add_rules(sb_experiment *experiment, const json_t *entry, sb_error *error);
