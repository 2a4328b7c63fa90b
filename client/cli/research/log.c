/* `sibyl log`: summarises, checks or compares query logs. */
#include "client/arguments/options.h"
#include "client/bench/logs/logs.h"
#include "client/cli/output.h"

#include <stdio.h>

static const sb_option options[] = {
    {"check", "SOURCE", "check every answer in the log against this model"},
    {0},
};

static void print_mismatches(const json_t *mismatches) {
    static const char *const keys[] = {"line", "word", "logged", "model", NULL};
    if (!json_array_size(mismatches))
        return;
    putchar('\n');
    sb_print_table(mismatches, keys);
}

static sb_status check(const sb_args *args, json_t **result, sb_error *error) {
    sb_source source;
    SB_TRY(sb_args_source(args, sb_args_text(args, "check"), sb_key_from_seed(SB_DEFAULT_SEED),
                          &source, error));
    sb_status status = sb_log_check(args->words[0], &source.model, result, error);
    sb_source_free(&source);
    return status;
}

static void print_sides(const json_t *first, const json_t *second) {
    static const char *const keys[] = {"", "first", "second", NULL};
    json_t *rows = json_array(), *value;
    const char *key;
    json_object_foreach((json_t *)first, key, value) {
        json_array_append_new(rows, json_pack("{ss sO sO}", "", key, "first", value, "second",
                                              json_object_get(second, key)));
    }
    sb_print_table(rows, keys);
    json_decref(rows);
    putchar('\n');
}

static void print(const json_t *result) {
    json_t *fields = json_copy((json_t *)result);
    if (json_object_get(result, "first"))
        print_sides(json_object_get(result, "first"), json_object_get(result, "second"));
    json_object_del(fields, "first");
    json_object_del(fields, "second");
    json_object_del(fields, "mismatches");
    sb_print_fields(fields);
    json_decref(fields);
    print_mismatches(json_object_get(result, "mismatches"));
}

static sb_status run(const sb_args *args, sb_error *error) {
    bool checking = sb_args_flag(args, "check");
    if (checking && args->count > 1)
        return sb_fail(error, SB_USAGE, "--check takes one log");
    json_t *result;
    SB_TRY(checking           ? check(args, &result, error)
           : args->count == 1 ? sb_log_summarise(args->words[0], &result, error)
                              : sb_log_compare(args->words[0], args->words[1], &result, error));
    if (sb_args_flag(args, "json"))
        sb_print_json(json_incref(result));
    else
        print(result);
    json_int_t wrong = sb_json_integer(result, "wrong");
    json_decref(result);
    return wrong ? sb_fail(error, SB_CONFLICT, "the model disagrees with %lld of the log's answers",
                           wrong)
                 : SB_OK;
}

const sb_command sb_command_log = {
    .name = "log",
    .arguments = "FILE [OTHER]",
    .summary = "Summarise a query log, check it against a model, or compare two",
    .details = "With --check, the exit status is 1 if the model gives any word another answer.",
    .examples = "sibyl log queries.jsonl\n"
                "sibyl log queries.jsonl --check learned.dot\n"
                "sibyl log monday.jsonl tuesday.jsonl",
    .options = {options, sb_source_option_list},
    .run = run,
};
