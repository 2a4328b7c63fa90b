/* What else the client reads: words, a program's lines, logs, rosters, invitations and marks. */
#include "client/bench/logs/logs.h"
#include "client/cli/classroom/marks.h"
#include "client/contest/roster.h"
#include "client/program/child.h"
#include "client/remote/invitation.h"
#include "common/learn/driver.h"
#include "common/model/notation.h"
#include "common/oracle/local.h"
#include "tests/fuzz/shapes.h"
#include "tests/fuzz/tokens.h"

static void check_word(const sb_signature *signature, const sb_symbols *word) {
    sb_text text = {0};
    sb_symbols again = {0};
    sb_word_format(signature, (sb_word){word->items, word->count}, &text);
    sb_fuzz_require(!sb_word_parse(signature, sb_text_string(&text), &again, &(sb_error){0}));
    sb_fuzz_require(again.count == word->count);
    for (size_t i = 0; i < again.count; i++)
        sb_fuzz_require(again.items[i] == word->items[i]);
    sb_vec_free(&again);
    sb_vec_free(&text);
}

static void read_word(const sb_fuzz_input *input) {
    for (size_t i = 0; i < SB_COUNT(shapes); i++) {
        sb_model model = draw(shapes[i]);
        sb_symbols word = {0};
        if (sb_word_parse(&model.signature, input->text.items, &word, &(sb_error){0}) == SB_OK)
            check_word(&model.signature, &word);
        sb_vec_free(&word);
        sb_model_free(&model);
    }
}

/* No process is started: the "command" holds the lines that the program says. */
struct sb_child {
    char *lines, *rest;
    sb_error *error;
};

SB_FUZZ_WRAP(sb_child_start);
SB_FUZZ_WRAP(sb_child_exchange);
SB_FUZZ_WRAP(sb_child_part);
SB_FUZZ_WRAP(sb_child_free);

sb_status fake_sb_child_start(const sb_program_settings *settings, sb_error *error,
                              sb_child **started) {
    char *lines = sb_strdup(settings->command);
    *started = sb_alloc(1, sizeof **started);
    **started = (sb_child){lines, lines, error};
    return SB_OK;
}

sb_status fake_sb_child_exchange(sb_child *child, const sb_text *message, const char **line,
                                 size_t *size) {
    (void)message;
    if (!(*line = strsep(&child->rest, "\n")))
        return sb_fail(child->error, SB_NOT_FOUND, "the program has ended");
    *size = strlen(*line);
    return SB_OK;
}

sb_status fake_sb_child_part(sb_child *child, const sb_text *message, const char **line,
                             size_t *size) {
    return fake_sb_child_exchange(child, message, line, size);
}

void fake_sb_child_free(sb_child *child, const sb_text *farewell) {
    (void)farewell;
    if (child)
        free(child->lines);
    free(child);
}

static void read_program(const sb_fuzz_input *input) {
    sb_rules rules = sb_rules_default();
    rules.budget = 8;
    for (size_t i = 0; i < SB_COUNT(shapes); i++) {
        sb_model model = draw(shapes[i]);
        sb_target *target = sb_target_new(&model, &rules);
        sb_error error;
        sb_oracle *oracle = sb_local_oracle_new(target, &(sb_key){0}, 1, &error);
        sb_program_settings settings = {.command = input->text.items};
        sb_outcome outcome;
        sb_learn(&(sb_plan){&sb_learner_program, &settings}, oracle, &outcome);
        sb_machine_free(&outcome.hypothesis);
        oracle->free(oracle);
        sb_target_free(target);
    }
}

static void read_log(const sb_fuzz_input *input) {
    json_t *result;
    sb_error error;
    if (sb_log_summarise(input->path, &result, &error) == SB_OK)
        json_decref(result);
    if (sb_log_compare(input->path, input->path, &result, &error) == SB_OK)
        json_decref(result);
    for (size_t i = 0; i < SB_COUNT(shapes); i++) {
        sb_model model = draw(shapes[i]);
        if (sb_log_check(input->path, &model, &result, &error) == SB_OK)
            json_decref(result);
        sb_model_free(&model);
    }
}

static void read_roster(const sb_fuzz_input *input) {
    json_t *teams;
    if (sb_roster_read(input->path, &teams, &(sb_error){0}) == SB_OK)
        json_decref(teams);
}

static void read_invitation(const sb_fuzz_input *input) {
    sb_invitation invitation;
    if (sb_invitation_parse(input->text.items, &invitation, &(sb_error){0}) == SB_OK)
        sb_invitation_free(&invitation);
}

static void match_marks(const json_t *students, const char *marks, size_t size) {
    int file = memfd_create("marks", 0);
    sb_fuzz_require(write(file, marks, size) == (ssize_t)size);
    char *path = sb_format("/proc/self/fd/%d", file);
    json_t *item;
    if (sb_marks_match(path, students, &item, &(sb_error){0}) == SB_OK) {
        sb_fuzz_require(json_array_size(json_object_get(item, "points")) ==
                        json_array_size(students));
        json_decref(item);
    }
    free(path);
    close(file);
}

/* A class list, a NUL, and a file of marks. */
static void read_marks(const sb_fuzz_input *input) {
    size_t list = strlen(input->text.items), rest = SB_MIN(list + 1, input->text.count);
    sb_sheet sheet;
    json_t *students;
    sb_fuzz_require(ftruncate(input->file, (off_t)list) == 0);
    if (sb_students_read(input->path, &sheet, &students, &(sb_error){0}) != SB_OK)
        return;
    match_marks(students, input->text.items + rest, input->text.count - rest);
    json_decref(students);
    sb_sheet_free(&sheet);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static sb_fuzz_reader *const readers[] = {read_word,   read_program,    read_log,
                                              read_roster, read_invitation, read_marks};
    sb_fuzz_pick(readers, SB_COUNT(readers), data, size);
    return 0;
}
