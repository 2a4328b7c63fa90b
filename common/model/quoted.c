/* Writes words as JSON by copying names that are already quoted. */
#include "common/model/quoted.h"

enum {
    CHUNK = 16 /* bytes; a copy of fixed size needs no call, and holds most names */
};

void sb_names_quote_new(const sb_names *names, sb_names *quoted) {
    sb_text text = {0};
    for (uint32_t id = quoted->count; id < names->count; id++) {
        text.count = 0;
        sb_text_add_json(&text, json_string(sb_names_at(names, id)));
        sb_text_add(&text, ", ");
        sb_names_add(quoted, text.items);
    }
    sb_vec_free(&text);
    sb_vec_reserve(&quoted->bytes, quoted->bytes.count + CHUNK);
}

sb_names sb_names_quoted(const sb_names *names) {
    sb_names quoted = {0};
    sb_names_quote_new(names, &quoted);
    return quoted;
}

static void add_name(sb_text *text, const sb_names *quoted, sb_symbol symbol) {
    size_t start = symbol ? quoted->ends.items[symbol - 1] : 0;
    size_t size = quoted->ends.items[symbol] - start - 1;
    sb_vec_reserve(text, text->count + size + CHUNK);
    if (size <= CHUNK)
        memcpy(text->items + text->count, quoted->bytes.items + start, CHUNK);
    else
        memcpy(text->items + text->count, quoted->bytes.items + start, size);
    text->count += size;
}

void sb_quoted_add_word(sb_text *text, const sb_names *quoted, sb_word word) {
    sb_vec_push(text, '[');
    for (size_t i = 0; i < word.length; i++)
        if (word.symbols[i] == SB_NO_OUTPUT)
            sb_text_add(text, "\"" SB_NO_OUTPUT_NAME "\", ");
        else
            add_name(text, quoted, word.symbols[i]);
    text->count -= word.length ? strlen(", ") : 0;
    sb_vec_push(text, ']');
}
