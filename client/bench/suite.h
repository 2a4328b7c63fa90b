/* A suite: experiments, each of which is targets x seeds x rules x learners
 * (docs/reference/suites.md).
 */
#pragma once

#include "client/import/source.h"
#include "common/base/fields.h"
#include "common/generate/generate.h"
#include "common/learn/test/tester.h"

enum {
    /* Limit (commands): runs in a sweep. */
    SB_MAX_RUNS = 1000000,
    /* Limit (commands): the seconds of one run of a sweep; `time_limit` changes it. */
    SB_DEFAULT_TIME_LIMIT = 600,
    /* Limit (commands): the MiB of memory of one run of a sweep; `memory_limit` changes it. */
    SB_DEFAULT_MEMORY_LIMIT = 4096,
    /* Limit (commands): a suite's `memory_limit`. */
    SB_MAX_MEMORY_LIMIT = 1 << 30,
};

typedef enum {
    SB_FIXED,     /* the same model for every seed, read once */
    SB_GENERATED, /* drawn from each seed */
    SB_HOSTED,    /* a server's, under the server's rules */
} sb_origin;

typedef struct {
    char *name;
    bool named;   /* by the suite, and not after its source */
    char *source; /* as `sibyl learn` takes it */
    const char *output, *order;
    sb_origin origin;
    sb_source loaded; /* if fixed */
    sb_shape shape;   /* if generated */
    uint64_t hash;    /* of all that its runs depend on; so too below */
    uint64_t
        served; /* if hosted: stands for what is behind its name; 0 until the server is asked */
    bool takes_turns; /* if hosted: its attempts are limited, so each new one closes the last */
} sb_suite_target;

/* Whether each seed gives another machine. */
static inline bool sb_target_varies(const sb_suite_target *target) {
    return target->origin == SB_GENERATED && !target->shape.seeded;
}

typedef struct {
    char *name;
    bool named;
    const char *algorithm;
    const char *program; /* a command, in place of an algorithm */
    const char *folder;  /* where the program runs; NULL for here */
    const char *tester_text;
    sb_tester_choice tester;
    double effort; /* 0 for the usual */
    bool no_cache;
    uint64_t hash;
} sb_suite_learner;

typedef struct {
    char *name;
    char *text; /* as JSON */
    sb_rules rules;
    double budget_multiple; /* of the calibrated budget; 0 where `rules` has the budget */
    bool has_cost_budget;   /* even one of no limit */
} sb_suite_rules;

typedef struct {
    const char *title, *description;
    const char *x; /* the targets' parameter that plots run along */
    SB_VEC(sb_suite_target) targets;
    SB_VEC(uint64_t) seeds;
    SB_VEC(sb_suite_rules) rules;
    SB_VEC(sb_suite_learner) learners;
    uint64_t repeats; /* runs on each target, with other counterexamples */
    double time_limit;
    uint64_t memory_limit;
    bool accuracy; /* score even the runs that end with an equivalence query */
    bool until_correct;
    bool by_median;   /* its tables and plots show medians, and not means */
    size_t first_run; /* its runs are numbered from here, targets outermost, learners innermost */
} sb_experiment;

typedef struct {
    json_t *json; /* owns the strings that are const */
    const char *title, *description;
    char *folder; /* the file's; NULL for a standard suite */
    SB_VEC(sb_experiment) experiments;
    size_t runs;
    bool has_programs;
} sb_suite;

/* What a command line adds to every experiment. Zeroed adds nothing. */
typedef struct {
    const char *program; /* one more learner */
    const char *models;  /* a folder or pattern, in place of the targets */
    uint64_t seeds, memory_limit, time_limit;
    bool until_correct;
    bool outline; /* it is only to be described, and so may lack targets */
    bool hosted;  /* a target that is a plain name is the server's */
} sb_suite_changes;

/* Reads a file, or the standard suite of that name, checks all of it, and reads its targets' files.
 * On failure there is nothing to free. */
sb_status sb_suite_load(const char *name, const sb_suite_changes *changes, sb_suite *suite,
                        sb_error *error);
void sb_suite_free(sb_suite *suite);

typedef struct {
    const sb_experiment *experiment;
    const sb_suite_target *target;
    const sb_suite_rules *rules;
    const sb_suite_learner *learner;
    uint64_t target_seed, seed;
    size_t group; /* neighbours that share a target, and so go to one worker, have one number */
} sb_suite_run;

sb_suite_run sb_suite_run_at(const sb_suite *suite, size_t index);

/* Equal for runs that must give the same row, whichever suite holds them. */
uint64_t sb_suite_run_id(const sb_suite_run *run);

/* The runs that one seed of one target takes. */
static inline size_t sb_experiment_group_size(const sb_experiment *experiment) {
    return experiment->repeats * experiment->rules.count * experiment->learners.count;
}

uint64_t sb_model_hash(const sb_model *model);
