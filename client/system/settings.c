/* Reads the options that describe a live system. */
#include "client/system/settings.h"

#include "client/remote/socket.h"
#include "common/base/file.h"

#define SOCKET_SCHEME "tcp://"

static const double LONGEST_WAIT = 24 * 60 * 60; /* seconds */

const sb_option sb_system_options[] = {
    {"system", "COMMAND", "a program, or tcp://HOST:PORT, that answers each line with a line"},
    {"alphabet", "A,B,C", "its inputs; @FILE reads them from a file, one a line"},
    {"kind", "KIND", "mealy (the default) or moore; dfa or obdd if it answers a word with 1 or 0"},
    {"variables", "M", "the variables of its OBDD"},
    {"reset", "LINE", "reset it by this line, and not by starting it again"},
    {"jobs", "N", "run N instances of it side by side (1)"},
    {"timeout", "SECONDS", "take this long a silence for the output `" SB_TIMEOUT_OUTPUT "`"},
    {"crash-output", "OUTPUT", "its output once it has exited or hung up, if that is no fault"},
    {"system-timeout", "SECONDS", "give up on it after this long a silence (10)"},
    {0},
};

static sb_status read_seconds(const sb_args *args, const char *name, double *seconds,
                              sb_error *error) {
    const char *typed = sb_args_text(args, name);
    if (!typed)
        return SB_OK;
    char *end;
    *seconds = strtod(typed, &end);
    if (*end || !(*seconds > 0 && *seconds <= LONGEST_WAIT))
        return sb_fail(error, SB_USAGE, "--%s needs seconds, such as 0.5, up to a day; not `%s`",
                       name, typed);
    return SB_OK;
}

static bool is_line(const char *text) {
    return sb_is_text(text, strlen(text)) && !strpbrk(text, "\r\n") && strlen(text) <= SB_MAX_NAME;
}

static sb_status read_line_option(const sb_args *args, const char *name, const char **line,
                                  sb_error *error) {
    *line = sb_args_text(args, name);
    if (*line && !is_line(*line))
        return sb_fail(error, SB_USAGE, "--%s takes one line of UTF-8, of at most %u bytes", name,
                       SB_MAX_NAME);
    return SB_OK;
}

static sb_status add_inputs(char *list, const char *separators, sb_names *inputs, sb_error *error) {
    while (list) {
        const char *name = sb_trim(strsep(&list, separators));
        uint32_t count = inputs->count;
        if (*name && sb_names_add(inputs, name) != count)
            return sb_fail(error, SB_USAGE, "--alphabet has `%s` twice", name);
    }
    return SB_OK;
}

/* An input in a file may hold commas, but a lone one that does is a list. */
static sb_status check_file_of_inputs(const char *path, const sb_names *inputs, sb_error *error) {
    if (!inputs->count)
        return sb_fail(error, SB_USAGE, "%s lists no inputs; put one on each line", path);
    if (inputs->count == 1 && strchr(sb_names_at(inputs, 0), ','))
        return sb_fail(error, SB_USAGE, "%s has only the line `%s`; put one input on each line",
                       path, sb_names_at(inputs, 0));
    return SB_OK;
}

static sb_status read_alphabet(const char *typed, sb_names *inputs, sb_error *error) {
    sb_text list = {0};
    bool is_file = *typed == '@';
    sb_status status = is_file ? sb_file_read_text(typed + 1, &list, error) : SB_OK;
    sb_text_add(&list, is_file ? "" : typed);
    if (status == SB_OK && !sb_is_text(list.items, list.count))
        status = sb_fail(error, SB_INVALID, "--alphabet %s is not UTF-8 text", typed);
    if (status == SB_OK)
        status = sb_text_tidy_lines(&list, error);
    if (status == SB_OK)
        status = add_inputs(list.items, is_file ? "\n" : ",\n", inputs, error);
    sb_vec_free(&list);
    return status == SB_OK && is_file ? check_file_of_inputs(typed + 1, inputs, error) : status;
}

