/* Finds the command that a command line names, runs it, and turns its status into an exit code. */
#include "client/cli/command_list.h"
#include "client/cli/help.h"
#include "client/cli/output.h"

#include <errno.h>
#include <signal.h>

#define DECLARE(name, group, title) extern const sb_command sb_command_##name;
#define ADDRESS(name, group, title) &sb_command_##name,
#define GROUP(name, group, title) {group, title},

SB_COMMANDS(DECLARE)
static const sb_command *const commands[] = {SB_COMMANDS(ADDRESS) NULL};
static const sb_command_group groups[] = {SB_COMMANDS(GROUP)};

enum {
    EXIT_USAGE = 2
};

/* Options may come before the command, as in `sibyl --server HOST:PORT learn maze`. */
static int first_plain_word(int argc, char **argv) {
    int at = 1;
    while (at < argc && argv[at][0] == '-') {
        bool stands_alone = strchr(argv[at], '=') || !strcmp(argv[at], "--json") ||
                            !strcmp(argv[at], "--help") || !strcmp(argv[at], "-h");
        at += stands_alone ? 1 : 2;
    }
    return SB_MIN(at, argc);
}

/* How many of the NULL-terminated words spell the command's name; 0 if they do not. */
static int words_in_name(const sb_command *command, char **words) {
    size_t first = strcspn(command->name, " ");
    if (strlen(words[0]) != first || strncmp(words[0], command->name, first) != 0)
        return 0;
    if (!command->name[first])
        return 1;
    return words[1] && !strcmp(words[1], command->name + first + 1) ? 2 : 0;
}

/* The command with the longest name that matches, or NULL. */
static const sb_command *find_command(char **words, int *used) {
    const sb_command *found = NULL;
    *used = 0;
    for (const sb_command *const *command = commands; *command; command++)
        if (words_in_name(*command, words) > *used) {
            found = *command;
            *used = words_in_name(*command, words);
        }
    return found;
}

static bool is_help(const char *word) {
    return word && (!strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help"));
}

static bool names_a_group(const char *prefix) {
    for (const sb_command *const *command = commands; *command; command++)
        if (sb_starts_with((*command)->name, prefix))
            return true;
    return false;
}

static int explain_unknown(char **words, bool wants_help) {
    if ((wants_help || is_help(words[1])) && sb_help_group(commands, groups, words[0]))
        return EXIT_SUCCESS;
    char *prefix = sb_format("%s ", words[0]);
    bool group = names_a_group(prefix);
    wants_help = group && (wants_help || is_help(words[1]));
    if (group) {
        fprintf(wants_help ? stdout : stderr, "`sibyl %s` goes on with one of these:\n", words[0]);
        sb_help_list(wants_help ? stdout : stderr, commands, prefix);
    } else {
        sb_note("sibyl: there is no command `%s`; `sibyl help all` lists them", words[0]);
    }
    free(prefix);
    return wants_help ? EXIT_SUCCESS : EXIT_USAGE;
}

static int run(const sb_command *command, int argc, char **argv, bool wants_help) {
    sb_args args;
    sb_error error = {""};
    sb_syntax syntax = {command->name, command->arguments, command->options};
    sb_status status = sb_args_parse(&syntax, argc, argv, &args, &error);
    if (wants_help || sb_args_flag(&args, "help")) {
        sb_help_command(command);
        status = SB_OK;
    } else if (status == SB_OK) {
        status = command->run ? command->run(&args, &error)
                              : sb_plain_call_run(&command->call, &args, &error);
    }
    json_decref(args.given);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        sb_error_set(&error, "cannot write the result: %s", strerror(errno));
        error.message[0] = errno == EPIPE ? '\0' : error.message[0]; /* as after `| head` */
        status = SB_IO;
    }
    if (status != SB_OK && error.message[0])
        sb_note("sibyl: %s", error.message);
    if (status == SB_USAGE)
        sb_note("Try `sibyl %s --help`.", command->name);
    return status == SB_OK ? EXIT_SUCCESS : status == SB_USAGE ? EXIT_USAGE : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    signal(SIGPIPE, SIG_IGN);
    if (argc == 2 && !strcmp(argv[1], "--version"))
        return puts("sibyl " SB_VERSION) < 0;
    bool wants_help = is_help(argv[1]);
    int at = wants_help ? 2 : first_plain_word(argc, argv), used;
    if (at >= argc) {
        sb_help_overview(wants_help ? stdout : stderr, commands, groups);
        return wants_help ? EXIT_SUCCESS : EXIT_USAGE;
    }
    const sb_command *command = find_command(argv + at, &used);
    if (!command)
        return explain_unknown(argv + at, wants_help);
    memmove(argv + at, argv + at + used, (size_t)(argc - at - used + 1) * sizeof *argv);
    return run(command, argc - used, argv, wants_help);
}
