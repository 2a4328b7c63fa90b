/* Reads a roster's CSV into teams. */
#include "client/contest/roster.h"

#include "client/contest/students.h"

#include <strings.h>

/* A form's question, such as "What is your team's name?", but not "Name of your team's leader". */
static bool asks_for_team_name(const char *heading) {
    static const char *const fillers[] = {"what", "is",  "s",    "the",    "a",     "your",
                                          "of",   "for", "give", "choose", "enter", "please"};
    unsigned teams = 0, names = 0, others = 0;
    char *words = sb_strdup(heading), *rest;
    for (char *at = words; (at = strtok_r(at, " \t\r\n_-?:.*'’", &rest)); at = NULL) {
        size_t filler = 0;
        while (filler < SB_COUNT(fillers) && strcasecmp(at, fillers[filler]) != 0)
            filler++;
        teams += !strcasecmp(at, "team");
        names += !strcasecmp(at, "name");
        others += filler == SB_COUNT(fillers);
    }
    free(words);
    return teams == 1 && names == 1 && others == teams + names;
}

static size_t team_column(const sb_sheet *sheet) {
    size_t column = sb_sheet_column(sheet, "team", "teamname");
    for (size_t i = 0; column == SB_NO_COLUMN && i < sb_sheet_width(sheet, sheet->header); i++)
        if (asks_for_team_name(sb_sheet_field(sheet, sheet->header, i)))
            column = i;
    return column != SB_NO_COLUMN ? column : sb_sheet_column(sheet, "name");
}

static bool is_header(const sb_sheet *sheet) {
    return team_column(sheet) != SB_NO_COLUMN || sb_students_header(sheet);
}

/* In a form's export, `Name` is whoever filled it in, and the team has a question of its own. */
static sb_status check_choice(const sb_sheet *sheet, sb_error *error) {
    size_t names = team_column(sheet);
    const char *chosen = sb_sheet_field(sheet, sheet->header, names);
    if (names != SB_NO_COLUMN && strcasecmp(chosen, "name") != 0)
        return SB_OK;
    for (size_t column = 0; column < sb_sheet_width(sheet, sheet->header); column++) {
        const char *rival = sb_sheet_field(sheet, sheet->header, column);
        bool of_names = strcasestr(rival, "name"), of_teams = strcasestr(rival, "team");
        /* A class's gradebook may well have a "Team project". */
        if (of_names ? !of_teams && !strcasestr(rival, "group")
                     : !of_teams || names == SB_NO_COLUMN)
            continue;
        if (names == SB_NO_COLUMN)
            return sb_fail(error, SB_INVALID,
                           "if the teams' names are under `%s`, change that heading to `team`; for "
                           "a team of each person, delete the column",
                           rival);
        return sb_fail(error, SB_INVALID,
                       "the teams' names could be under `%s` or under `%s`; change the heading "
                       "of the right column to `team`",
                       chosen, rival);
    }
    return SB_OK;
}

static sb_status read_ranked(const char *text, json_t *team, sb_error *error) {
    static const char *const words[] = {"no", "yes", "false", "true", "n", "y", "0", "1"};
    for (size_t i = 0; i < SB_COUNT(words); i++)
        if (!strcasecmp(text, words[i])) {
            json_object_set_new(team, "ranked", json_boolean(i % 2));
            return SB_OK;
        }
    return sb_fail(error, SB_INVALID, "`ranked` is yes or no, not `%s`", text);
}

static sb_status check_name(const char *name, const char *heading, sb_error *error) {
    if (!*name)
        return sb_fail(error, SB_INVALID, "the team has no name");
    if (!strcasecmp(name, heading))
        return sb_fail(error, SB_INVALID, "this looks like a second header; keep only one");
    return sb_sheet_check_name(name, error);
}

static sb_status read_team(const sb_sheet *sheet, size_t row, size_t names, json_t *team,
                           sb_error *error) {
    const char *name = sb_sheet_field(sheet, row, names);
    SB_TRY(check_name(name, sb_sheet_field(sheet, sheet->header, names), error));
    SB_TRY(sb_sheet_check_row(sheet, row, error));
    json_t *details = json_object();
    json_object_set_new(team, "name", json_string(name));
    json_object_set_new(team, "details", details);
    for (size_t column = 0; column < sb_sheet_width(sheet, row); column++) {
        const char *heading = sb_sheet_field(sheet, sheet->header, column);
        const char *text = sb_sheet_field(sheet, row, column);
        if (!*text || column == names)
            continue;
        if (json_object_get(details, heading))
            return sb_fail(error, SB_INVALID, "two columns are headed `%s`", heading);
        if (!strcasecmp(heading, "ranked"))
            SB_TRY(read_ranked(text, team, error));
        else if (*heading)
            json_object_set_new(details, heading, json_string(text));
    }
    return SB_OK;
}

static sb_status read_teams(const sb_sheet *sheet, json_t *teams, json_t *lines, sb_error *error) {
    if (sheet->header == SIZE_MAX)
        return sb_fail(error, SB_INVALID,
                       "no column is headed `team` or `name`; change the heading of the teams' "
                       "names to `team`, or add a header row");
    size_t names = team_column(sheet);
    for (size_t row = sheet->header + 1; row < sb_sheet_height(sheet); row++) {
        const char *name = sb_sheet_field(sheet, row, names);
        json_t *team = json_object(), *earlier = json_object_get(lines, name);
        json_array_append_new(teams, team);
        sb_status status = earlier ? sb_fail(error, SB_INVALID, "`%s` is also on line %lld", name,
                                             json_integer_value(earlier))
                                   : read_team(sheet, row, names, team, error);
        if (status != SB_OK) {
            sb_error_locate(error, "line %lld", sb_sheet_line(sheet, row));
            return status;
        }
        json_object_set_new(lines, name, json_integer(sb_sheet_line(sheet, row)));
    }
    return json_array_size(teams) ? SB_OK : sb_fail(error, SB_INVALID, "it lists no teams");
}

/* Each student is a team. Her marks, which an export may hold, are left behind. */
static sb_status read_class(const sb_sheet *sheet, json_t *teams, sb_error *error) {
    json_t *students, *student;
    size_t i;
    SB_TRY(sb_students_from(sheet, &students, error));
    json_array_foreach(students, i, student) {
        json_array_append_new(teams,
                              json_pack("{ss s{ss* ss*}}", "name", sb_json_text(student, "label"),
                                        "details", "id", sb_json_text(student, "id"), "mail",
                                        sb_json_text(student, "address")));
    }
    json_decref(students);
    return SB_OK;
}

sb_status sb_roster_read(const char *path, json_t **teams, sb_error *error) {
    sb_sheet sheet;
    SB_TRY(sb_sheet_read(path, is_header, &sheet, error));
    json_t *lines = json_object();
    *teams = json_array();
    bool is_class = sheet.header != SIZE_MAX && team_column(&sheet) == SB_NO_COLUMN;
    sb_status status = check_choice(&sheet, error);
    if (status == SB_OK)
        status =
            is_class ? read_class(&sheet, *teams, error) : read_teams(&sheet, *teams, lines, error);
    if (status != SB_OK) {
        sb_error_locate(error, "%s", path);
        json_decref(*teams);
    }
    json_decref(lines);
    sb_sheet_free(&sheet);
    return status;
}
