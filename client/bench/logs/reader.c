/* Parses the lines of a query log. */
#include "client/bench/logs/reader.h"

#include "common/base/file.h"

#include <stdio.h>

typedef struct {
    sb_log_visitor *visit;
    void *context;
    size_t line, typed_lines;
    sb_log_rest rest;
    sb_error *error;
} reader;

static bool is_names(const json_t *json) {
    for (size_t i = 0; i < json_array_size(json); i++)
        if (!json_is_string(json_array_get(json, i)))
            return false;
    return json_is_array(json);
}

static sb_status check_lengths(const sb_logged *query, sb_error *error) {
    size_t length = json_array_size(query->word);
    size_t outputs = json_array_size(query->answer);
    if (json_is_array(query->answer) && outputs != length && outputs != length + 1)
        return sb_fail(
            error, SB_INVALID,
            "`answer` must have one output for each symbol, and a Moore machine's one more");
    if (query->prefixes &&
        (strspn(query->prefixes, "01") != length + 1 || query->prefixes[length + 1]))
        return sb_fail(error, SB_INVALID, "`prefixes` must have a 0 or 1 for each prefix");
    return SB_OK;
}

static sb_status visit_query(reader *self, sb_logged_type type, const json_t *json) {
    bool equivalence = type == SB_LOGGED_EQUIVALENCE;
    const char *key = equivalence ? "counterexample" : "word";
    sb_logged query = {self->line,
                       type,
                       json_object_get(json, key),
                       json_object_get(json, "answer"),
                       sb_json_text(json, "prefixes"),
                       sb_json_integer(json, "size")};
    if (equivalence && !json_is_integer(json_object_get(json, "size")))
        return sb_fail(self->error, SB_INVALID, "`size` must be a whole number");
    if (equivalence && json_is_null(query.word))
        query.word = query.answer = NULL;
    else if (!json_is_string(query.word) && !is_names(query.word))
        return sb_fail(self->error, SB_INVALID,
                       "`%s` must be an array of symbols, or a string of 0 and 1", key);
    if ((query.answer || !equivalence) && !json_is_boolean(query.answer) && !is_names(query.answer))
        return sb_fail(self->error, SB_INVALID,
                       "`answer` must be true, false or an array of outputs");
    SB_TRY(check_lengths(&query, self->error));
    return self->visit(self->context, &query, self->error);
}

static sb_status visit_line(reader *self, const json_t *json) {
    static const char *const types[] = {[SB_LOGGED_MEMBERSHIP] = "membership",
                                        [SB_LOGGED_CONTINUATION] = "continuation",
                                        [SB_LOGGED_EQUIVALENCE] = "equivalence"};
    const char *name = sb_json_text(json, "type");
    if (!name)
        return sb_fail(self->error, SB_INVALID, "this is no query log: the line has no `type`");
    self->typed_lines++;
    for (sb_logged_type type = 0; type < SB_COUNT(types); type++)
        if (!strcmp(name, types[type]))
            return visit_query(self, type, json);
    self->rest.other_lines++;
    return SB_OK;
}

static sb_status read_line(reader *self, const char *line, size_t size) {
    static const char mark[] = "\xEF\xBB\xBF";
    size_t start = sb_starts_with(line, mark) ? strlen(mark) : 0;
    if (start + strspn(line + start, " \t\r\n") == size)
        return SB_OK;
    json_t *json;
    if (sb_json_parse(line + start, size - start, &json, self->error) != SB_OK) {
        self->rest.torn = self->typed_lines && line[size - 1] != '\n';
        const char *after_line = strstr(self->error->message, "column");
        return self->rest.torn ? SB_OK
                               : sb_fail(self->error, SB_INVALID, "not JSON at %s", after_line);
    }
    sb_status status = visit_line(self, json);
    json_decref(json);
    return status;
}

sb_status sb_log_read(const char *path, sb_log_visitor *visit, void *context, sb_log_rest *rest,
                      sb_error *error) {
    FILE *file = fopen(path, "re");
    reader self = {.visit = visit, .context = context, .error = error};
    char *line = NULL;
    size_t room = 0;
    sb_status status = SB_OK;
    for (ssize_t size; file && status == SB_OK && (size = getline(&line, &room, file)) > 0;) {
        self.line++;
        status = read_line(&self, line, (size_t)size);
    }
    if (status != SB_OK)
        sb_error_locate(error, "%s, line %zu", path, self.line);
    else if (!file || ferror(file))
        status = sb_file_fail(error, "read", path);
    *rest = self.rest;
    free(line);
    if (file)
        fclose(file);
    return status;
}
