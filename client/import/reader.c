/* Notes, and the handling of text that several readers need. */
#include "client/import/reader.h"

#include <unistr.h>

void sb_source_add_note(sb_source *loaded, char *owned_line) {
    sb_string_defuse(owned_line);
    sb_text_printf(&loaded->notes, "%s\n", owned_line);
    free(owned_line);
}

bool sb_is_among(const char *word, const char *const *list) {
    while (*list && strcasecmp(word, *list) != 0)
        list++;
    return *list != NULL;
}

size_t sb_character_size(const char *at) {
    int size = u8_strmblen((const uint8_t *)at);
    return size < 0 ? 1 : (size_t)size;
}

bool sb_is_one_character(const char *string) {
    return *string && !string[sb_character_size(string)];
}

size_t sb_text_column(const char *text, const char *at) {
    return u8_mbsnlen((const uint8_t *)text, (size_t)(at - text)) + 1;
}

uint32_t sb_names_add_fresh(sb_names *names, const char *name) {
    sb_text fresh = {0};
    sb_text_add(&fresh, name);
    if (sb_names_find(names, name) != SB_NONE)
        sb_text_printf(&fresh, "_%u", names->count);
    while (sb_names_find(names, fresh.items) != SB_NONE)
        sb_text_add(&fresh, "_");
    uint32_t id = sb_names_add(names, fresh.items);
    sb_vec_free(&fresh);
    return id;
}
