#include "tests/support/contests.h"

#include "tests/support/test.h"

json_t *loose_json(const char *format, ...) {
    sb_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    sb_text_vprintf(&text, format, arguments);
    va_end(arguments);
    for (char *quote = text.items; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *json;
    sb_error error;
    assert_ok(sb_json_parse(text.items, text.count, &json, &error), &error);
    sb_vec_free(&text);
    return json;
}

json_t *load_event(const char *members) {
    return loose_json("{'event': 'load', 'time': 1, 'secret': '%064d', 'file': {'name': 'x', %s}}",
                      7, members);
}

sb_contest loaded_contest(const char *members) {
    sb_contest contest = {0};
    apply_event(&contest, load_event(members));
    return contest;
}

void apply_event(sb_contest *contest, json_t *event) {
    sb_error error;
    assert_ok(sb_contest_apply(contest, event, &error), &error);
    json_decref(event);
}
