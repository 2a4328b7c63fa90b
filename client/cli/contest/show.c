/* Prints contests, standings and an audit's findings. */
#include "client/cli/contest/show.h"

#include "client/cli/output.h"
#include "client/contest/tables.h"

#include <inttypes.h>
#include <stdio.h>

const sb_option sb_standings_options[] = {
    {"csv", NULL, "print CSV, with a column for each cell"},
    {"cells", NULL, "print each team's score in each cell"},
    {0},
};

static void show_section(const char *heading, const json_t *rows, const char *const *keys) {
    if (!json_array_size(rows))
        return;
    sb_print("%s", "");
    sb_print("%s", heading);
    sb_print_table(rows, keys);
}

static void spell_budgets(json_t *cells, const char *key) {
    size_t i;
    json_t *cell;
    json_array_foreach(cells, i, cell) {
        json_t *multiple = json_object_get(json_object_get(cell, key), "baseline");
        if (multiple)
            json_object_set_new(cell, key,
                                json_sprintf("%g x baseline", json_number_value(multiple)));
    }
}

static void show_heading(const json_t *contest) {
    static const char *const keys[] = {"title", "now", "closed", "commitment", "chain", "secret"};
    json_t *fields = json_object(), *rule;
    for (size_t i = 0; i < SB_COUNT(keys); i++)
        if (*sb_json_text_or_empty(contest, keys[i]))
            json_object_set(fields, keys[i], json_object_get(contest, keys[i]));
    sb_text ties = {0};
    size_t i;
    json_array_foreach(json_object_get(contest, "tie_breaks"), i, rule)
        sb_text_printf(&ties, "%s%s", i ? ", then " : "", json_string_value(rule));
    json_object_set_new(fields, "tie-breaks", json_string(ties.count ? ties.items : "none"));
    sb_print_fields(fields);
    sb_vec_free(&ties);
    json_decref(fields);
}

static void show_for_people(json_t *contest) {
    const char *phase_keys[] = {"name",     "start",  "end",   "freeze",
                                "practice", "scores", "state", NULL};
    const char *cell_keys[] = {"name",     "kind",   "inputs",      "size_bound",  "targets",
                               "attempts", "budget", "cost_budget", "equivalence", "scoring",
                               "weight",   "shared", NULL};
    static const char *const ruling_keys[] = {"time", "event", "team", "task", "reason", NULL};
    static const char *const announcement_keys[] = {"time", "text", NULL};
    if (!json_object_get(contest, "now")) /* a file has no state */
        phase_keys[SB_COUNT(phase_keys) - 2] = NULL;
    spell_budgets(json_object_get(contest, "cells"), "budget");
    spell_budgets(json_object_get(contest, "cells"), "cost_budget");
    show_heading(contest);
    show_section("Phases", json_object_get(contest, "phases"), phase_keys);
    show_section("Cells", json_object_get(contest, "cells"), cell_keys);
    show_section("Rulings", json_object_get(contest, "rulings"), ruling_keys);
    show_section("Announcements", json_object_get(contest, "announcements"), announcement_keys);
}

void sb_show_contest(const sb_args *args, json_t *contest) {
    if (sb_args_flag(args, "json"))
        sb_print_json(json_incref(contest));
    else
        show_for_people(contest);
    json_decref(contest);
}

static void show_csv(const json_t *standings) {
    sb_text csv = {0};
    sb_standings_to_csv(standings, &csv);
    fputs(csv.items, stdout);
    sb_vec_free(&csv);
}

static void show_cells(const json_t *standings) {
    static const char *const keys[] = {"cell", "team", "score", "finished", "pending", NULL};
    json_t *rows = json_array(), *cell, *team;
    size_t column, place;
    json_array_foreach(json_object_get(standings, "cells"), column, cell) {
        json_array_foreach(json_object_get(standings, "teams"), place, team) {
            json_t *row = json_copy(json_array_get(json_object_get(team, "cells"), column));
            json_object_set(row, "cell", json_object_get(cell, "name"));
            json_object_set(row, "team", json_object_get(team, "team"));
            json_array_append_new(rows, row);
        }
    }
    sb_print_table(rows, keys);
    json_decref(rows);
}

static void note_view(const json_t *standings) {
    const char *phase = sb_json_text_or_empty(standings, "phase");
    if (sb_json_flag(standings, "withheld"))
        sb_note("Phase `%s`: scores are withheld for now.", phase);
    else if (*sb_json_text_or_empty(standings, "frozen"))
        sb_note("Phase `%s`, frozen at %s: later results are pending.", phase,
                sb_json_text_or_empty(standings, "frozen"));
    else
        sb_note("Phase `%s`.", phase);
}

void sb_show_standings(const sb_args *args, json_t *standings) {
    const json_t *teams = json_object_get(standings, "teams");
    const char *learner = sb_rows_have(teams, "learner") ? "learner" : NULL;
    const char *const keys[] = {"rank",        "team",       "score",   "finished",
                                "pending",     "membership", "symbols", "cost",
                                "equivalence", "last",       learner,   NULL};
    if (sb_args_flag(args, "json")) {
        sb_print_json(standings);
        return;
    }
    note_view(standings);
    if (sb_args_flag(args, "csv"))
        show_csv(standings);
    else if (sb_args_flag(args, "cells"))
        show_cells(standings);
    else
        sb_print_table(teams, keys);
    json_decref(standings);
}

sb_status sb_show_findings(const sb_findings *findings, sb_error *error) {
    for (size_t i = 0; i < json_array_size(findings->sentences); i++)
        sb_note("mismatch: %s", json_string_value(json_array_get(findings->sentences, i)));
    if (findings->count)
        return sb_fail(error, SB_INVALID, "the audit found %" PRIu64 " mismatch%s", findings->count,
                       findings->count == 1 ? "" : "es");
    return SB_OK;
}
