/* JSON text in and out, through jansson. */
#pragma once

#include "common/base/status.h"
#include "common/base/text.h"

#include <jansson.h>

/* The caller releases `*json`. Errors give the line and column; duplicate keys are refused. */
sb_status sb_json_parse(const char *text, size_t size, json_t **json, sb_error *error);
sb_status sb_json_read_file(const char *path, json_t **json, sb_error *error);

/* Lends a member's text; NULL if it is missing or not a string. */
static inline const char *sb_json_text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

/* The same, but "" in place of NULL. */
static inline const char *sb_json_text_or_empty(const json_t *object, const char *key) {
    const char *text = sb_json_text(object, key);
    return text ? text : "";
}

/* 0 if the member is missing or not an integer. */
static inline json_int_t sb_json_integer(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static inline bool sb_json_flag(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

/* A string of any bytes, such as a path, as sb_string_defuse leaves it. */
json_t *sb_json_defused(const char *bytes);

/* Appends `json` on one line, and releases it. */
void sb_text_add_json(sb_text *text, json_t *json);

/* Appends a <script> element that holds JSON text, with no `<` left that could end it. */
void sb_text_add_script_data(sb_text *html, const char *id, const char *json);

/* A budget or a number of attempts; null where there is no limit. */
static inline json_t *sb_limit_to_json(uint64_t limit) {
    return limit > INT64_MAX ? json_null() : json_integer((json_int_t)limit);
}

/* Sets a member to a count or a limit. */
static inline void sb_json_set_count(json_t *object, const char *key, uint64_t count) {
    json_object_set_new(object, key, sb_limit_to_json(count));
}
