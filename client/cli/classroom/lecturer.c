/* The commands with which a lecturer runs a lab: `sibyl lab start` to `lab marks`. */
#include "client/arguments/connect.h"
#include "client/cli/classroom/file.h"
#include "client/cli/output.h"
#include "client/remote/socket.h"

#include <stdio.h>

static const sb_option lab_option[] = {
    {"lab", "NAME", "the lab; by default the last to have started"},
    {0},
};

static const sb_option student_option[] = {
    {"student", "NAME", "only this student; by default everyone"},
    {0},
};

/* Releases `more`, as sb_args_pack does. */
static sb_status call_lab(const sb_args *args, const char *call, json_t *more, json_t **result,
                          sb_error *error) {
    json_t *arguments;
    SB_TRY(sb_args_pack(args, (const char *[]){"exercise", NULL}, more, &arguments, error));
    return sb_args_call(args, call, arguments, result, error);
}

static sb_status change_lab(const sb_args *args, const char *call, json_t *more, const char *done,
                            sb_error *error) {
    json_t *result;
    SB_TRY(call_lab(args, call, more, &result, error));
    const char *student = sb_json_text(result, "student");
    sb_text what = {0};
    if (args->count)
        sb_text_printf(&what, "`%s` in ", args->words[0]);
    sb_text_printf(&what, "the lab `%s`", sb_json_text_or_empty(result, "lab"));
    if (student)
        sb_text_printf(&what, " for %s", student);
    sb_report_done(args, result, "%s %s.", done, what.items);
    sb_vec_free(&what);
    return SB_OK;
}

static void add_link(json_t *lab, const sb_remote_options *server) {
    char *site = sb_address_site(server->address, sb_json_text_or_empty(lab, "http"),
                                 sb_json_flag(lab, "https"));
    json_object_set_new(
        lab, "link", json_sprintf("%s/teach#token=%s", site, sb_json_text_or_empty(lab, "token")));
    free(site);
}

static void advise(const char *site) {
    if (strstr(site, "://127.") || strstr(site, "://[::1]"))
        sb_note("Only this machine can reach that address. For a class, start sibyld with "
                "--http 0.0.0.0:7412, and --plaintext or --certificate (docs/guide/teach.md).");
    else if (sb_starts_with(site, "https:"))
        sb_note("Browsers will warn unless the server has a certificate from an authority "
                "(docs/guide/teach.md).");
    sb_note("Keep your link off the projector: whoever has it runs the lab. `sibyl lab link` "
            "replaces it.");
}

static void show(const json_t *lab) {
    sb_print("%s (%s%s)", sb_json_text_or_empty(lab, "title"), sb_json_text_or_empty(lab, "lab"),
             sb_json_flag(lab, "marked") ? ", marked" : "");
    sb_print("  Students go to  %s", sb_json_text_or_empty(lab, "site"));
    sb_print("  Join code       %s", sb_json_text_or_empty(lab, "code"));
    if (sb_json_flag(lab, "roster"))
        sb_print("  Who may join    the roster's students, each with her own code too");
    sb_print("  Your view       %s", sb_json_text_or_empty(lab, "link"));
    advise(sb_json_text_or_empty(lab, "site"));
}

/* Makes a call that gives a lecturer's token, and prints the join code and her link. */
static sb_status announce(const sb_args *args, const char *call, json_t *more, sb_error *error) {
    sb_remote *remote = NULL;
    json_t *arguments, *lab = NULL;
    SB_TRY(sb_args_pack(args, NULL, more, &arguments, error));
    sb_status status = sb_args_connect(args, NULL, &remote, error);
    if (status == SB_OK) {
        status = sb_remote_call(remote, call, json_incref(arguments), &lab, error);
        if (args->count && (status == SB_INVALID || status == SB_LIMIT)) /* in the lab's file */
            sb_error_locate(error, "%s", args->words[0]);
    }
    if (status == SB_OK) {
        add_link(lab, sb_remote_options_of(remote));
        if (sb_args_flag(args, "json"))
            sb_print_json(json_incref(lab));
        else
            show(lab);
        json_decref(lab);
    }
    json_decref(arguments);
    sb_remote_free(remote);
    return status;
}

