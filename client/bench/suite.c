/* Reads a suite's file, and numbers its runs. */
#include "client/bench/suite.h"

#include "client/bench/entries.h"
#include "client/bench/feasibility.h"
#include "client/bench/standard.h"
#include "client/bench/targets.h"
#include "common/base/fields.h"
#include "common/base/file.h"
#include "common/base/hash.h"

#include <inttypes.h>
#include <sys/stat.h>

enum {
    SUITE_FORMAT = 1,
    /* Limit (commands): an experiment's `repeats`. */
    SB_MAX_REPEATS = 1000,
    REPEAT_STRIDE = 1000000, /* between the seeds of one target's runs */
};

static const uint64_t greatest_seed = UINT64_C(1) << 52; /* with its repeats, exact in a browser */

#define EXPERIMENT_KEYS                                                                            \
    "title", "description", "targets", "algorithms", "rules", "seeds", "repeats", "time_limit",    \
        "memory_limit", "accuracy", "x", "until_correct", "average"

typedef struct {
    sb_suite *suite;
    const sb_suite_changes *changes;
    sb_experiment *experiment;
    sb_error *error;
} reader;

static sb_status add_target(reader *in, const json_t *entry) {
    return sb_experiment_add_targets(in->experiment, entry, in->suite->folder, in->changes->hosted,
                                     in->error);
}

static sb_status add_learner(reader *in, const json_t *entry) {
    return sb_experiment_add_learner(in->experiment, entry, in->suite->folder, in->error);
}

static sb_status add_rules(reader *in, const json_t *entry) {
    return sb_experiment_add_rules(in->experiment, entry, in->error);
}

/* One entry may stand without its brackets. */
static sb_status read_list(reader *in, const json_t *object, const char *key,
                           sb_status (*add)(reader *, const json_t *)) {
    const json_t *list = json_object_get(object, key);
    size_t count = json_is_array(list) ? json_array_size(list) : list != NULL;
    for (size_t i = 0; i < count; i++) {
        sb_status status = add(in, json_is_array(list) ? json_array_get(list, i) : list);
        if (status != SB_OK) {
            sb_error_locate(in->error, "`%s`, entry %zu", key, i + 1);
            return status;
        }
    }
    return SB_OK;
}

static sb_status read_listed_seeds(reader *in, const json_t *list) {
    sb_map seen = {0};
    bool usable = json_array_size(list) > 0;
    for (size_t i = 0; usable && i < json_array_size(list); i++) {
        uint64_t seed = (uint64_t)json_integer_value(json_array_get(list, i));
        uint32_t *place = sb_map_at(&seen, seed);
        usable =
            json_is_integer(json_array_get(list, i)) && seed <= greatest_seed && *place == SB_NONE;
        *place = 0;
        sb_vec_push(&in->experiment->seeds, seed);
    }
    sb_map_free(&seen);
    return usable ? SB_OK
                  : sb_fail(in->error, SB_INVALID,
                            "`seeds` takes a count, or a list of different whole numbers");
}

static sb_status read_seeds(reader *in, const json_t *object) {
    const json_t *list = json_object_get(object, "seeds");
    if (json_is_array(list) && !in->changes->seeds)
        return read_listed_seeds(in, list);
    uint64_t count = in->changes->seeds ? in->changes->seeds : 1;
    if (!in->changes->seeds)
        SB_TRY(sb_field_count(object, "seeds", 1, SB_MAX_RUNS, &count, in->error));
    for (uint64_t seed = 1; seed <= count; seed++)
        sb_vec_push(&in->experiment->seeds, seed);
    return SB_OK;
}

static sb_status read_limits(reader *in, const json_t *object) {
    sb_experiment *experiment = in->experiment;
    const json_t *seconds = json_object_get(object, "time_limit");
    if (seconds && !(json_number_value(seconds) > 0))
        return sb_fail(in->error, SB_INVALID, "`time_limit` takes a number of seconds above 0");
    experiment->time_limit = seconds ? json_number_value(seconds) : SB_DEFAULT_TIME_LIMIT;
    experiment->memory_limit = SB_DEFAULT_MEMORY_LIMIT;
    SB_TRY(sb_field_count(object, "memory_limit", 1, SB_MAX_MEMORY_LIMIT, &experiment->memory_limit,
                          in->error));
    if (in->changes->time_limit)
        experiment->time_limit = (double)in->changes->time_limit;
    if (in->changes->memory_limit)
        experiment->memory_limit = in->changes->memory_limit;
    return SB_OK;
}

static sb_status note_name(sb_names *seen, const char *what, const char *name, sb_error *error) {
    uint32_t count = seen->count;
    if (sb_names_add(seen, name) < count)
        return sb_fail(error, SB_INVALID, "two %s are called `%s`; give each its own name", what,
                       name);
    return SB_OK;
}

