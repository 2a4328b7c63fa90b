#include "client/cli/contest/ruling.h"
#include "client/cli/output.h"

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
        putchar(list->printed++ ? ',' : '[');
    sb_print_json(json_incref(entry));
}

static sb_status print_attempt(listing *list, json_t *attempt, sb_error *error) {
    json_t *heading = json_pack("{ss}", "type", "attempt");
    json_object_update(heading, attempt);
    print_entry(list, heading);
    json_decref(heading);
    json_int_t id = json_integer_value(json_object_get(attempt, "id")), from = 0;
    do {
        json_t *page, *query;
        size_t i;
        SB_TRY(sb_remote_call(list->remote, "attempt.record",
                              json_pack("{sI sI}", "attempt", id, "from", from), &page, error));
        json_array_foreach(json_object_get(page, "queries"), i, query) print_entry(list, query);
        from = json_integer_value(json_object_get(page, "next"));
        json_decref(page);
    } while (from && !ferror(stdout));
    return SB_OK;
}

static sb_status print_attempts(const sb_args *args, listing *list, sb_error *error) {
    static const char *const keys[] = {"team", NULL};
    json_t *arguments, *attempts;
    SB_TRY(sb_args_pack(args, keys, &arguments, error));
    SB_TRY(sb_remote_call(list->remote, "attempt.list", arguments, &attempts, error));
    sb_status status = SB_OK;
    for (size_t i = 0; status == SB_OK && i < json_array_size(attempts); i++)
        status = print_attempt(list, json_array_get(attempts, i), error);
    if (status == SB_OK && list->as_array)
        puts(list->printed ? "]" : "[]");
    else if (!json_array_size(attempts))
        sb_note("There are no such attempts.");
    json_decref(attempts);
    return status;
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
    .most = 1,
    .summary = "Print every query and answer that the server has recorded for a team",
    .details = "JSON Lines, as in a query log, with times, and a line before each attempt. A team\n"
               "reads its own record; the organiser reads anyone's.",
    .examples = "sibyl record owls --task final/dfa-n50-k2/3 > owls.jsonl",
    .options = {options, sb_server_options},
    .run = run,
};
