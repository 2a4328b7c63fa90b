/* `sibyl lab roster`: a class list in, and each student's own code out. */
#include "client/arguments/connect.h"
#include "client/cli/output.h"
#include "client/contest/students.h"

static const sb_option options[] = {
    {"renew", "STUDENT", "replace the code of the student with this name, ID or address"},
    {0},
};

static sb_status read_students(const char *path, json_t *arguments, sb_error *error) {
    sb_sheet sheet;
    json_t *students, *student, *sent = json_array();
    json_object_set_new(arguments, "students", sent);
    SB_TRY(sb_students_read(path, &sheet, &students, error));
    size_t i;
    json_array_foreach(students, i, student) {
        json_array_append_new(sent, json_pack("{ss ss ss}", "name", sb_json_text(student, "label"),
                                              "id", sb_json_text_or_empty(student, "id"), "address",
                                              sb_json_text_or_empty(student, "address")));
    }
    json_decref(students);
    sb_sheet_free(&sheet);
    return SB_OK;
}

static sb_status read_arguments(const sb_args *args, json_t *arguments, sb_error *error) {
    const char *renew = sb_args_text(args, "renew");
    if (renew && args->count)
        return sb_fail(error, SB_USAGE, "give a roster or --renew, not both");
    if (renew && json_object_set_new(arguments, "student", json_string(renew)))
        return sb_fail(error, SB_USAGE, "the student's name must be UTF-8 text");
    return args->count ? read_students(args->words[0], arguments, error) : SB_OK;
}

static void tell_changes(const json_t *result) {
    json_t *lab;
    size_t i;
    sb_note("Students: %zu. New: %lld. No longer on the roster: %lld.",
            json_array_size(json_object_get(result, "students")), sb_json_integer(result, "added"),
            sb_json_integer(result, "dropped"));
    json_array_foreach(json_object_get(result, "open"), i, lab) {
        sb_note("note: the lab `%s` started without the roster, so it still takes any name",
                json_string_value(lab));
    }
}

static void print_codes(const sb_args *args, json_t *students) {
    static const char *const columns[] = {"name", "id", "address", "code", NULL};
    if (sb_args_flag(args, "json"))
        sb_print_json(json_incref(students));
    else
        sb_print_csv(students, columns);
}

static sb_status run(const sb_args *args, sb_error *error) {
    const char *call = args->count                   ? "lab.enrol"
                       : sb_args_text(args, "renew") ? "lab.renew"
                                                     : "lab.roster";
    json_t *arguments = json_object(), *result;
    sb_status status = read_arguments(args, arguments, error);
    if (status != SB_OK) {
        json_decref(arguments);
        return status;
    }
    SB_TRY(sb_args_call(args, call, arguments, &result, error));
    print_codes(args, json_object_get(result, "students"));
    if (args->count)
        tell_changes(result);
    json_decref(result);
    return SB_OK;
}

const sb_command sb_command_lab_roster = {
    .name = "lab roster",
    .arguments = "[ROSTER.csv]",
    .summary = "Set the course's students, and print each one's own code as CSV (organiser)",
    .details =
        "ROSTER.csv is a class list as Moodle or Canvas exports it. Labs that start afterwards\n"
        "take only its students. A newer list replaces it, and nobody's code changes. With no\n"
        "file, the codes are printed again.",
    .examples = "sibyl lab roster participants.csv > codes.csv\n"
                "sibyl lab roster --renew ada@example.org",
    .options = {options, sb_server_options},
    .run = run,
};
