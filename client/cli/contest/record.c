/* `sibyl record`: a team's queries, as the server recorded them. */
#include "client/cli/contest/ruling.h"
#include "client/cli/output.h"
#include "client/contest/transcript.h"

#include <stdio.h>

static const sb_option options[] = {
    {"task", "NAME", "only the attempts at this task"},
    {0},
};

typedef struct {
    sb_remote *remote;
    bool as_array;
    size_t printed;
} listing;

/* As it comes, since a record can be larger than memory. */
static void print_entry(listing *list, json_t *entry) {
    if (list->as_array)
        putchar(list->printed ? ',' : '[');
    list->printed++;
    sb_print_json(json_incref(entry));
}

static void print_lines(listing *list, json_t *lines) {
    for (size_t i = 0; i < json_array_size(lines); i++)
        print_entry(list, json_array_get(lines, i));
    json_array_clear(lines);
}

/* A whole record starts with the attempt's opening. */
static void note_if_pruned(const json_t *first_page, json_int_t id) {
    const json_t *first = json_array_get(json_object_get(first_page, "queries"), 0);
    if (strcmp(sb_json_text_or_empty(first, "type"), "open") != 0)
        sb_note("note: the attempt with id %" JSON_INTEGER_FORMAT " is not shown whole, since the "
                "journal was pruned",
                id);
}

static sb_status print_queries(listing *list, json_int_t id, sb_transcript *transcript,
                               sb_error *error) {
    json_int_t from = 0;
    do {
        json_t *page, *query;
        size_t i;
        SB_TRY(sb_remote_call(list->remote, "attempt.record",
                              json_pack("{sI sI}", "attempt", id, "from", from), &page, error));
        if (!from)
            note_if_pruned(page, id);
        json_array_foreach(json_object_get(page, "queries"), i, query)
            sb_transcript_add(transcript, query);
        from = sb_json_integer(page, "next");
        json_decref(page);
        if (!from)
            sb_transcript_flush(transcript);
        print_lines(list, transcript->ready);
    } while (from && !ferror(stdout));
    return SB_OK;
}

static sb_status print_attempt(listing *list, json_t *attempt, sb_error *error) {
    json_t *heading = json_pack("{ss}", "type", "attempt");
    json_object_update(heading, attempt);
    print_entry(list, heading);
    json_decref(heading);
    sb_transcript transcript = sb_transcript_new();
    sb_status status = print_queries(list, sb_json_integer(attempt, "id"), &transcript, error);
    sb_transcript_free(&transcript);
    return status;
}

/* Prints the part of the list that follows the id `*after`, which becomes 0 if none does. */
static sb_status print_part(const sb_args *args, listing *list, json_int_t *after,
                            sb_error *error) {
    static const char *const keys[] = {"team", NULL};
    json_t *arguments, *attempts;
    SB_TRY(sb_args_pack(args, keys, json_pack("{sI}", "after", *after), &arguments, error));
    SB_TRY(sb_remote_call(list->remote, "attempt.list", arguments, &attempts, error));
    sb_status status = SB_OK;
    *after = 0;
    for (size_t i = 0; status == SB_OK && i < json_array_size(attempts); i++) {
        status = print_attempt(list, json_array_get(attempts, i), error);
        *after = sb_json_integer(json_array_get(attempts, i), "id");
    }
    json_decref(attempts);
    return status;
}

static sb_status print_attempts(const sb_args *args, listing *list, sb_error *error) {
    json_int_t after = 0;
    do
        SB_TRY(print_part(args, list, &after, error));
    while (after && !ferror(stdout));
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
