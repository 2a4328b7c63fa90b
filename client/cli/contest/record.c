/* `sibyl record`: a team's queries, as the server recorded them. */
#include "client/cli/contest/ruling.h"
#include "client/cli/output.h"
#include "client/contest/transcript.h"
#include "client/remote/paging.h"

#include <stdio.h>

static const sb_option options[] = {
    {"task", "NAME", "only the attempts at this task"},
    {0},
};

typedef struct {
    sb_remote *remote;
    bool as_array;
    size_t printed;
    /* Of the attempt in hand. */
    bool has_opening; /* as a whole record does */
    sb_transcript transcript;
} listing;

/* As it comes, since a record can be larger than memory. */
static void print_entry(listing *list, json_t *entry) {
    if (list->as_array)
        putchar(list->printed ? ',' : '[');
    list->printed++;
    sb_print_json(json_incref(entry));
}

/* A failure only stops the listing: `main` tells why. */
static sb_status print_ready(listing *list, sb_error *error) {
    json_t *lines = list->transcript.ready;
    for (size_t i = 0; i < json_array_size(lines); i++)
        print_entry(list, json_array_get(lines, i));
    json_array_clear(lines);
    return ferror(stdout) ? sb_fail(error, SB_IO, "cannot write the record") : SB_OK;
}

static sb_status print_line(void *context, json_t *line, sb_error *error) {
    listing *list = context;
    list->has_opening |= !strcmp(sb_json_text_or_empty(line, "type"), "open");
    sb_transcript_add(&list->transcript, line);
    return print_ready(list, error);
}

static sb_status print_queries(listing *list, json_int_t id, sb_error *error) {
    list->has_opening = false;
    SB_TRY(sb_remote_each_line(list->remote, id, print_line, list, error));
    if (!list->has_opening)
        sb_note("note: the attempt with id %" JSON_INTEGER_FORMAT " is not shown whole, since the "
                "journal was pruned",
                id);
    sb_transcript_flush(&list->transcript);
    return print_ready(list, error);
}

static sb_status print_attempt(void *context, json_t *attempt, sb_error *error) {
    listing *list = context;
    json_t *heading = json_pack("{ss}", "type", "attempt");
    json_object_update(heading, attempt);
    print_entry(list, heading);
    json_decref(heading);
    list->transcript = sb_transcript_new();
    sb_status status = print_queries(list, sb_json_integer(attempt, "id"), error);
    sb_transcript_free(&list->transcript);
    return status;
}

static sb_status print_attempts(const sb_args *args, listing *list, sb_error *error) {
    static const char *const keys[] = {"team", NULL};
    json_t *filter;
    SB_TRY(sb_args_pack(args, keys, json_object(), &filter, error));
    SB_TRY(sb_remote_each_attempt(list->remote, filter, print_attempt, list, NULL, error));
    if (list->as_array)
        puts(list->printed ? "]" : "[]");
    else if (!list->printed)
        sb_note("There are no such attempts.");
    return SB_OK;
}

static sb_status run(const sb_args *args, sb_error *error) {
    listing list = {.as_array = sb_args_flag(args, "json")};
    SB_TRY(sb_args_connect(args, NULL, &list.remote, error));
    sb_status status = print_attempts(args, &list, error);
    sb_remote_free(list.remote);
    return status;
}

const sb_command sb_command_record = {
    .name = "record",
    .arguments = "[TEAM]",
    .summary = "Print every query and answer that the server has recorded for a team",
    .details = "JSON Lines, as in a query log, with times, and a line before each attempt. A team\n"
               "reads its own record; the organiser reads anyone's.",
    .examples = "sibyl record owls --task final/dfa-n50-k2/3 > owls.jsonl",
    .options = {options, sb_server_options},
    .run = run,
};
