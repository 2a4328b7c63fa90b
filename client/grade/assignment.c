/* Reads an assignment's file into the experiments of a suite. */
#include "client/grade/assignment.h"

#include "client/bench/entries.h"
#include "client/bench/feasibility.h"
#include "client/bench/targets.h"
#include "common/base/file.h"
#include "common/rules/json.h"

enum {
    USUAL_RUNS = 5, /* few, yet enough that a program which is often wrong seldom gets full marks */
    /* Limit (homework): a check's `points`, and its `time_limit`. */
    SB_MAX_CHECK_AMOUNT = 1000000,
};

const char *const sb_mark_columns[] = {"student", "id",     "site",    "late",
                                       "points",  "out of", "problem", NULL};

static const char *const check_keys[] = {"name",       "target",       "points", "runs",
                                         "time_limit", "memory_limit", "credit", NULL};

static sb_status read_amount(const json_t *entry, const char *key, double least, double *amount,
                             sb_error *error) {
    const json_t *given = json_object_get(entry, key);
    if (json_is_string(given))
        return sb_fail(error, SB_INVALID, "`%s` takes a number, with no quotes", key);
    if (given)
        *amount = json_is_number(given) ? json_number_value(given) : -1;
    if (*amount < least || *amount > SB_MAX_CHECK_AMOUNT)
        return sb_fail(error, SB_INVALID, "`%s` takes a number from %g to %d", key, least,
                       SB_MAX_CHECK_AMOUNT);
    return SB_OK;
}

static sb_status read_target(const json_t *entry, const char *folder, sb_experiment *experiment,
                             sb_error *error) {
    const json_t *target = json_object_get(entry, "target");
    if (!json_is_string(target) && !json_is_object(target))
        return sb_fail(error, SB_INVALID, "`target` takes a source, such as \"dfa:n=10,k=2\"");
    SB_TRY(sb_experiment_add_targets(experiment, target, folder, false, error));
    if (experiment->targets.items->origin == SB_HOSTED)
        return sb_fail(error, SB_INVALID, "`target` cannot be a server's");
    return SB_OK;
}

static sb_status read_rules(const json_t *entry, sb_experiment *experiment, sb_error *error) {
    json_t *rules = json_deep_copy(entry);
    for (const char *const *key = check_keys; *key; key++)
        json_object_del(rules, *key);
    sb_status status = sb_experiment_add_rules(experiment, rules, error);
    json_decref(rules);
    return status;
}

static sb_status add_textbook(sb_assignment *assignment, sb_check *check, sb_experiment *experiment,
                              sb_error *error) {
    const sb_suite_target *target = experiment->targets.items;
    sb_kind kind =
        target->origin == SB_FIXED ? target->loaded.model.machine.kind : target->shape.kind;
    check->textbook = sb_kind_is_automaton(kind) ? "lstar" : "qlearn";
    SB_TRY(sb_field_optional_text(assignment->suite.json, "textbook", &check->textbook, error));
    /* The experiment borrows the name, so it must not be the entry's own. */
    json_t *entry = json_string(check->textbook);
    sb_status status = sb_experiment_add_learner(experiment, entry, NULL, error);
    if (status == SB_OK)
        experiment->learners.items->algorithm = check->textbook;
    json_decref(entry);
    return status;
}

static sb_status read_name(const json_t *entry, const sb_suite *suite, sb_experiment *experiment,
                           sb_error *error) {
    SB_TRY(sb_field_text(entry, "name", &experiment->title, error));
    bool taken = sb_find_string(sb_mark_columns, experiment->title) >= 0;
    for (const sb_experiment *other = suite->experiments.items; other < experiment; other++)
        taken = taken || !strcmp(other->title, experiment->title);
    return taken ? sb_fail(error, SB_INVALID,
                           "marks.csv has a column `%s` already; choose another name",
                           experiment->title)
                 : SB_OK;
}

