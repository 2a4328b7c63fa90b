/* Parses a command line with getopt_long, and reads the options' values. */
#include "client/arguments/args.h"

#include <ctype.h>
#include <getopt.h>
#include <inttypes.h>

enum {
    FIRST_OPTION = 256 /* what getopt_long returns for option 0 */
};

sb_option_set sb_options_gather(const sb_option *const *lists) {
    static const sb_option common[] = {
        {"json", NULL, "print the result as one JSON value"},
        {"help", NULL, "show this help"},
    };
    sb_option_set set = {0};
    for (size_t list = 0; list < SB_OPTION_LISTS && lists[list]; list++)
        for (const sb_option *option = lists[list]; option->name; option++)
            sb_vec_push(&set, option);
    for (size_t i = 0; i < SB_COUNT(common); i++)
        sb_vec_push(&set, &common[i]);
    return set;
}

static sb_status refuse_option(int code, const char *typed, sb_error *error) {
    if (code == ':')
        return sb_fail(error, SB_USAGE, "%s needs a value", typed);
    if (optopt >= FIRST_OPTION)
        return sb_fail(error, SB_USAGE, "%.*s takes no value", (int)strcspn(typed, "="), typed);
    if (optopt)
        return sb_fail(error, SB_USAGE,
                       "unknown option -%c; put -- before an argument that starts with a dash",
                       optopt);
    return sb_fail(error, SB_USAGE, "unknown option %s", typed);
}

static sb_status read_options(const struct option *table, int argc, char **argv, json_t *given,
                              sb_error *error) {
    for (int code; (code = getopt_long(argc, argv, ":h", table, NULL)) != -1;) {
        if (code == ':' || code == '?')
            return refuse_option(code, argv[optind - 1], error);
        const char *name = code == 'h' ? "help" : table[code - FIRST_OPTION].name;
        /* Unchecked, since a path need not be UTF-8. */
        json_object_set_new(given, name, json_string_nocheck(optarg ? optarg : ""));
    }
    return SB_OK;
}

/* As in "NAME | --system COMMAND", where the option's value takes the place of the arguments. */
static bool has_stand_in(const sb_syntax *syntax, const sb_args *args) {
    bool found = false;
    for (const char *at = syntax->arguments; at && !found && (at = strstr(at, "| --"));) {
        at += strlen("| --");
        const json_t *value = json_object_getn(args->given, at, strcspn(at, " "));
        found = json_string_length(value);
    }
    return found;
}

static sb_status check_count(const sb_syntax *syntax, const sb_args *args, sb_error *error) {
    size_t least = 0, most = 0;
    const char *expected = has_stand_in(syntax, args) ? NULL : syntax->arguments;
    for (const char *at = expected; at && (isupper(*at) || *at == '['); most++) {
        least += *at != '[';
        at += strcspn(at, " ");
        at += *at == ' ';
    }
    if (args->count < least)
        return sb_fail(error, SB_USAGE, "`%s` needs %s", syntax->name, syntax->arguments);
    if (args->count > most && !(most && strstr(syntax->arguments, "...")))
        return sb_fail(error, SB_USAGE, "`%s` is one argument too many for `%s`", args->words[most],
                       syntax->name);
    return SB_OK;
}

sb_status sb_args_parse(const sb_syntax *syntax, int argc, char **argv, sb_args *args,
                        sb_error *error) {
    sb_option_set options = sb_options_gather(syntax->options);
    struct option *table = sb_alloc(options.count + 1, sizeof *table);
    for (size_t i = 0; i < options.count; i++)
        table[i] = (struct option){options.items[i]->name,
                                   options.items[i]->value ? required_argument : no_argument, NULL,
                                   FIRST_OPTION + (int)i};
    *args = (sb_args){.given = json_object()};
    sb_status status = read_options(table, argc, argv, args->given, error);
    free(table);
    sb_vec_free(&options);
    args->words = argv + optind;
    args->count = (size_t)(argc - optind);
    return status != SB_OK || sb_args_flag(args, "help") ? status
                                                         : check_count(syntax, args, error);
}

const char *sb_args_text(const sb_args *args, const char *name) {
    return sb_json_text(args->given, name);
}

bool sb_args_flag(const sb_args *args, const char *name) {
    return sb_args_text(args, name) != NULL;
}

sb_status sb_args_number(const sb_args *args, const char *name, uint64_t least, uint64_t most,
                         uint64_t *number, sb_error *error) {
    const char *typed = sb_args_text(args, name);
    if (typed && (!sb_parse_number(typed, number) || *number < least || *number > most))
        return sb_fail(error, SB_USAGE,
                       "--%s needs a whole number from %" PRIu64 " to %" PRIu64 ", not `%s`", name,
                       least, most, typed);
    return SB_OK;
}

sb_status sb_args_refuse(const sb_args *args, const sb_option *list, const char *why,
                         sb_error *error) {
    for (; list->name; list++)
        if (sb_args_flag(args, list->name))
            return sb_fail(error, SB_USAGE, "--%s %s", list->name, why);
    return SB_OK;
}
