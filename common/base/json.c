/* Parses JSON with errors that a person can act on, and prints it into text. */
#include "common/base/json.h"

#include "common/base/file.h"

#include <ctype.h>

/* For the slips whose cause jansson's message leaves to be guessed. */
static const char *hint(const char *text, size_t size, const json_error_t *cause) {
    if (!size)
        return "it is empty";
    size_t at = cause->position > 0 ? SB_MIN((size_t)cause->position, size) - 1 : 0, before = at;
    while (before && isspace((unsigned char)text[before - 1]))
        before--;
    if (memchr(text, '\0', size) || json_error_code(cause) == json_error_invalid_utf8)
        return "it is not UTF-8 text; save it as UTF-8";
    if (json_error_code(cause) == json_error_null_character)
        return "a text cannot hold \\u0000";
    if (strchr("]}", text[at]) && before && text[before - 1] == ',')
        return "JSON allows no comma after the last item";
    if (strstr(cause->text, "near '/'") || strstr(cause->text, "near '#'"))
        return "JSON has no comments";
    return cause->text;
}

sb_status sb_json_parse(const char *text, size_t size, json_t **json, sb_error *error) {
    json_error_t cause;
    *json = json_loadb(size ? text : "", size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &cause);
    if (!*json)
        return sb_fail(error, SB_INVALID, "line %d, column %d: %s", cause.line, cause.column,
                       hint(text, size, &cause));
    return SB_OK;
}

sb_status sb_json_read_file(const char *path, json_t **json, sb_error *error) {
    sb_text text = {0};
    sb_status status = sb_file_read_text(path, &text, error);
    if (status == SB_OK) {
        status = sb_json_parse(text.items, text.count, json, error);
        if (status != SB_OK)
            sb_error_locate(error, "%s", path);
    }
    sb_vec_free(&text);
    return status;
}

json_t *sb_json_defused(const char *bytes) {
    char *text = sb_strdup(bytes);
    sb_string_defuse(text);
    json_t *json = json_string(text);
    free(text);
    return json;
}

static int add_piece(const char *piece, size_t size, void *text) {
    sb_text_add_bytes(text, piece, size);
    return 0;
}

void sb_text_add_json(sb_text *text, json_t *json) {
    json_dump_callback(json, add_piece, text, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    json_decref(json);
}

void sb_text_add_script_data(sb_text *html, const char *id, const char *json) {
    sb_text_printf(html, "<script type=\"application/json\" id=\"%s\">", id);
    for (const char *bracket; (bracket = strchr(json, '<')); json = bracket + 1) {
        sb_text_add_bytes(html, json, (size_t)(bracket - json));
        sb_text_add(html, "\\u003c");
    }
    sb_text_printf(html, "%s</script>\n", json);
}