static sb_status read_check(sb_assignment *assignment, const json_t *entry, sb_error *error) {
    static const char *const credits[] = {"right", "score", NULL};
    sb_suite *suite = &assignment->suite;
    sb_vec_push(&assignment->checks, (sb_check){.points = -1, .runs = USUAL_RUNS});
    sb_vec_push(&suite->experiments, (sb_experiment){.repeats = 1,
                                                     .time_limit = SB_DEFAULT_CHECK_SECONDS,
                                                     .memory_limit = SB_DEFAULT_CHECK_MEMORY});
    sb_check *check = &sb_vec_last(&assignment->checks);
    sb_experiment *experiment = &sb_vec_last(&suite->experiments);
    SB_TRY(sb_rules_check_keys(entry, SB_IN_SUITE, check_keys, error));
    SB_TRY(read_name(entry, suite, experiment, error));
    SB_TRY(read_amount(entry, "points", 0, &check->points, error));
    SB_TRY(read_amount(entry, "time_limit", 0.01, &experiment->time_limit, error));
    SB_TRY(sb_field_count(entry, "runs", 1, SB_MAX_CHECK_RUNS, &check->runs, error));
    SB_TRY(sb_field_count(entry, "memory_limit", 1, SB_MAX_MEMORY_LIMIT, &experiment->memory_limit,
                          error));
    unsigned credit = 0;
    SB_TRY(sb_choice_parse(json_object_get(entry, "credit"), "credit", credits, &credit, error));
    experiment->accuracy = check->by_score = credit;
    SB_TRY(read_target(entry, suite->folder, experiment, error));
    SB_TRY(read_rules(entry, experiment, error));
    SB_TRY(add_textbook(assignment, check, experiment, error));
    return sb_experiment_check(experiment, error);
}

static sb_status read_files(sb_assignment *assignment, sb_error *error) {
    const json_t *list = json_object_get(assignment->suite.json, "files");
    const char *folder = assignment->suite.folder;
    bool usable = !list || json_is_array(list);
    for (size_t i = 0; usable && i < json_array_size(list); i++) {
        const char *name = json_string_value(json_array_get(list, i));
        if (!(usable = name))
            break;
        char *path = sb_path_from(folder, name);
        sb_names_add(&assignment->files, path);
        free(path);
    }
    return usable ? SB_OK : sb_fail(error, SB_INVALID, "`files` takes a list of paths");
}

static void split_command(sb_assignment *assignment) {
    char *words = sb_strdup(assignment->run), *rest = words;
    for (const char *word; (word = strtok_r(rest, " \t\n'\";&|<>()", &rest));)
        sb_names_add(&assignment->run_words, strncmp(word, "./", 2) ? word : word + 2);
    free(words);
}

static sb_status read_assignment(sb_assignment *assignment, sb_error *error) {
    static const char *const keys[] = {"title", "run", "textbook", "files", "checks", NULL};
    const json_t *json = assignment->suite.json, *checks = json_object_get(json, "checks");
    SB_TRY(sb_fields_check(json, keys, error));
    SB_TRY(sb_field_optional_text(json, "title", &assignment->suite.title, error));
    SB_TRY(sb_field_text(json, "run", &assignment->run, error));
    split_command(assignment);
    SB_TRY(read_files(assignment, error));
    if (!json_array_size(checks) || json_array_size(checks) > SB_MAX_CHECKS)
        return sb_fail(error, SB_INVALID, "`checks` takes a list of 1 to %d checks", SB_MAX_CHECKS);
    for (size_t i = 0; i < json_array_size(checks); i++)
        if (read_check(assignment, json_array_get(checks, i), error) != SB_OK) {
            sb_error_locate(error, "check %zu", i + 1);
            return SB_INVALID;
        }
    return SB_OK;
}

sb_status sb_assignment_load(const char *path, sb_assignment *assignment, sb_error *error) {
    *assignment = (sb_assignment){.suite = {.folder = sb_path_folder(path), .has_programs = true}};
    SB_TRY(sb_json_read_file(path, &assignment->suite.json, error));
    sb_status status = read_assignment(assignment, error);
    if (status != SB_OK)
        sb_error_locate(error, "%s", path);
    return status;
}

void sb_assignment_free(sb_assignment *assignment) {
    sb_names_free(&assignment->run_words);
    sb_names_free(&assignment->files);
    sb_vec_free(&assignment->checks);
    sb_suite_free(&assignment->suite);
}
