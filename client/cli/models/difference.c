/* A difference as text and as JSON, for `equal` and `check` alike. */
#include "client/cli/models/difference.h"

#include "common/model/assignment.h"
#include "common/model/notation.h"

json_t *sb_difference_write(json_t *object, const sb_signature *signature, sb_word word,
                            const sb_word answers[SB_SIDES]) {
    json_object_set_new(object, "word", sb_word_to_json(signature, word));
    json_object_set_new(object, "answers",
                        json_pack("[oo]", sb_answer_to_json(signature, answers[0]),
                                  sb_answer_to_json(signature, answers[1])));
    return object;
}

static void print_assignment(const sb_names *names, sb_word word) {
    sb_text ones = {0};
    for (uint32_t variable = 0; variable < names->count; variable++)
        if (sb_assignment_get(word.symbols, variable))
            sb_text_printf(&ones, " %s", sb_names_at(names, variable));
    sb_print("  variables that are 1:%s", ones.count ? ones.items : " none");
    sb_vec_free(&ones);
}

void sb_difference_print(const sb_signature *signature, sb_word word,
                         const char *const sides[SB_SIDES], const sb_word answers[SB_SIDES]) {
    sb_text text = {0};
    sb_word_format(signature, word, &text);
    sb_print("different on %s", sb_text_string(&text));
    if (sb_kind_reads_assignments(signature->kind) && signature->input_names.count)
        print_assignment(&signature->input_names, word);
    for (int side = 0; side < SB_SIDES; side++) {
        text.count = 0;
        sb_answer_format(signature, answers[side], &text);
        sb_print("  %s gives %s", sides[side], sb_text_string(&text));
    }
    sb_vec_free(&text);
}
