/* Reads a suite's learners and rules, and hashes what their runs depend on. */
#include "client/bench/entries.h"

#include "common/base/file.h"
#include "common/base/hash.h"
#include "common/learn/registry.h"
#include "common/rules/json.h"

#include <sys/stat.h>

static uint64_t hash_text(const char *text, uint64_t so_far) {
    return XXH3_64bits_withSeed(text, text ? strlen(text) : 0, so_far);
}

static uint64_t hash_file(const char *path, uint64_t so_far) {
    struct stat info;
    sb_text contents = {0};
    sb_error ignored;
    if (stat(path, &info) == 0 && S_ISREG(info.st_mode) &&
        sb_file_read(path, &contents, &ignored) == SB_OK)
        so_far = XXH3_64bits_withSeed(contents.items, contents.count, so_far);
    sb_vec_free(&contents);
    return so_far;
}

/* Takes in the files that the command names before any redirection, so that a sweep does not
 * resume from the rows of a program that has since been edited. */
static uint64_t hash_program(const sb_suite_learner *learner, uint64_t so_far) {
    char *words = sb_strdup(learner->program), *rest = words;
    words[strcspn(words, ">")] = '\0';
    for (const char *word; (word = strtok_r(rest, " \t'\";:", &rest));) {
        char *path = sb_path_from(learner->folder, word);
        so_far = hash_file(path, so_far);
        free(path);
    }
    free(words);
    return so_far;
}

static void add(sb_experiment *experiment, sb_suite_learner learner, const char *name) {
    const char *what = learner.program ? learner.program : learner.algorithm;
    const char *tester = learner.tester_text;
    sb_text spelled = {0};
    sb_text_add(&spelled, name ? name : what);
    if (!name && tester)
        sb_text_printf(&spelled, " + %s", tester);
    if (!name && learner.effort > 0)
        sb_text_printf(&spelled, ", effort %g", learner.effort);
    learner.name = spelled.items;
    learner.named = name;
    sb_string_defuse(learner.name);
    learner.hash = hash_text(what, hash_text(tester, learner.no_cache));
    if (learner.effort > 0)
        learner.hash = XXH3_64bits_withSeed(&learner.effort, sizeof learner.effort, learner.hash);
    if (learner.program)
        learner.hash = hash_program(&learner, learner.hash);
    sb_vec_push(&experiment->learners, learner);
}

void sb_experiment_add_program(sb_experiment *experiment, const char *command) {
    add(experiment, (sb_suite_learner){.program = command}, NULL);
}

static sb_status read_learner(const json_t *entry, sb_suite_learner *learner, const char **name,
                              sb_error *error) {
    static const char *const keys[] = {"name",   "algorithm", "program", "tester",
                                       "effort", "cache",     NULL};
    bool cache = true;
    SB_TRY(sb_fields_check(entry, keys, error));
    SB_TRY(sb_field_optional_text(entry, "name", name, error));
    SB_TRY(sb_field_optional_text(entry, "algorithm", &learner->algorithm, error));
    SB_TRY(sb_field_optional_text(entry, "program", &learner->program, error));
    SB_TRY(sb_field_optional_text(entry, "tester", &learner->tester_text, error));
    SB_TRY(sb_field_flag(entry, "cache", &cache, error));
    learner->no_cache = !cache;
    const json_t *effort = json_object_get(entry, "effort");
    learner->effort = json_number_value(effort);
    if (effort && learner->effort <= 0)
        return sb_fail(error, SB_INVALID, "`effort` takes a number above 0, such as 0.5 or 10");
    if (!learner->algorithm == !learner->program)
        return sb_fail(error, SB_INVALID, "give either `algorithm` or `program`");
    return learner->tester_text ? sb_tester_parse(learner->tester_text, &learner->tester, error)
                                : SB_OK;
}

sb_status sb_experiment_add_learner(sb_experiment *experiment, const json_t *entry,
                                    const char *folder, sb_error *error) {
    sb_suite_learner learner = {.algorithm = json_string_value(entry), .folder = folder};
    const char *name = NULL;
    if ((!learner.algorithm && read_learner(entry, &learner, &name, error) != SB_OK) ||
        (learner.algorithm && sb_learner_check_name(learner.algorithm, error) != SB_OK))
        return SB_INVALID;
    add(experiment, learner, name);
    return SB_OK;
}

/* On one line, with sorted keys and no name. */
static char *spell_rules(const json_t *entry) {
    json_t *rules = entry ? json_deep_copy(entry) : json_object();
    json_object_del(rules, "name");
    char *text = json_dumps(rules, JSON_SORT_KEYS | JSON_REAL_PRECISION(9));
    json_decref(rules);
    return text;
}

sb_status sb_experiment_add_rules(sb_experiment *experiment, const json_t *entry, sb_error *error) {
    static const char *const keys[] = {"name", NULL};
    sb_suite_rules read = {.rules = sb_rules_default()};
    const char *name = NULL;
    if (entry)
        SB_TRY(sb_rules_check_keys(entry, SB_IN_SUITE, keys, error));
    SB_TRY(sb_field_optional_text(entry, "name", &name, error));
    SB_TRY(sb_rules_read(entry, SB_IN_SUITE, &read.rules, &read.budget_multiple, error));
    read.has_cost_budget = json_object_get(entry, "cost_budget");
    read.text = spell_rules(entry);
    read.name = sb_strdup(name ? name : json_object_size(entry) ? read.text : "");
    sb_string_defuse(read.name);
    sb_vec_push(&experiment->rules, read);
    return SB_OK;
}
