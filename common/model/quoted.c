#include "common/model/quoted.h"

sb_names sb_names_quoted(const sb_names *names) {
    sb_names result = {0};
    sb_text text = {0};
    for (uint32_t id = 0; id < names->count; id++) {
        text.count = 0;
        sb_text_add_json(&text, json_string(sb_names_at(names, id)));
        sb_text_add(&text, ", ");
        sb_names_add(&result, text.items);
    }
    sb_vec_free(&text);
    return result;
}

void sb_quoted_add_word(sb_text *text, const sb_names *quoted, sb_word word) {
    sb_vec_push(text, '[');
    for (size_t i = 0; i < word.length; i++)
        if (word.symbols[i] == SB_NO_OUTPUT)
            sb_text_add(text, "\"" SB_NO_OUTPUT_NAME "\", ");
        else
            sb_vec_append(text, sb_names_at(quoted, word.symbols[i]),
                          sb_names_size(quoted, word.symbols[i]));
    text->count -= word.length ? strlen(", ") : 0;
    sb_vec_push(text, ']');
}
