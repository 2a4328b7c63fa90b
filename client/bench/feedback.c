/* Puts a wrong model and a program's last errors into words. */
#include "client/bench/feedback.h"

#include "client/bench/rows.h"
#include "common/model/notation.h"
#include "common/teacher/scoring.h"

static void add_answer(sb_text *text, const sb_signature *signature, const sb_machine *machine,
                       sb_word word) {
    sb_symbols answer = {0};
    sb_machine_answer(machine, machine->start, word, false, &answer);
    if (sb_kind_is_acceptor(machine->kind)) {
        sb_text_add(text, sb_vec_last(&answer) ? "accepts" : "rejects");
    } else if (sb_kind_has_outputs(machine->kind) && sb_vec_last(&answer) == SB_NO_OUTPUT) {
        sb_text_add(text, "gives an output that the target does not have");
    } else {
        sb_text_add(text, "gives ");
        sb_answer_format(signature, sb_word_of(&answer), text);
    }
    sb_vec_free(&answer);
}

static void add_word(sb_text *text, const sb_signature *signature, sb_word word) {
    bool automaton = sb_kind_is_automaton(signature->kind);
    if (automaton && !word.length) {
        sb_text_add(text, "the empty word");
        return;
    }
    sb_text_add(text, automaton ? "the word `" : "the assignment `");
    sb_word_format(signature, word, text);
    sb_text_add(text, "`");
}

char *sb_feedback_difference(const sb_target *target, const sb_machine *model) {
    const sb_signature *signature = &target->task.signature;
    bool acceptor = sb_kind_is_acceptor(signature->kind);
    sb_symbols word = {0};
    sb_text text = {0};
    if (sb_teacher_differs(target, model, &word)) {
        sb_text_add(&text, "Your last hypothesis ");
        add_answer(&text, signature, model, sb_word_of(&word));
        sb_text_add(&text, acceptor ? " " : " on ");
        add_word(&text, signature, sb_word_of(&word));
        sb_text_add(&text, ", but the target ");
        add_answer(&text, signature, &target->machine, sb_word_of(&word));
        uint32_t size = sb_machine_count(model);
        sb_text_printf(&text, "%s. It has %u %s%s, and the target has %u.", acceptor ? " it" : "",
                       size, sb_kinds[signature->kind].row, size == 1 ? "" : "s",
                       sb_machine_count(&target->machine));
    }
    sb_vec_free(&word);
    return text.items ? text.items : sb_strdup("");
}

void sb_feedback_add_errors(json_t *row, const sb_tail *errors) {
    char bytes[sizeof errors->bytes + 1] = {0};
    size_t size = SB_MIN(errors->size, sizeof errors->bytes);
    if (!size)
        return;
    for (size_t i = 0; i < size; i++)
        bytes[i] = (char)(strchr("\t\r", errors->bytes[i]) ? ' ' : errors->bytes[i]);
    char *rest = bytes, *first_end = memchr(bytes, '\n', size - 1);
    if (size == sizeof errors->bytes && first_end) /* that line has lost its beginning */
        rest = first_end;
    json_t *lines = json_array();
    for (char *line; (line = strtok_r(rest, "\n", &rest));)
        json_array_append_new(lines, sb_json_defused(line));
    sb_text text = {0};
    sb_text_add_json(&text, lines);
    json_object_set_new(row, sb_column_name(SB_C_STDERR), json_string(text.items));
    sb_vec_free(&text);
}
