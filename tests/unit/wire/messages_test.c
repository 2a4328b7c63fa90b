#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/model/assignment.h"
#include "common/wire/machine.h"
#include "common/wire/task.h"
#include "common/wire/words.h"
#include "tests/support/test.h"

static const uint32_t alphabet_sizes[] = {1, 2, 7, 8, 9, 16, 17, 255, 256, 257, 1000};

static void add_names(sb_names *names, uint32_t count) {
    for (uint32_t id = 0; id < count; id++) {
        char *name = sb_format("%u", id);
        sb_names_add(names, name);
        free(name);
    }
}

static uint32_t some_size(sb_random *random) {
    return alphabet_sizes[sb_random_below(random, SB_COUNT(alphabet_sizes))];
}

static sb_task random_task(sb_random *random) {
    sb_task task = {{(sb_kind)sb_random_below(random, 3), some_size(random)}, sb_rules_default()};
    sb_signature *signature = &task.signature;
    add_names(&signature->input_names, signature->kind == SB_OBDD ? 0 : signature->inputs);
    add_names(&signature->output_names, signature->kind == SB_MEALY ? some_size(random) : 0);
    task.rules.prefix_labels = signature->kind == SB_DFA && sb_random_below(random, 2);
    return task;
}

static void add_cells(sb_words *words, size_t count, uint32_t bound, sb_random *random) {
    while (count--)
        sb_vec_push(&words->symbols, (sb_symbol)sb_random_below(random, bound));
    sb_words_end(words);
}

static void add_query(const sb_task *task, sb_random *random, sb_words *words, sb_words *answers) {
    const sb_signature *signature = &task->signature;
    if (signature->kind == SB_OBDD) {
        sb_assignment_randomise(
            sb_vec_extend(&words->symbols, sb_assignment_cells(signature->inputs)),
            signature->inputs, random);
        sb_words_end(words);
    } else {
        add_cells(words, sb_random_below(random, 6), signature->inputs, random);
        if (!sb_random_below(random, 4))
            sb_words_mark_continued(words);
    }
    add_cells(answers, sb_task_answer_length(task, sb_words_at(words, sb_words_count(words) - 1)),
              signature->kind == SB_MEALY ? signature->output_names.count : 2, random);
}

static void assert_same(const sb_words *read, sb_slice sent) {
    assert_int_equal(sb_words_count(read), sent.count);
    for (size_t i = 0; i < sent.count; i++) {
        assert_true(sb_word_equal(sb_words_at(read, i), sb_words_at(sent.words, sent.first + i)));
        assert_int_equal(sb_words_continues(read, i),
                         sb_words_continues(sent.words, sent.first + i));
    }
}

static void *through_bytes(sb_arena *arena, const ProtobufCMessage *message) {
    sb_bytes frame = {0};
    sb_frame_add(&frame, message);
    void *copy = sb_arena_unpack(arena, message->descriptor, frame.items + SB_FRAME_HEADER,
                                 frame.count - SB_FRAME_HEADER);
    sb_vec_free(&frame);
    assert_non_null(copy);
    return copy;
}

static void check_batch(sb_arena *arena, const sb_task *task, sb_random *random) {
    const sb_signature *signature = &task->signature;
    sb_words words = {0}, answers = {0}, read = {0};
    sb_error error;
    for (size_t count = 1 + sb_random_below(random, 40); count--;)
        add_query(task, random, &words, &answers);
    size_t bytes = sb_random_below(random, 300);
    for (size_t first = 0; first < sb_words_count(&words); first += sb_words_count(&read)) {
        sb_slice slice = sb_wire_slice(signature, &words, first, bytes);
        Sibyl__Words *message = through_bytes(arena, &sb_wire_words(arena, signature, slice)->base);
        assert_true(message->symbols.len <= bytes || slice.count == 1);
        assert_ok(sb_wire_read_batch(message, signature, &read, &error), &error);
        assert_same(&read, slice);
    }
    sb_words_clear(&read);
    Sibyl__Answers *reply =
        through_bytes(arena, &sb_wire_answers(arena, signature, &answers)->base);
    assert_ok(sb_wire_read_answers(reply, task, sb_slice_all(&words), &read, &error), &error);
    assert_same(&read, sb_slice_all(&answers));
    sb_words_free(&words);
    sb_words_free(&answers);
    sb_words_free(&read);
}

static void words_and_answers_come_back_as_they_went(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(1));
    sb_arena arena = {0};
    for (int round = 0; round < 1000; round++) {
        sb_task task = random_task(&random);
        check_batch(&arena, &task, &random);
        sb_signature_free(&task.signature);
        sb_arena_reset(&arena);
    }
    sb_arena_free(&arena);
}

static void changes_rebuild_the_hypothesis(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(2));
    sb_signature signature = {SB_DFA, 3};
    add_names(&signature.input_names, 3);
    sb_hypothesis sent = sb_hypothesis_new(SB_DFA, 3);
    sb_machine held = {0};
    sb_arena arena = {0};
    sb_error error;
    for (int round = 0; round < 300; round++) {
        uint32_t size = sb_hypothesis_add(&sent) + 1;
        for (size_t edits = sb_random_below(&random, 4); edits--;) {
            uint32_t row = (uint32_t)sb_random_below(&random, size);
            sb_hypothesis_set_next(&sent, row, edits, (uint32_t)sb_random_below(&random, size));
            sb_hypothesis_set_label(&sent, row, 0, edits % 2);
        }
        Sibyl__Machine *message = through_bytes(&arena, &sb_wire_changes(&arena, &sent)->base);
        assert_true(message->n_labels <= 4);
        assert_ok(sb_wire_read_machine(message, &signature, &held, &error), &error);
        assert_true(sb_machine_identical(&held, &sent.machine));
        sb_hypothesis_settle(&sent);
    }
    sb_arena_free(&arena);
    sb_machine_free(&held);
    sb_hypothesis_free(&sent);
    sb_signature_free(&signature);
}

static void the_largest_honest_signatures_fit_the_arena(void **state) {
    (void)state;
    sb_task tasks[] = {{{SB_MEALY, SB_MAX_SYMBOLS}, sb_rules_default()},
                       {{SB_OBDD, SB_MAX_VARIABLES}, sb_rules_default()}};
    add_names(&tasks[0].signature.output_names, SB_MAX_SYMBOLS);
    for (size_t i = 0; i < SB_COUNT(tasks); i++) {
        sb_arena arena = {0};
        sb_task read;
        sb_error error;
        add_names(&tasks[i].signature.input_names, tasks[i].signature.inputs);
        Sibyl__Task *message = through_bytes(&arena, &sb_wire_task(&arena, &tasks[i])->base);
        assert_ok(sb_wire_read_task(message, &read, &error), &error);
        assert_int_equal(read.signature.input_names.count, tasks[i].signature.inputs);
        sb_signature_free(&read.signature);
        sb_signature_free(&tasks[i].signature);
        sb_arena_free(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_and_answers_come_back_as_they_went),
        cmocka_unit_test(changes_rebuild_the_hypothesis),
        cmocka_unit_test(the_largest_honest_signatures_fit_the_arena),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
