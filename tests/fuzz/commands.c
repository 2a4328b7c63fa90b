/* What people type, and the files that name other files: command lines, moves at the prompt,
 * addresses, tokens, suites, a sweep's rows, contest files and lab files. */
#include "client/arguments/connect.h"
#include "client/arguments/options.h"
#include "client/bench/suite.h"
#include "client/cli/classroom/file.h"
#include "client/cli/command_list.h"
#include "client/cli/contest/file.h"
#include "client/cli/learning/game.h"
#include "client/cli/learning/run.h"
#include "common/oracle/local.h"
#include "common/wire/certificate.h"
#include "server/classroom/definition.h"
#include "server/ledger/limits.h"
#include "server/net/endpoint.h"
#include "tests/fuzz/fence.h"
#include "tests/fuzz/shapes.h"
#include "tests/fuzz/tokens.h"
#include "tests/support/scratch.h"

#include <sys/stat.h>

/* The real main(), with commands that only read their options. */
#undef SB_COMMANDS
#define SB_COMMANDS(X) X(idle, "idle", "Idle") X(idle_too, "idle", "Idle")
#define main run_sibyl
int main(int argc, char **argv);
#include "client/cli/main.c" /* NOLINT(bugprone-suspicious-include) */

extern const sb_command sb_command_bench;

static sb_status read_options(const sb_args *args, sb_error *error) {
    const char *tester = sb_args_text(args, "tester");
    if (tester)
        SB_TRY(sb_tester_parse(tester, &(sb_tester_choice){0}, error));
    return sb_args_rules(args, &(sb_rules){0}, error);
}

const sb_command sb_command_idle = {"idle", "NAME [OTHER]", "", .options = {sb_rule_options},
                                    .run = read_options};
const sb_command sb_command_idle_too = {"also idle", "[WORD...]", "",
                                        .options = {sb_learner_options}, .run = read_options};

static void read_command_line(const sb_fuzz_input *input) {
    SB_VEC(char *) words = {0};
    sb_vec_push(&words, "sibyl");
    for (char *rest = input->text.items; rest;)
        sb_vec_push(&words, strsep(&rest, " "));
    sb_vec_push(&words, NULL);
    optind = 0;
    run_sibyl((int)words.count - 1, words.items);
    sb_vec_free(&words);
}

static void play(sb_oracle *teacher, char *lines) {
    sb_game game;
    sb_game_begin(&game, teacher);
    while (lines && !game.over)
        sb_game_play(&game, strsep(&lines, "\n"));
    sb_game_free(&game);
}

static void read_moves(const sb_fuzz_input *input) {
    sb_rules rules = sb_rules_default();
    rules.budget = rules.equivalence_budget = 4;
    sb_model model = draw(shapes[(uint8_t)*input->text.items % SB_COUNT(shapes)]);
    sb_target *target = sb_target_new(&model, &rules);
    sb_error error;
    sb_oracle *teacher = sb_local_oracle_new(target, &(sb_key){0}, 1, &error);
    play(teacher, input->text.items);
    teacher->free(teacher);
    sb_target_free(target);
}

static void run_with(sb_status (*command)(const sb_args *, sb_error *), char *word, json_t *given) {
    if (given)
        command(&(sb_args){&word, 1, given}, &(sb_error){0});
    json_decref(given);
}

static sb_status connect_only(const sb_args *args, sb_error *error) {
    sb_remote *remote;
    sb_fuzz_require(sb_args_connect(args, NULL, &remote, error) != SB_OK);
    return SB_OK;
}

static void read_setting(const sb_fuzz_input *input) {
    const char *text = input->text.items;
    sb_error error;
    sb_endpoint_open(text, &(sb_endpoint){0}, &error);
    sb_limits_set(&(sb_limits){0}, text, &error);
    sb_fingerprint_parse(text, &(sb_fingerprint){0}, &error);
    run_with(connect_only, NULL, json_pack("{ss}", "server", text));
    run_with(sb_command_bench.run, "", json_pack("{ss ss}", "out", FOLDER, "part", text));
}

static void put(const char *path, const char *text, size_t size) {
    sb_fuzz_require(sb_file_write(path, text, size, 0600, &(sb_error){0}) == SB_OK);
}

