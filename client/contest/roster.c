/* Reads a roster's CSV into teams. */
#include "client/contest/roster.h"

#include "common/base/file.h"

#include <csv.h>
#include <ctype.h>
#include <strings.h>
#include <unictype.h>
#include <unistr.h>

enum {
    /* Limit (contests): bytes in a roster's CSV file. */
    SB_MAX_ROSTER_FILE = 16 << 20 /* no call could carry more */
};

/* The file as one delimiter splits it. */
typedef struct {
    json_t *rows; /* those that are not blank, each {line, fields} */
    json_t *fields;
    bool blank;
    json_int_t line;
    bool broken;         /* by a quotation mark, at `line` */
    size_t header, name; /* the header's row and the names' column; SIZE_MAX if there is none */
} sheet;

static bool is_space(ucs4_t character) {
    return uc_is_property_white_space(character) || character == 0x200B || character == 0xFEFF;
}

static void add_field(void *bytes, size_t size, void *context) {
    sheet *read = context;
    const uint8_t *start = bytes, *end = start + size;
    ucs4_t character;
    for (int width; start < end && (width = u8_mbtouc(&character, start, (size_t)(end - start))) &&
                    is_space(character);)
        start += width;
    for (const uint8_t *last; (last = u8_prev(&character, end, start)) && is_space(character);)
        end = last;
    read->blank = read->blank && start == end;
    json_array_append_new(read->fields,
                          json_stringn(size ? (const char *)start : "", (size_t)(end - start)));
}

static void end_row(int terminator, void *context) {
    (void)terminator;
    sheet *read = context;
    if (!read->blank)
        json_array_append_new(read->rows,
                              json_pack("{sI sO}", "line", read->line, "fields", read->fields));
    json_decref(read->fields);
    read->fields = json_array();
    read->blank = true;
}

static const json_t *fields_of(const sheet *read, size_t row) {
    return json_object_get(json_array_get(read->rows, row), "fields");
}

static const char *field_at(const sheet *read, size_t row, size_t column) {
    const char *text = json_string_value(json_array_get(fields_of(read, row), column));
    return text ? text : "";
}

/* The first row that has one of these headings; rows above it are a title. */
static void find_header(sheet *read) {
    static const char *const headings[] = {"team", "team name", "team_name", "teamname", "name"};
    for (size_t row = 0; row < json_array_size(read->rows); row++)
        for (size_t i = 0; i < SB_COUNT(headings); i++)
            for (size_t column = 0; column < json_array_size(fields_of(read, row)); column++)
                if (!strcasecmp(field_at(read, row, column), headings[i])) {
                    read->header = row;
                    read->name = column;
                    return;
                }
}

/* In a form's export, `Name` is whoever filled it in, and the team has a question of its own. */
static sb_status check_choice(const sheet *read, sb_error *error) {
    const char *chosen = field_at(read, read->header, read->name);
    if (strcasecmp(chosen, "name") != 0)
        return SB_OK;
    for (size_t column = 0; column < json_array_size(fields_of(read, read->header)); column++) {
        const char *rival = field_at(read, read->header, column);
        if (strcasestr(rival, "team") || (strcasestr(rival, "group") && strcasestr(rival, "name")))
            return sb_fail(error, SB_INVALID,
                           "the teams' names could be under `%s` or under `%s`; change the heading "
                           "of the right column to `team`",
                           chosen, rival);
    }
    return SB_OK;
}

/* Fed a line at a time, to know the lines' numbers. */
static sheet split(const char *text, unsigned char delimiter) {
    sheet read = {json_array(), json_array(), .blank = true, .header = SIZE_MAX};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, delimiter);
    while (*text && !read.broken) {
        size_t size = strcspn(text, "\r\n");
        size += !strncmp(text + size, "\r\n", 2) ? 2 : text[size] != '\0';
        read.line++;
        read.broken = csv_parse(&parser, text, size, add_field, end_row, &read) != size;
        text += size;
    }
    read.broken = read.broken || csv_fini(&parser, add_field, end_row, &read) != 0;
    csv_free(&parser);
    json_decref(read.fields);
    find_header(&read);
    return read;
}

