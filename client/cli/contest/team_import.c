/* `sibyl team import`: a roster in, and invitations out. */
#include "client/arguments/connect.h"
#include "client/cli/hosting/teams.h"
#include "client/cli/output.h"
#include "client/contest/roster.h"
#include "common/base/csv.h"
#include "common/base/file.h"
#include "common/base/names.h"
#include "common/contest/addresses.h"
#include "common/contest/lookalikes.h"

#include <stdio.h>
#include <unistd.h>

static const sb_option options[] = {
    {"out", "FILE", "write the invitations to this new file, which only you can read"},
    {"dry-run", NULL, "show the teams as they were read, with no server"},
    {0},
};

/* A row for each new team: the roster's own columns, to merge into mail, and the invitation. */
static json_t *invite(const json_t *roster, const json_t *entered, const char *base) {
    json_t *rows = json_array();
    for (size_t i = 0; i < json_array_size(entered); i++) {
        const json_t *team = json_array_get(entered, i);
        const char *token = sb_json_text_or_empty(team, "token");
        if (!*token)
            continue;
        char *invitation = sb_invitation_for(base, token);
        json_t *row = json_pack("{ss ss ss}", "team", sb_json_text_or_empty(team, "name"),
                                "invitation", invitation, "token", token);
        json_object_update_missing(row, json_object_get(json_array_get(roster, i), "details"));
        json_array_append_new(rows, row);
        free(invitation);
    }
    return rows;
}

static void to_csv(const json_t *rows, sb_text *csv) {
    sb_names headings = {0};
    sb_names_add(&headings, "team");
    sb_names_add(&headings, "invitation");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *key;
        json_t *value;
        json_object_foreach(json_array_get(rows, i), key, value) sb_names_add(&headings, key);
    }
    const char **keys = sb_alloc(headings.count + 1, sizeof *keys);
    for (uint32_t i = 0; i < headings.count; i++)
        keys[i] = sb_names_at(&headings, i);
    sb_csv_add_table(csv, rows, keys);
    free(keys);
    sb_names_free(&headings);
}

/* The tokens are told only once: if the file cannot take them, standard output does. */
static sb_status deliver(const sb_args *args, json_t *rows, sb_error *error) {
    const char *path = sb_args_text(args, "out");
    sb_text csv = {0};
    to_csv(rows, &csv);
    sb_status status = path ? sb_file_write(path, csv.items, csv.count, 0600, error) : SB_OK;
    if (sb_args_flag(args, "json"))
        sb_print_json(json_incref(rows));
    else if (!path || status != SB_OK)
        fputs(csv.items, stdout);
    sb_vec_free(&csv);
    return status;
}

static void note_kept_ranks(const json_t *roster, const json_t *entered) {
    for (size_t i = 0; i < json_array_size(entered); i++) {
        const json_t *team = json_array_get(entered, i);
        const json_t *wanted = json_object_get(json_array_get(roster, i), "ranked");
        if (wanted && !json_equal(wanted, json_object_get(team, "ranked")))
            sb_note("note: `%s` stays %sranked; `sibyl team %srank` changes that",
                    sb_json_text_or_empty(team, "name"), json_is_true(wanted) ? "un" : "",
                    json_is_true(wanted) ? "" : "un");
    }
}

static void note_sharer(const char *team, const char *sharer) {
    if (sharer)
        sb_note("note: `%s` has the same mail address as `%s`", team, sharer);
}

static void note_shared_addresses(const json_t *entered) {
    for (size_t i = 0; i < json_array_size(entered); i++) {
        const json_t *team = json_array_get(entered, i);
        note_sharer(sb_json_text_or_empty(team, "name"), sb_json_text(team, "same_address_as"));
    }
}

static sb_status enter(const sb_args *args, sb_remote *remote, json_t *roster, const char *base,
                       sb_error *error) {
    json_t *reply;
    SB_TRY(
        sb_remote_call(remote, "team.import", json_pack("{sO}", "teams", roster), &reply, error));
    const json_t *entered = json_object_get(reply, "teams");
    json_t *rows = invite(roster, entered, base);
    sb_status status = deliver(args, rows, error);
    note_kept_ranks(roster, entered);
    note_shared_addresses(entered);
    sb_note("New teams: %zu. Known already, and keeping their tokens: %zu.", json_array_size(rows),
            json_array_size(entered) - json_array_size(rows));
    if (*sb_json_text_or_empty(reply, "failure"))
        status = sb_fail(error, SB_IO, "the rest were not added: %s",
                         sb_json_text_or_empty(reply, "failure"));
    json_decref(rows);
    json_decref(reply);
    return status;
}

static sb_status import(const sb_args *args, json_t *roster, sb_error *error) {
    const char *path = sb_args_text(args, "out");
    if (path && access(path, F_OK) == 0)
        return sb_fail(error, SB_CONFLICT,
                       "%s is already there, and may hold invitations; choose another name", path);
    if (path)
        SB_TRY(sb_file_check_writable(path, error));
    sb_remote *remote;
    char *base = NULL;
    SB_TRY(sb_args_connect(args, NULL, &remote, error));
    sb_status status = sb_invitation_base(args, remote, &base, error);
    if (status == SB_OK)
        status = enter(args, remote, roster, base, error);
    free(base);
    sb_remote_free(remote);
    return status;
}

/* Checks the rows against each other, as a server with no teams would. */
static sb_status dry_run(const sb_args *args, json_t *roster, sb_error *error) {
    static const char *const keys[] = {"name", "ranked", "details", NULL};
    sb_lookalikes names = {0};
    json_t *directory = json_object();
    sb_status status = SB_OK;
    for (size_t i = 0; status == SB_OK && i < json_array_size(roster); i++) {
        const json_t *team = json_array_get(roster, i);
        const char *name = sb_json_text_or_empty(team, "name");
        json_t *details = json_object_get(team, "details");
        status = sb_lookalikes_check(&names, name, error);
        sb_lookalikes_add(&names, name);
        note_sharer(name, sb_addresses_sharer(directory, name, details));
        sb_addresses_add(directory, name, details);
    }
    if (status == SB_OK)
        sb_print_rows(args, json_incref(roster), keys, "It lists no teams.");
    json_decref(directory);
    sb_lookalikes_free(&names);
    return status;
}

static sb_status run(const sb_args *args, sb_error *error) {
    json_t *roster;
    SB_TRY(sb_roster_read(args->words[0], &roster, error));
    sb_status status =
        sb_args_flag(args, "dry-run") ? dry_run(args, roster, error) : import(args, roster, error);
    json_decref(roster);
    return status;
}

const sb_command sb_command_team_import = {
    .name = "team import",
    .arguments = "ROSTER.csv",
    .summary = "Add the teams of a spreadsheet, and write their invitations (organiser)",
    .details =
        "It needs a column headed `team` or `name`. A column `ranked` may say yes or no; the\n"
        "others are kept as details. Known teams keep their tokens, so a roster that has\n"
        "grown can be imported again, with a new --out for the new teams' invitations.\n"
        "A class list from Moodle or Canvas gives a team for each student.",
    .examples =
        "sibyl team import roster.csv --address contest.example.org:7411 --out invitations.csv",
    .options = {options, sb_invitation_options, sb_server_options},
    .run = run,
};