static sb_status check_names(const sb_experiment *experiment, sb_error *error) {
    sb_names targets = {0}, learners = {0}, rules = {0};
    sb_status status = SB_OK;
    for (size_t i = 0; status == SB_OK && i < experiment->targets.count; i++)
        status = note_name(&targets, "targets", experiment->targets.items[i].name, error);
    for (size_t i = 0; status == SB_OK && i < experiment->learners.count; i++)
        status = note_name(&learners, "algorithms", experiment->learners.items[i].name, error);
    for (size_t i = 0; status == SB_OK && i < experiment->rules.count; i++)
        status = note_name(&rules, "sets of rules", experiment->rules.items[i].name, error);
    sb_names_free(&targets);
    sb_names_free(&learners);
    sb_names_free(&rules);
    return status;
}

static sb_status read_targets(reader *in, const json_t *object) {
    if (in->changes->models)
        return sb_experiment_add_models(in->experiment, in->changes->models, in->error);
    SB_TRY(read_list(in, object, "targets", add_target));
    if (!in->experiment->targets.count && !in->changes->outline)
        return sb_fail(in->error, SB_INVALID,
                       "`targets` must list at least one, unless you give --models FOLDER");
    return SB_OK;
}

static sb_status read_axes(reader *in, const json_t *object) {
    sb_experiment *experiment = in->experiment;
    SB_TRY(read_list(in, object, "algorithms", add_learner));
    if (in->changes->program)
        sb_experiment_add_program(experiment, in->changes->program);
    for (size_t i = 0; i < experiment->learners.count; i++)
        in->suite->has_programs |= experiment->learners.items[i].program != NULL;
    SB_TRY(read_list(in, object, "rules", add_rules));
    if (!experiment->rules.count)
        SB_TRY(add_rules(in, NULL));
    SB_TRY(read_seeds(in, object));
    SB_TRY(read_targets(in, object));
    if (!experiment->learners.count)
        return sb_fail(in->error, SB_INVALID, "`algorithms` must list at least one");
    return check_names(experiment, in->error);
}

static sb_status read_x(reader *in, const json_t *object) {
    SB_TRY(sb_field_optional_text(object, "x", &in->experiment->x, in->error));
    static const char *const parameters[] = {"n", "m", "k", "outputs", "seed", NULL};
    if (sb_find_string(parameters, in->experiment->x) >= 0)
        return SB_OK;
    return sb_fail(in->error, SB_INVALID, "`x` takes n, m, k, outputs or seed");
}

/* The cost of testing until correct has a long tail, so medians are then the default. */
static sb_status read_method(reader *in, const json_t *object) {
    static const char *const averages[] = {"mean", "median", NULL};
    sb_experiment *experiment = in->experiment;
    SB_TRY(sb_field_flag(object, "accuracy", &experiment->accuracy, in->error));
    SB_TRY(sb_field_flag(object, "until_correct", &experiment->until_correct, in->error));
    experiment->until_correct |= in->changes->until_correct;
    unsigned average = experiment->until_correct;
    SB_TRY(sb_choice_parse(json_object_get(object, "average"), "average", averages, &average,
                           in->error));
    experiment->by_median = average;
    return SB_OK;
}

static sb_status count_runs(reader *in) {
    sb_experiment *experiment = in->experiment;
    double runs = (double)experiment->targets.count * (double)experiment->seeds.count *
                  (double)sb_experiment_group_size(experiment);
    if ((double)in->suite->runs + runs > SB_MAX_RUNS)
        return sb_fail(in->error, SB_LIMIT, "a suite may have %d runs at most", SB_MAX_RUNS);
    experiment->first_run = in->suite->runs;
    in->suite->runs += (size_t)runs;
    return SB_OK;
}

static sb_status read_experiment(reader *in, const json_t *object) {
    sb_vec_push(&in->suite->experiments, (sb_experiment){.title = "", .x = "n", .repeats = 1});
    sb_experiment *experiment = in->experiment = &sb_vec_last(&in->suite->experiments);
    if (object != in->suite->json) {
        SB_TRY(sb_field_text(object, "title", &experiment->title, in->error));
        SB_TRY(sb_field_optional_text(object, "description", &experiment->description, in->error));
    }
    for (const sb_experiment *other = in->suite->experiments.items; other < experiment; other++)
        if (!strcmp(other->title, experiment->title))
            return sb_fail(in->error, SB_INVALID, "two experiments have the title `%s`",
                           other->title);
    SB_TRY(read_x(in, object));
    SB_TRY(sb_field_count(object, "repeats", 1, SB_MAX_REPEATS, &experiment->repeats, in->error));
    SB_TRY(read_method(in, object));
    SB_TRY(read_limits(in, object));
    SB_TRY(read_axes(in, object));
    SB_TRY(count_runs(in));
    return experiment->targets.count ? sb_experiment_check(experiment, in->error) : SB_OK;
}

/* What an experiment leaves out, it takes from the top of the suite. */
static sb_status add_experiment(reader *in, const json_t *entry) {
    static const char *const keys[] = {EXPERIMENT_KEYS, NULL};
    SB_TRY(sb_fields_check(entry, keys, in->error));
    json_t *whole = json_copy(in->suite->json);
    json_object_del(whole, "title");
    json_object_del(whole, "description");
    json_object_update(whole, (json_t *)entry);
    sb_status status = read_experiment(in, whole);
    json_decref(whole);
    return status;
}