/* Spreadsheets use whichever delimiter their locale likes: it is the one that shows a header. */
static sheet split_by_header(const char *text) {
    sheet best = split(text, ',');
    for (const char *delimiter = ";\t"; *delimiter; delimiter++) {
        sheet other = split(text, (unsigned char)*delimiter);
        bool wider = json_array_size(fields_of(&other, other.header)) >
                     json_array_size(fields_of(&best, best.header));
        json_decref(wider ? best.rows : other.rows);
        best = wider ? other : best;
    }
    return best;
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
    if (!name[strspn(name, "`-=")])
        return sb_fail(error, SB_INVALID, "`%s` looks like a ruled line, not a name", name);
    for (const char *at = name; *at; at++)
        if (iscntrl((unsigned char)*at))
            return sb_fail(error, SB_INVALID, "the name `%s` holds a control character", name);
    return SB_OK;
}

static sb_status read_team(const sheet *read, size_t row, json_t *team, sb_error *error) {
    const char *name = field_at(read, row, read->name);
    SB_TRY(check_name(name, field_at(read, read->header, read->name), error));
    json_t *details = json_object();
    json_object_set_new(team, "name", json_string(name));
    json_object_set_new(team, "details", details);
    for (size_t column = 0; column < json_array_size(fields_of(read, row)); column++) {
        const char *heading = field_at(read, read->header, column);
        const char *text = field_at(read, row, column);
        if (!*text || column == read->name)
            continue;
        if (column >= json_array_size(fields_of(read, read->header)))
            return sb_fail(error, SB_INVALID,
                           "`%s` is under no heading; put quotes round a value that holds the "
                           "delimiter",
                           text);
        if (json_object_get(details, heading))
            return sb_fail(error, SB_INVALID, "two columns are headed `%s`", heading);
        if (!strcasecmp(heading, "ranked"))
            SB_TRY(read_ranked(text, team, error));
        else if (*heading)
            json_object_set_new(details, heading, json_string(text));
    }
    return SB_OK;
}

static sb_status read_teams(const sheet *read, json_t *teams, json_t *lines, sb_error *error) {
    if (read->broken)
        return sb_fail(error, SB_INVALID,
                       "line %lld: a quotation mark is out of place or never closed; within "
                       "quotes, write one as \"\"",
                       read->line);
    if (read->header == SIZE_MAX)
        return sb_fail(error, SB_INVALID, "no column is headed `team` or `name`; add a header row");
    SB_TRY(check_choice(read, error));
    for (size_t row = read->header + 1; row < json_array_size(read->rows); row++) {
        json_t *line = json_object_get(json_array_get(read->rows, row), "line");
        const char *name = field_at(read, row, read->name);
        json_t *team = json_object(), *earlier = json_object_get(lines, name);
        json_array_append_new(teams, team);
        sb_status status = earlier ? sb_fail(error, SB_INVALID, "`%s` is also on line %lld", name,
                                             json_integer_value(earlier))
                                   : read_team(read, row, team, error);
        if (status != SB_OK) {
            sb_error_locate(error, "line %lld", json_integer_value(line));
            return status;
        }
        json_object_set(lines, name, line);
    }
    return json_array_size(teams) ? SB_OK : sb_fail(error, SB_INVALID, "it lists no teams");
}

static sb_status parse(sb_text *text, json_t **teams, sb_error *error) {
    if (text->count > SB_MAX_ROSTER_FILE)
        return sb_fail(error, SB_LIMIT, "it is over the limit of %d MiB for a roster",
                       SB_MAX_ROSTER_FILE >> 20);
    if (!sb_is_text(sb_text_string(text), text->count))
        return sb_fail(error, SB_INVALID,
                       "this is not UTF-8 text; save the sheet as \"CSV UTF-8\"");
    sheet read = split_by_header(text->items);
    json_t *lines = json_object();
    *teams = json_array();
    sb_status status = read_teams(&read, *teams, lines, error);
    if (status != SB_OK)
        json_decref(*teams);
    json_decref(lines);
    json_decref(read.rows);
    return status;
}

sb_status sb_roster_read(const char *path, json_t **teams, sb_error *error) {
    sb_text text = {0};
    sb_status status = sb_file_read_text(path, &text, error);
    if (status == SB_OK && (status = parse(&text, teams, error)) != SB_OK)
        sb_error_locate(error, "%s", path);
    sb_vec_free(&text);
    return status;
}
