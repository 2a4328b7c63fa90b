#include "client/cli/classroom/lecturer.h"

#include "client/cli/contest/ruling.h"
#include "client/cli/output.h"

const sb_option sb_lab_option[] = {
    {"lab", "NAME", "the lab; by default the last to have started"},
    {0},
};

const sb_option sb_student_option[] = {
    {"student", "NAME", "only this student; by default everyone"},
    {0},
};

static sb_status add_names(const sb_args *args, const char *exercise, json_t *arguments,
                           sb_error *error) {
    const char *const pairs[][2] = {{"lab", sb_args_text(args, "lab")},
                                    {"student", sb_args_text(args, "student")},
                                    {"exercise", exercise}};
    for (size_t i = 0; i < SB_COUNT(pairs); i++)
        if (pairs[i][1] && json_object_set_new(arguments, pairs[i][0], json_string(pairs[i][1]))) {
            json_decref(arguments);
            return sb_fail(error, SB_USAGE, "the %s's name must be UTF-8 text", pairs[i][0]);
        }
    return SB_OK;
}

sb_status sb_lab_call(const sb_args *args, const char *call, json_t *arguments, json_t **result,
                      sb_error *error) {
    arguments = arguments ? arguments : json_object();
    SB_TRY(add_names(args, args->count ? args->words[0] : NULL, arguments, error));
    return sb_args_call(args, call, arguments, result, error);
}

sb_status sb_lab_order(const sb_args *args, const char *call, json_t *arguments, const char *done,
                       sb_error *error) {
    json_t *result;
    SB_TRY(sb_lab_call(args, call, arguments, &result, error));
    sb_report_done(args, result, done);
    return SB_OK;
}

static bool starts_with(const char *text, const char *start) {
    return !strncmp(text, start, strlen(start));
}

/* It names the host that this command reached, so on her own machine it stays off the network. */
static json_t *link_of(const json_t *lab, const char *reached) {
    if (starts_with(reached, "0.0.0.0:") || starts_with(reached, "[::]:"))
        reached = "127.0.0.1:";
    const char *port = strrchr(sb_member_text(lab, "http"), ':');
    return json_sprintf("%s://%.*s%s/teach#token=%s",
                        json_is_true(json_object_get(lab, "https")) ? "https" : "http",
                        (int)(strrchr(reached, ':') - reached), reached, port ? port : "",
                        sb_member_text(lab, "token"));
}

static void advise(const char *site) {
    if (strstr(site, "://127.") || strstr(site, "://[::1]"))
        sb_note("Only this machine can reach that address. For a class, start sibyld with "
                "--http 0.0.0.0:7412, and --plaintext or --certificate (docs/teaching.md).");
    else if (starts_with(site, "https:"))
        sb_note("Browsers will warn unless the server has a certificate from an authority "
                "(docs/teaching.md).");
    sb_note("Keep your link off the projector: whoever has it runs the lab. `sibyl lab link` "
            "replaces it.");
}

static void show(const json_t *lab) {
    sb_print("%s (%s%s)", sb_member_text(lab, "title"), sb_member_text(lab, "lab"),
             json_is_true(json_object_get(lab, "marked")) ? ", marked" : "");
    sb_print("  Students go to  %s", sb_member_text(lab, "site"));
    sb_print("  Join code       %s", sb_member_text(lab, "code"));
    sb_print("  Your view       %s", sb_member_text(lab, "link"));
    advise(sb_member_text(lab, "site"));
}

sb_status sb_lab_announce(const sb_args *args, const char *call, json_t *arguments,
                          sb_error *error) {
    sb_remote *remote = NULL;
    json_t *lab = NULL;
    SB_TRY(add_names(args, NULL, arguments, error));
    sb_status status = sb_args_connect(args, NULL, &remote, error);
    if (status == SB_OK) {
        status = sb_remote_call(remote, call, json_incref(arguments), &lab, error);
        if (args->count && (status == SB_INVALID || status == SB_LIMIT)) /* in the lab's file */
            sb_error_locate(error, "%s", args->words[0]);
    }
    if (status == SB_OK) {
        json_object_set_new(lab, "link", link_of(lab, sb_remote_options_of(remote)->address));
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
