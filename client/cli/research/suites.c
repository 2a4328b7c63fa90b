/* `sibyl suites`: the standard suites. */
#include "client/bench/standard.h"
#include "client/bench/suite.h"
#include "client/cli/command.h"
#include "client/cli/output.h"

#include <stdio.h>

static sb_status describe(const char *name, json_t *rows, sb_error *error) {
    sb_suite suite;
    SB_TRY(sb_suite_load(name, &(sb_suite_changes){.outline = true}, &suite, error));
    json_array_append_new(rows,
                          json_pack("{ss so ss}", "name", name, "runs",
                                    suite.runs ? json_integer((json_int_t)suite.runs) : json_null(),
                                    "title", suite.title));
    sb_suite_free(&suite);
    return SB_OK;
}

static sb_status list(const sb_args *args, sb_error *error) {
    static const char *const keys[] = {"name", "runs", "title", NULL};
    json_t *rows = json_array();
    sb_status status = SB_OK;
    for (size_t i = 0; status == SB_OK && sb_standard_suite_name(i); i++)
        status = describe(sb_standard_suite_name(i), rows, error);
    if (status == SB_OK)
        sb_print_rows(args, json_incref(rows), keys, "");
    json_decref(rows);
    return status;
}

static sb_status run(const sb_args *args, sb_error *error) {
    if (!args->count)
        return list(args, error);
    const char *text = sb_standard_suite(args->words[0]);
    if (!text)
        return sb_fail(error, SB_NOT_FOUND, "there is no suite `%s`; `sibyl suites` lists them",
                       args->words[0]);
    fputs(text, stdout);
    return SB_OK;
}

const sb_command sb_command_suites = {
    .name = "suites",
    .arguments = "[NAME]",
    .summary = "List the standard suites of `sibyl bench`, or print one",
    .examples = "sibyl suites\n"
                "sibyl suites zulu > my_suite.json",
    .run = run,
};