static void put_text(const char *path, const char *text) {
    put(path, text, strlen(text));
}

/* A line for the token's file, and then the server.json beside it. */
static void read_token(const sb_fuzz_input *input) {
    size_t line = strcspn(input->text.items, "\n");
    put(FOLDER "token", input->text.items, line);
    put(FOLDER "server.json", input->text.items + line, input->text.count - line);
    run_with(connect_only, NULL, json_pack("{ss}", "token-file", FOLDER "token"));
}

static void put_with_models(const sb_fuzz_input *input) {
    put(FOLDER "input", input->text.items, input->text.count);
    put_text(FOLDER "d.json", "{\"kind\":\"dfa\",\"alphabet\":[\"a\"],\"initial\":0,"
                              "\"accepting\":[1],\"transitions\":[[1],[0]]}");
    put_text(FOLDER "o.json", "{\"kind\":\"obdd\",\"variables\":2,\"root\":2,\"nodes\":[[0,0,1]]}");
}

static void read_suite(const sb_fuzz_input *input) {
    sb_suite suite;
    put_with_models(input);
    if (sb_suite_load(FOLDER "input", &(sb_suite_changes){0}, &suite, &(sb_error){0}) != SB_OK)
        return;
    if (suite.runs) {
        sb_suite_run last = sb_suite_run_at(&suite, suite.runs - 1);
        sb_suite_run_id(&last);
    }
    sb_suite_free(&suite);
}

/* Each `#` stands for the id of the suite's next run. */
static void read_rows(const sb_fuzz_input *input) {
    sb_suite suite;
    sb_text rows = {0};
    put_text(FOLDER "suite", "{\"targets\":[\"dfa:n={2,3,4},k=2\"],\"x\":\"n\",\"seeds\":2,"
                             "\"algorithms\":[\"kv\",\"ttt\"],\"accuracy\":true}");
    sb_fuzz_require(!sb_suite_load(FOLDER "suite", &(sb_suite_changes){0}, &suite, &(sb_error){0}));
    for (size_t at = 0, next = 0; at < input->text.count; at++)
        if (input->text.items[at] == '#') {
            sb_suite_run run = sb_suite_run_at(&suite, next++ % suite.runs);
            sb_text_printf(&rows, "%016llx", (unsigned long long)sb_suite_run_id(&run));
        } else {
            sb_vec_push(&rows, input->text.items[at]);
        }
    mkdir(FOLDER "runs", 0700);
    put(FOLDER "runs/1-of-1.tsv", rows.items, rows.count);
    run_with(sb_command_bench.run, FOLDER "suite",
             json_pack("{ss ss}", "out", FOLDER, "merge", ""));
    sb_vec_free(&rows);
    sb_suite_free(&suite);
}

static void read_contest(const sb_fuzz_input *input) {
    sb_definition definition;
    put_with_models(input);
    if (sb_contest_file_read(FOLDER "input", NULL, &definition, &(sb_error){0}) != SB_OK)
        return;
    json_decref(sb_definition_describe(&definition));
    sb_definition_free(&definition);
}

static void read_lab(const sb_fuzz_input *input) {
    json_t *lab;
    sb_lab_definition definition;
    sb_error error;
    put_with_models(input);
    if (sb_lab_file_read(FOLDER "input", false, &lab, &error) != SB_OK)
        return;
    if (sb_lab_definition_parse(lab, SB_EDITION_LATEST, &definition, &error) == SB_OK)
        sb_lab_definition_free(&definition);
    json_decref(lab);
}

int LLVMFuzzerInitialize(int *argc, char ***argv);

/* libFuzzer and the sanitizers keep the real standard error. */
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    sb_fuzz_require(argc && argv);
    stdout = stderr = fopen("/dev/null", "w");
    unsetenv("SIBYL_SERVER");
    unsetenv("SIBYL_TOKEN");
    return setenv("XDG_CONFIG_HOME", FOLDER, true);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static sb_fuzz_reader *const readers[] = {read_command_line, read_moves, read_setting,
                                              read_token,        read_suite, read_rows,
                                              read_contest,      read_lab};
    char *folder = sb_test_folder_make();
    fence_in(folder);
    sb_fuzz_pick(readers, SB_COUNT(readers), data, size);
    sb_test_folder_remove(folder);
    return 0;
}