static const sb_option start_options[] = {
    {"marked", NULL, "give each student her own targets"},
    {"open", NULL, "let anyone join by name, though the course has a roster"},
    {"minutes", "N", "how long it lasts, in place of the lab's own time; 0 for no limit"},
    {"site", "URL", "the address to show students, if the server cannot tell it"},
    {0},
};

static bool is_site(const char *site) {
    const char *host = strstr(site, "://");
    return host && sb_starts_with(site, "http") && sb_is_text(site, strlen(site)) &&
           !strpbrk(host + strlen("://"), "/ ");
}

static sb_status run_start(const sb_args *args, sb_error *error) {
    const char *site = sb_args_text(args, "site");
    uint64_t minutes = 0;
    json_t *lab;
    if (site && !is_site(site))
        return sb_fail(error, SB_USAGE,
                       "--site takes an address such as https://lab.example.org, with no path");
    SB_TRY(sb_args_number(args, "minutes", 0, UINT32_MAX, &minutes, error));
    SB_TRY(sb_lab_file_read(args->words[0], sb_args_flag(args, "marked"), &lab, error));
    if (sb_args_text(args, "minutes"))
        sb_json_set_count(lab, "minutes", minutes);
    return announce(args, "lab.start",
                    json_pack("{so ss* so*}", "definition", lab, "site", site, "open",
                              sb_args_flag(args, "open") ? json_true() : NULL),
                    error);
}

const sb_command sb_command_lab_start = {
    .name = "lab start",
    .arguments = "LAB",
    .summary = "Start a lab, and show its join code and the lecturer's link (organiser)",
    .details =
        "LAB is a ready one (dfa, mealy, moore or obdd) or a lab file.\n"
        "The ready labs' targets are public, so give --marked where marks count. An exercise\n"
        "that is drawn from its `if_marked` then has no hint or solution.",
    .examples = "sibyl lab start dfa --token-file course/organiser.token\n"
                "sibyl lab start week-3.json --marked --minutes 90",
    .options = {start_options, sb_server_options},
    .run = run_start,
};

const sb_command sb_command_lab_list = {
    .name = "lab list",
    .summary = "List the labs that have started (organiser)",
    .examples = "sibyl lab list",
    .options = {sb_server_options},
    .call = {"lab.list", .columns = {"lab", "code", "joined", "marked", "title"},
             .note = "No lab has started. Try `sibyl lab start dfa`."},
};

static sb_status run_show(const sb_args *args, sb_error *error) {
    static const char *const columns[] = {"name", "pseudonym", "points", "state", "why", NULL};
    json_t *view;
    SB_TRY(call_lab(args, "lab.view", NULL, &view, error));
    sb_print_rows(args, json_incref(json_object_get(view, "students")), columns,
                  "Nobody has joined yet.");
    json_decref(view);
    return SB_OK;
}

const sb_command sb_command_lab_show = {
    .name = "lab show",
    .summary = "Show who has joined a lab, who is stuck and who is done",
    .examples = "sibyl lab show",
    .options = {lab_option, sb_server_options},
    .run = run_show,
};

static sb_status run_link(const sb_args *args, sb_error *error) {
    return announce(args, "lab.link", NULL, error);
}

const sb_command sb_command_lab_link = {
    .name = "lab link",
    .summary = "Show a lab's join code, with a new link to the lecturer's view (organiser)",
    .details = "The old link stops working.",
    .examples = "sibyl lab link --lab dfa-2",
    .options = {lab_option, sb_server_options},
    .run = run_link,
};

static const sb_option extend_options[] = {
    {"minutes", "N", "more time; once the lab is over, from now"},
    {"queries", "N", "more membership queries in each exercise, and N/10 hypotheses"},
    {0},
};

