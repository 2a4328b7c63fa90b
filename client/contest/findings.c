/* Collects an audit's mismatches. */
#include "client/contest/findings.h"

#include <stdarg.h>

void sb_findings_add(sb_findings *findings, const char *format, ...) {
    if (findings->count++ >= SB_MAX_FINDINGS)
        return;
    sb_text sentence = {0};
    va_list arguments;
    va_start(arguments, format);
    sb_text_vprintf(&sentence, format, arguments);
    va_end(arguments);
    if (!findings->sentences)
        findings->sentences = json_array();
    json_array_append_new(findings->sentences, sb_json_defused(sentence.items));
    sb_vec_free(&sentence);
}

/* A row goes by what it is about, where it says. The caller frees the result. */
static char *name_row(const char *place, const json_t *row, size_t index) {
    static const char *const keys[] = {"team", "task", "phase", "name"};
    sb_text name = {0};
    for (size_t i = 0; i < SB_COUNT(keys); i++)
        if (json_is_string(json_object_get(row, keys[i])))
            sb_text_printf(&name, " `%s`", sb_json_text(row, keys[i]));
    char *whole =
        name.count ? sb_format("%s%s", place, name.items) : sb_format("%s %zu", place, index + 1);
    sb_vec_free(&name);
    return whole;
}

static void compare_arrays(sb_findings *findings, const char *place, json_t *stated,
                           json_t *recomputed) {
    size_t has = json_array_size(stated), wanted = json_array_size(recomputed);
    if (has != wanted)
        sb_findings_add(findings,
                        findings->of_changes ? "%s: %zu of them became %zu"
                                             : "%s: %zu are stated, but the record gives %zu",
                        place, has, wanted);
    for (size_t i = 0; has == wanted && i < has; i++) {
        char *inner = name_row(place, json_array_get(recomputed, i), i);
        sb_findings_compare(findings, inner, json_array_get(stated, i),
                            json_array_get(recomputed, i));
        free(inner);
    }
}

static void compare_objects(sb_findings *findings, const char *place, json_t *stated,
                            json_t *recomputed) {
    const char *key;
    json_t *value;
    json_object_foreach(recomputed, key, value) {
        char *inner = sb_format("%s, %s", place, key);
        sb_findings_compare(findings, inner, json_object_get(stated, key), value);
        free(inner);
    }
    json_object_foreach(stated, key, value) {
        if (!json_object_get(recomputed, key))
            sb_findings_add(findings,
                            findings->of_changes ? "%s: `%s` was taken out"
                                                 : "%s: `%s` is stated, but the record has none",
                            place, key);
    }
}

/* It goes only as deep as `recomputed`, which is our own or a contest file that has been read. */
void sb_findings_compare(sb_findings *findings, const char *place, json_t *stated,
                         json_t *recomputed) {
    if (json_equal(stated, recomputed))
        return;
    if (json_is_array(stated) && json_is_array(recomputed)) {
        compare_arrays(findings, place, stated, recomputed);
    } else if (json_is_object(stated) && json_is_object(recomputed)) {
        compare_objects(findings, place, stated, recomputed);
    } else {
        sb_text says = {0}, gives = {0};
        sb_text_add_json(&says, stated ? json_incref(stated) : json_null());
        sb_text_add_json(&gives, json_incref(recomputed));
        sb_findings_add(findings,
                        findings->of_changes ? "%s: %.200s became %.200s"
                                             : "%s: %.200s is stated, but the record gives %.200s",
                        place, says.items, gives.items);
        sb_vec_free(&says);
        sb_vec_free(&gives);
    }
}
