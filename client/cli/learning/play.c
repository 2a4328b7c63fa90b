/* `sibyl play`: opens a target, and passes typed lines to the game. */
#include "client/arguments/attempts.h"
#include "client/arguments/options.h"
#include "client/cli/learning/game.h"
#include "client/cli/learning/prompt.h"
#include "client/cli/output.h"
#include "common/learn/learner.h"
#include "common/oracle/local.h"

static const sb_option options[] = {
    {"local", NULL, "play against a SOURCE in this process, with no server"},
    {0},
};

/* A mistake is told, and the game goes on. */
static void converse(sb_game *game) {
    sb_names moves = {0}, names = {0};
    for (const sb_move *move = sb_moves; move->name; move++)
        if (move->kinds & SB_FOR(game->signature->kind))
            sb_names_add(&moves, move->name);
    sb_names_add_all(&names, &game->signature->input_names);
    sb_names_add_all(&names, &game->signature->output_names);
    sb_print("Find the hidden %s.", sb_kind_title(game->signature->kind));
    sb_game_play(game, (char[]){"help"});
    sb_prompt *prompt = sb_prompt_new(&moves, &names);
    for (char *line; !game->over && (line = sb_prompt_read(prompt));)
        if (sb_game_play(game, line) != SB_OK)
            sb_note("%s", game->error->message);
    sb_prompt_free(prompt);
    sb_names_free(&moves);
    sb_names_free(&names);
}

static void play_against(sb_oracle *teacher) {
    sb_game game;
    sb_game_begin(&game, teacher);
    converse(&game);
    sb_game_free(&game);
}

static sb_status play_locally(const sb_args *args, sb_error *error) {
    sb_target *target;
    sb_key key;
    SB_TRY(sb_args_target(args, args->words[0], sb_key_fresh(), &target, &key, error));
    sb_oracle *teacher = sb_local_oracle_new(target, &key, SB_DEFAULT_SEED, error);
    play_against(teacher);
    teacher->free(teacher);
    sb_target_free(target);
    return SB_OK;
}

static sb_status play_remotely(const sb_args *args, sb_error *error) {
    SB_TRY(sb_args_refuse_local(args, error));
    sb_remote_task task;
    sb_status status = sb_args_remote_task(args, NULL, &task, error);
    if (status == SB_OK)
        status = sb_ask_open(args, &task, error);
    if (status == SB_OK)
        play_against(sb_remote_session_oracle(task.session));
    sb_remote_task_free(&task);
    return status;
}

static sb_status run(const sb_args *args, sb_error *error) {
    if (sb_args_flag(args, "json"))
        return sb_fail(error, SB_USAGE, "`play` is for people; scripts have `ask` and `submit`");
    return sb_args_flag(args, "local") ? play_locally(args, error) : play_remotely(args, error);
}

const sb_command sb_command_play = {
    .name = "play",
    .arguments = "NAME | --local SOURCE",
    .summary = "Be the learner, at a prompt",
    .details =
        "Ask words, type in a hypothesis and check it. Tab completes, and the arrow keys bring\n"
        "back earlier lines. A generated SOURCE with no seed is new each time.",
    .examples = "sibyl play maze\n"
                "sibyl play --local dfa:n=3,k=2 --counterexamples shortest",
    .options = {options, sb_server_options, sb_attempt_options, sb_rule_options,
                sb_source_option_list},
    .run = run,
};
