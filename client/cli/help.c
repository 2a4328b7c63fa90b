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
        if (!strncmp((*commands)->name, prefix, strlen(prefix)))
            list_command(stream, *commands);
}

void sb_help_overview(FILE *stream, const sb_command *const *commands,
                      const char *const *headings) {
    fputs("Usage: sibyl COMMAND [ARGUMENTS] [OPTIONS]\n\n"
          "Learns hidden DFAs, Mealy and Moore machines and OBDDs by asking queries, and runs a "
          "sibyld.\n",
          stream);
    for (size_t i = 0; commands[i]; i++) {
        if (!i || strcmp(headings[i], headings[i - 1]) != 0)
            fprintf(stream, "\n%s:\n", headings[i]);
        list_command(stream, commands[i]);
    }
    fputs("\nExamples:\n"
          "  sibyl learn --local dfa:n=100,k=5\n"
          "  sibyl target add maze dfa:n=100,k=5 --token-file data/organiser.token\n"
          "  SIBYL_TOKEN=... sibyl learn maze --out maze.dot\n\n"
          "`sibyl COMMAND --help` explains a command, and `sibyl --version` gives the version.\n",
          stream);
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