static sb_status read_signature(const sb_args *args, const sb_signature *usual,
                                sb_signature *signature, sb_error *error) {
    const char *kind = sb_args_text(args, "kind"), *alphabet = sb_args_text(args, "alphabet");
    signature->kind = usual ? usual->kind : SB_MEALY;
    if (kind && !sb_kind_parse(kind, &signature->kind))
        return sb_fail(error, SB_USAGE, "`%s` is no kind of machine; try mealy, moore, dfa or obdd",
                       kind);
    if (usual && signature->kind != usual->kind)
        return sb_fail(error, SB_USAGE, "--kind %s is not the model's kind", kind);
    if (usual && !alphabet && !sb_args_flag(args, "variables")) {
        signature->inputs = usual->inputs;
        signature->input_names = sb_names_copy(&usual->input_names);
        return SB_OK;
    }
    bool has_symbols = sb_kind_is_automaton(signature->kind);
    if (has_symbols && sb_args_flag(args, "variables"))
        return sb_fail(error, SB_USAGE, "--variables goes with --kind obdd");
    if (has_symbols && !alphabet)
        return sb_fail(error, SB_USAGE, "--system needs its inputs, as in --alphabet a,b,c");
    if (!has_symbols && (alphabet || !sb_args_flag(args, "variables")))
        return sb_fail(error, SB_USAGE, "--kind %s takes --variables M, and no --alphabet", kind);
    uint64_t variables = 0;
    SB_TRY(sb_args_number(args, "variables", 1, SB_MAX_VARIABLES, &variables, error));
    if (alphabet)
        SB_TRY(read_alphabet(alphabet, &signature->input_names, error));
    signature->inputs = alphabet ? signature->input_names.count : (uint32_t)variables;
    return sb_signature_check(signature, error) == SB_OK ? SB_OK : SB_USAGE;
}

static sb_status read_place(const char *typed, sb_system_settings *settings, sb_error *error) {
    if (!typed || !typed[strspn(typed, " \t")])
        return sb_fail(error, SB_USAGE, "--system needs a command, or tcp://HOST:PORT");
    if (strncmp(typed, SOCKET_SCHEME, strlen(SOCKET_SCHEME)) != 0) {
        settings->command = typed;
        return SB_OK;
    }
    settings->address = typed + strlen(SOCKET_SCHEME);
    const char *port = strrchr(settings->address, ':');
    if (!port || strchr(port, ']') || !sb_address_valid(settings->address))
        return sb_fail(error, SB_USAGE, "a system's address is tcp://HOST:PORT, not `%s`", typed);
    return SB_OK;
}

static sb_status check_together(const sb_system_settings *settings, sb_error *error) {
    const sb_signature *signature = &settings->signature;
    if (!sb_kind_has_outputs(signature->kind) && (settings->timeout || settings->crash_output))
        return sb_fail(error, SB_USAGE,
                       "--timeout and --crash-output give outputs, and --kind %s has only 1 and 0",
                       sb_kind_name(signature->kind));
    if (sb_kinds[signature->kind].answer == SB_ANSWER_STATES && !settings->reset)
        return sb_fail(error, SB_USAGE, "--kind %s needs --reset, whose reply is the first output",
                       sb_kind_name(signature->kind));
    if (settings->reset && sb_names_find(&signature->input_names, settings->reset) != SB_NONE)
        return sb_fail(error, SB_USAGE, "`%s` cannot be both the reset and an input",
                       settings->reset);
    return SB_OK;
}

sb_status sb_args_system(const sb_args *args, sb_system_settings *settings, sb_error *error) {
    return sb_args_system_like(args, NULL, settings, error);
}

sb_status sb_args_system_like(const sb_args *args, const sb_signature *usual,
                              sb_system_settings *settings, sb_error *error) {
    *settings = (sb_system_settings){.patience = SB_SYSTEM_PATIENCE};
    uint64_t jobs = 1;
    SB_TRY(read_place(sb_args_text(args, "system"), settings, error));
    SB_TRY(read_signature(args, usual, &settings->signature, error));
    SB_TRY(read_line_option(args, "reset", &settings->reset, error));
    SB_TRY(read_line_option(args, "crash-output", &settings->crash_output, error));
    SB_TRY(read_seconds(args, "timeout", &settings->timeout, error));
    SB_TRY(read_seconds(args, "system-timeout", &settings->patience, error));
    SB_TRY(sb_args_number(args, "jobs", 1, SB_MAX_INSTANCES, &jobs, error));
    settings->jobs = (uint32_t)jobs;
    return check_together(settings, error);
}
