/* Students' names: as they are kept, and as they are compared. */
#include "server/classroom/classroom.h"

#include <unicase.h>
#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>

/* With single spaces between its words, and none round them. The caller frees it. Characters that
 * show nothing stay only if `keep_unseen`: some scripts need them. */
static char *tidy(const char *typed, bool keep_unseen) {
    sb_text name = {0};
    bool gap = false;
    ucs4_t letter;
    for (const uint8_t *at = (const uint8_t *)typed, *next; (next = u8_next(&letter, at));
         at = next) {
        if (uc_is_property_white_space(letter)) {
            gap = name.count;
        } else if (keep_unseen || !uc_is_property_default_ignorable_code_point(letter)) {
            sb_text_add(&name, gap ? " " : "");
            sb_text_add_bytes(&name, at, (size_t)(next - at));
            gap = false;
        }
    }
    return name.items ? name.items : sb_strdup("");
}

char *sb_name_tidy(const char *typed) {
    return tidy(typed, true);
}

json_t *sb_name_fold(const char *name) {
    size_t size;
    char *seen = tidy(name, false);
    uint8_t *folded =
        u8_casefold((const uint8_t *)seen, strlen(seen), NULL, UNINORM_NFKC, NULL, &size);
    json_t *text = json_stringn((const char *)folded, size);
    free(folded);
    free(seen);
    return text;
}

bool sb_name_is_fit(const char *name) {
    char *seen = tidy(name, false), *defused = sb_strdup(name);
    sb_string_defuse(defused);
    bool fit = *seen && strlen(name) <= SB_MAX_STUDENT_NAME && !strcmp(defused, name);
    free(seen);
    free(defused);
    return fit;
}
