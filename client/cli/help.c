/* Lays out the text of --help from the commands' tables. */
#include "client/cli/help.h"

enum {
    NAME_WIDTH = 18,  /* columns: the longest command fits */
    OPTION_WIDTH = 26 /* columns: a longer option has its help on the next line */
};

static void list_command(FILE *stream, const sb_command *command) {
    fprintf(stream, "  %-*s %s\n", NAME_WIDTH, command->name, command->summary);
}

void sb_help_list(FILE *stream, const sb_command *const *commands, const char *prefix) {
    for (; *commands; commands++)
        if (sb_starts_with((*commands)->name, prefix))
            list_command(stream, *commands);
}

static bool is_for_newcomers(const sb_command *command) {
    static const char *const first[] = {"learn",   "play",  "join", "compete",
                                        "convert", "bench", NULL};
    return sb_find_string(first, command->name) >= 0;
}

static bool starts_group(const sb_command_group *groups, size_t index) {
    return !index || strcmp(groups[index].name, groups[index - 1].name) != 0;
}

void sb_help_overview(FILE *stream, const sb_command *const *commands,
                      const sb_command_group *groups) {
    fputs("Usage: sibyl COMMAND [ARGUMENTS] [OPTIONS]\n\n"
          "Learns hidden automata and OBDDs by asking queries, and runs a sibyld.\n\n"
          "To begin with:\n",
          stream);
    for (size_t i = 0; commands[i]; i++)
        if (is_for_newcomers(commands[i]))
            list_command(stream, commands[i]);
    fputs("\nMore commands:\n", stream);
    for (size_t i = 0; commands[i]; i++)
        if (starts_group(groups, i))
            fprintf(stream, "  help %-*s %s\n", NAME_WIDTH - (int)strlen("help "), groups[i].name,
                    groups[i].title);
    fprintf(stream, "  %-*s Every command\n", NAME_WIDTH, "help all");
    fputs("\nExamples:\n"
          "  sibyl learn --local 'regex:(a|b)*abb' --explain\n"
          "  sibyl play --local catalogue:tomita-4\n"
          "  sibyl learn maze --out maze.dot\n\n"
          "`sibyl COMMAND --help` explains a command, and `sibyl --version` gives the version.\n",
          stream);
}

bool sb_help_group(const sb_command *const *commands, const sb_command_group *groups,
                   const char *name) {
    bool found = false;
    for (size_t i = 0; commands[i]; i++) {
        if (strcmp(name, "all") != 0 && strcmp(name, groups[i].name) != 0)
            continue;
        if (starts_group(groups, i))
            printf("%s%s:\n", found ? "\n" : "", groups[i].title);
        list_command(stdout, commands[i]);
        found = true;
    }
    return found;
}

static void print_option(const sb_option *option) {
    char *usage = sb_format("--%s %s", option->name, option->value ? option->value : "");
    if (strlen(usage) >= OPTION_WIDTH)
        printf("  %s\n  %*s %s\n", usage, OPTION_WIDTH, "", option->help);
    else
        printf("  %-*s %s\n", OPTION_WIDTH, usage, option->help);
    free(usage);
}

static void print_indented(const char *lines) {
    while (*lines) {
        int length = (int)strcspn(lines, "\n");
        printf("  %.*s\n", length, lines);
        lines += length + (lines[length] == '\n');
    }
}

void sb_help_command(const sb_command *command) {
    const char *arguments = command->arguments ? command->arguments : "";
    printf("Usage: sibyl %s %s%s[OPTIONS]\n\n%s.\n", command->name, arguments,
           *arguments ? " " : "", command->summary);
    if (command->details)
        printf("\n%s\n", command->details);
    puts("\nOptions:");
    sb_option_set options = sb_options_gather(command->options);
    for (size_t i = 0; i < options.count; i++)
        print_option(options.items[i]);
    sb_vec_free(&options);
    if (command->examples) {
        puts("\nExamples:");
        print_indented(command->examples);
    }
}
