/* Writes CSV through libcsv, with formulas made inert. */
#include "common/base/csv.h"

#include <csv.h>
#include <ctype.h>

void sb_csv_add_text(sb_text *csv, const char *text) {
    char first = text[strspn(text, " ")];
    char *inert = sb_format("%s%s", first && strchr("=+-@\t\r\n", first) ? "'" : "", text);
    size_t size = csv_write(NULL, 0, inert, strlen(inert));
    csv_write(sb_vec_extend(csv, size), size, inert, strlen(inert));
    sb_text_string(csv);
    free(inert);
}

void sb_csv_add_header(sb_text *csv, const char *const *keys) {
    for (; *keys; keys++) {
        bool plain = isalpha((unsigned char)**keys) && !strpbrk(*keys, ",;\"\t\r\n");
        (plain ? sb_text_add : sb_csv_add_text)(csv, *keys);
        sb_text_add(csv, keys[1] ? "," : "\n");
    }
}

static void add_value(sb_text *csv, json_t *value) {
    if (json_is_string(value)) {
        sb_csv_add_text(csv, json_string_value(value));
    } else if (json_is_array(value) || json_is_object(value)) {
        sb_text nested = {0};
        sb_text_add_json(&nested, json_incref(value));
        sb_csv_add_text(csv, sb_text_string(&nested));
        sb_vec_free(&nested);
    } else if (value && !json_is_null(value)) {
        sb_text_add_json(csv, json_incref(value));
    }
}

void sb_csv_add_row(sb_text *csv, const json_t *object, const char *const *keys) {
    for (; *keys; keys++) {
        add_value(csv, json_object_get(object, *keys));
        sb_text_add(csv, keys[1] ? "," : "\n");
    }
}

void sb_csv_add_table(sb_text *csv, const json_t *rows, const char *const *keys) {
    sb_csv_add_header(csv, keys);
    for (size_t i = 0; i < json_array_size(rows); i++)
        sb_csv_add_row(csv, json_array_get(rows, i), keys);
}