static sb_status read_suite(reader *in) {
    static const char *const keys[] = {EXPERIMENT_KEYS, "experiments", "format", NULL};
    sb_suite *suite = in->suite;
    uint64_t format = SUITE_FORMAT;
    SB_TRY(sb_field_count(suite->json, "format", 1, UINT32_MAX, &format, in->error));
    if (format > SUITE_FORMAT)
        return sb_fail(in->error, SB_INVALID, "`format` %u needs a later release of Sibyl",
                       (unsigned)format);
    SB_TRY(sb_fields_check(suite->json, keys, in->error));
    SB_TRY(sb_field_optional_text(suite->json, "title", &suite->title, in->error));
    SB_TRY(sb_field_optional_text(suite->json, "description", &suite->description, in->error));
    SB_TRY(read_list(in, suite->json, "experiments", add_experiment));
    return suite->experiments.count ? SB_OK : read_experiment(in, suite->json);
}

static sb_status find_suite(const char *name, sb_suite *suite, sb_error *error) {
    struct stat info;
    const char *standard = sb_standard_suite(name);
    if (standard && (stat(name, &info) != 0 || S_ISDIR(info.st_mode)))
        return sb_json_parse(standard, strlen(standard), &suite->json, error);
    suite->folder = sb_path_folder(name);
    sb_status status = sb_json_read_file(name, &suite->json, error);
    if (status == SB_NOT_FOUND)
        sb_error_set(error, "%s; `sibyl suites` lists the standard suites", error->message);
    return status;
}

sb_status sb_suite_load(const char *name, const sb_suite_changes *changes, sb_suite *suite,
                        sb_error *error) {
    *suite = (sb_suite){.title = basename(name)};
    sb_status status = find_suite(name, suite, error);
    if (status == SB_OK) {
        status = read_suite(&(reader){.suite = suite, .changes = changes, .error = error});
        if (status != SB_OK)
            sb_error_locate(error, "%s", name);
    }
    if (status != SB_OK)
        sb_suite_free(suite);
    return status;
}

static void free_experiment(sb_experiment *experiment) {
    for (size_t i = 0; i < experiment->targets.count; i++)
        sb_suite_target_free(&experiment->targets.items[i]);
    for (size_t i = 0; i < experiment->learners.count; i++)
        free(experiment->learners.items[i].name);
    for (size_t i = 0; i < experiment->rules.count; i++) {
        free(experiment->rules.items[i].name);
        free(experiment->rules.items[i].text);
    }
    sb_vec_free(&experiment->targets);
    sb_vec_free(&experiment->seeds);
    sb_vec_free(&experiment->rules);
    sb_vec_free(&experiment->learners);
}

void sb_suite_free(sb_suite *suite) {
    for (size_t i = 0; i < suite->experiments.count; i++)
        free_experiment(&suite->experiments.items[i]);
    sb_vec_free(&suite->experiments);
    free(suite->folder);
    json_decref(suite->json);
}

/* Takes the lowest digit, in base `count`, off a run's number. */
static size_t digit(size_t *number, size_t count) {
    size_t lowest = *number % count;
    *number /= count;
    return lowest;
}

sb_suite_run sb_suite_run_at(const sb_suite *suite, size_t index) {
    const sb_experiment *experiment = suite->experiments.items;
    size_t earlier_groups = 0;
    for (; experiment < &sb_vec_last(&suite->experiments) && experiment[1].first_run <= index;
         experiment++)
        earlier_groups += experiment->targets.count * experiment->seeds.count;
    size_t number = index - experiment->first_run;
    sb_suite_run run = {.experiment = experiment};
    run.learner = &experiment->learners.items[digit(&number, experiment->learners.count)];
    run.rules = &experiment->rules.items[digit(&number, experiment->rules.count)];
    size_t repeat = digit(&number, experiment->repeats);
    run.group = earlier_groups + number;
    size_t seed = digit(&number, experiment->seeds.count);
    run.target = &experiment->targets.items[number];
    if (run.target->origin == SB_HOSTED) /* one part does them all, as they may take turns */
        run.group -= seed;
    run.target_seed = experiment->seeds.items[seed];
    run.seed = run.target_seed + repeat * REPEAT_STRIDE;
    return run;
}

uint64_t sb_suite_run_id(const sb_suite_run *run) {
    const char *texts[] = {run->experiment->title, run->target->name, run->learner->name,
                           run->rules->name, run->rules->text};
    uint64_t numbers[] = {run->target->hash, run->learner->hash, run->target_seed, run->seed,
                          run->experiment->accuracy + 2U * run->experiment->until_correct};
    uint64_t id = XXH3_64bits(numbers, sizeof numbers);
    for (size_t i = 0; i < SB_COUNT(texts); i++)
        id = XXH3_64bits_withSeed(texts[i], strlen(texts[i]), id);
    return id;
}