static sb_status run_extend(const sb_args *args, sb_error *error) {
    uint64_t minutes = 0, queries = 0;
    SB_TRY(sb_args_number(args, "minutes", 1, UINT32_MAX, &minutes, error));
    SB_TRY(sb_args_number(args, "queries", 1, UINT32_MAX, &queries, error));
    if (!minutes && !queries)
        return sb_fail(error, SB_USAGE, "give --minutes, --queries or both");
    json_t *more =
        json_pack("{so* so*}", "minutes", minutes ? json_integer((json_int_t)minutes) : NULL,
                  "queries", queries ? json_integer((json_int_t)queries) : NULL);
    return change_lab(args, "lab.extend", more, "Extended", error);
}

const sb_command sb_command_lab_extend = {
    .name = "lab extend",
    .summary = "Give the class, or one student, more time or more queries",
    .details = "Where cost is limited, each query also adds 10 to the cost budget.",
    .examples = "sibyl lab extend --minutes 10\n"
                "sibyl lab extend --student 'Ada Lovelace' --queries 50",
    .options = {extend_options, student_option, lab_option, sb_server_options},
    .run = run_extend,
};

static const sb_option reset_options[] = {
    {"force", NULL, "even if the lab has ended, so that the marks cannot be earned again"},
    {0},
};

static sb_status run_reset(const sb_args *args, sb_error *error) {
    return change_lab(args, "lab.reset",
                      sb_args_flag(args, "force") ? json_pack("{sb}", "force", true) : NULL,
                      "Reset", error);
}

const sb_command sb_command_lab_reset = {
    .name = "lab reset",
    .arguments = "EXERCISE",
    .summary = "Let the class, or one student, start an exercise again",
    .details = "The earlier attempt no longer counts. In a marked lab the target is new too.",
    .examples = "sibyl lab reset first --student 'Ada Lovelace'",
    .options = {reset_options, student_option, lab_option, sb_server_options},
    .run = run_reset,
};

static sb_status run_reveal(const sb_args *args, sb_error *error) {
    return change_lab(args, "lab.reveal", NULL, "Revealed", error);
}

const sb_command sb_command_lab_reveal = {
    .name = "lab reveal",
    .arguments = "EXERCISE",
    .summary = "End an exercise, and show each student her target",
    .details = "It cannot be undone. Points that were earned are kept.",
    .examples = "sibyl lab reveal first",
    .options = {lab_option, sb_server_options},
    .run = run_reveal,
};

static sb_status run_sweep(const sb_args *args, sb_error *error) {
    json_t *result;
    SB_TRY(call_lab(args, "lab.sweep", NULL, &result, error));
    sb_report_done(args, result, "Seats freed: %" JSON_INTEGER_FORMAT ".",
                   sb_json_integer(result, "freed"));
    return SB_OK;
}

const sb_command sb_command_lab_sweep = {
    .name = "lab sweep",
    .summary = "Free the seat of each student who has asked nothing",
    .details = "They leave the table and the marks, and can join again as newcomers.",
    .examples = "sibyl lab sweep",
    .options = {lab_option, sb_server_options},
    .run = run_sweep,
};

static sb_status run_close(const sb_args *args, sb_error *error) {
    return change_lab(args, "lab.close", NULL, "Closed", error);
}

const sb_command sb_command_lab_close = {
    .name = "lab close",
    .summary = "End a lab now",
    .details = "Students can still read their work. `sibyl lab extend --minutes N` reopens it.",
    .examples = "sibyl lab close",
    .options = {lab_option, sb_server_options},
    .run = run_close,
};

static sb_status run_marks(const sb_args *args, sb_error *error) {
    json_t *marks;
    SB_TRY(call_lab(args, "lab.marks", NULL, &marks, error));
    if (sb_args_flag(args, "json"))
        sb_print_json(json_incref(marks));
    else
        fputs(sb_json_text_or_empty(marks, "csv"), stdout);
    json_decref(marks);
    return SB_OK;
}

const sb_command sb_command_lab_marks = {
    .name = "lab marks",
    .summary = "Print a lab's marks as CSV",
    .details = "A solved exercise earns all its points. With a roster, the last columns are each\n"
               "student's `id` and `address`.",
    .examples = "sibyl lab marks > marks.csv",
    .options = {lab_option, sb_server_options},
    .run = run_marks,
};
