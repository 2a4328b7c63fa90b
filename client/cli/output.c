/* Prints JSON results as they are, as tables or as lists of fields. */
#include "client/cli/output.h"

#include "common/base/csv.h"

#include <stdio.h>
#include <uniwidth.h>

void sb_print_json(json_t *json) {
    sb_text text = {0};
    sb_text_add_json(&text, json);
    puts(sb_text_string(&text));
    sb_vec_free(&text);
}

/* The caller frees the result. */
static char *shown(const json_t *value) {
    if (!value || json_is_null(value))
        return sb_strdup("-");
    if (json_is_boolean(value))
        return sb_strdup(json_is_true(value) ? "yes" : "no");
    if (json_is_real(value))
        return sb_format("%.6g", json_real_value(value));
    char *text = json_is_string(value) ? sb_strdup(json_string_value(value))
                                       : json_dumps(value, JSON_ENCODE_ANY);
    sb_string_defuse(text);
    return text;
}

static int columns_of(const char *text) {
    return u8_strwidth((const uint8_t *)text, "UTF-8");
}

typedef struct {
    int width;
    bool numeric;
} column;

static column measure(const json_t *rows, const char *key) {
    column result = {columns_of(key), false};
    for (size_t row = 0; row < json_array_size(rows); row++) {
        const json_t *value = json_object_get(json_array_get(rows, row), key);
        char *text = shown(value);
        result.width = SB_MAX(result.width, columns_of(text));
        result.numeric |= json_is_number(value);
        free(text);
    }
    return result;
}

/* With no `row`, the heading. */
static void print_row(const json_t *row, const char *const *keys, const column *columns) {
    for (size_t i = 0; keys[i]; i++) {
        char *text = row ? shown(json_object_get(row, keys[i])) : sb_strdup(keys[i]);
        int gap = columns[i].width - columns_of(text);
        printf("%*s%s", columns[i].numeric ? gap : 0, "", text);
        if (keys[i + 1])
            printf("%*s", (columns[i].numeric ? 0 : gap) + 2, "");
        free(text);
    }
    putchar('\n');
}

void sb_print_table(const json_t *rows, const char *const *keys) {
    SB_VEC(column) columns = {0};
    for (size_t i = 0; keys[i]; i++)
        sb_vec_push(&columns, measure(rows, keys[i]));
    print_row(NULL, keys, columns.items);
    for (size_t row = 0; row < json_array_size(rows); row++)
        print_row(json_array_get(rows, row), keys, columns.items);
    sb_vec_free(&columns);
}

void sb_print_csv(const json_t *rows, const char *const *keys) {
    sb_text csv = {0};
    sb_csv_add_table(&csv, rows, keys);
    fputs(csv.items, stdout);
    sb_vec_free(&csv);
}

void sb_print_fields(const json_t *object) {
    const char *key;
    json_t *value;
    int width = 0;
    json_object_foreach((json_t *)object, key, value) {
        width = SB_MAX(width, columns_of(key));
    }
    json_object_foreach((json_t *)object, key, value) {
        char *text = shown(value);
        sb_print("%s%*s  %s", key, width - columns_of(key), "", text);
        free(text);
    }
}

void sb_print_object(const sb_args *args, json_t *object) {
    if (sb_args_flag(args, "json"))
        sb_print_json(json_incref(object));
    else
        sb_print_fields(object);
    json_decref(object);
}

void sb_print_rows(const sb_args *args, json_t *rows, const char *const *columns,
                   const char *if_none) {
    if (sb_args_flag(args, "json"))
        sb_print_json(json_incref(rows));
    else if (json_array_size(rows))
        sb_print_table(rows, columns);
    else
        sb_note("%s", if_none);
    json_decref(rows);
}

void sb_report_done(const sb_args *args, json_t *result, const char *format, ...) {
    sb_text note = {0};
    va_list arguments;
    va_start(arguments, format);
    sb_text_vprintf(&note, format, arguments);
    va_end(arguments);
    if (sb_args_flag(args, "json"))
        sb_print_json(json_incref(result));
    else
        sb_note("%s", note.items);
    json_decref(result);
    sb_vec_free(&note);
}
