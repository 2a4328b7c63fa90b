/* The moves that change the player's hypothesis. */
#include "client/cli/learning/game.h"

#include "client/arguments/options.h"
#include "common/model/notation.h"
#include "common/oracle/cache.h"

static sb_status parse_row(const sb_game *game, const char *typed, uint32_t *row) {
    uint64_t number;
    uint32_t most = SB_MAX(game->guess.machine.size, SB_MAX_TYPED_ROWS);
    if (!typed || !sb_parse_number(typed, &number) || number >= most)
        return sb_fail(game->error, SB_INVALID, "expected the number of a %s, below %u, not `%s`",
                       sb_kinds[game->signature->kind].row, most, typed ? typed : "");
    *row = (uint32_t)number;
    return SB_OK;
}

/* Naming a row is enough to make it, and those before it. */
static void make_row(sb_game *game, uint32_t row) {
    while (game->guess.machine.size <= row) {
        uint32_t added = sb_hypothesis_add(&game->guess);
        for (uint32_t column = 0; column < game->guess.machine.width; column++)
            sb_hypothesis_set_next(&game->guess, added, column,
                                   sb_kind_is_automaton(game->signature->kind) ? SB_NONE : 0);
    }
}

void sb_game_begin(sb_game *game, sb_oracle *teacher) {
    *game = (sb_game){.signature = &teacher->task->signature, .error = teacher->error};
    game->oracle = sb_cache_new(sb_counter_new(teacher, &game->tally, NULL));
    game->guess = sb_hypothesis_new(game->signature->kind, game->signature->inputs);
    make_row(game, 0);
}

void sb_game_free(sb_game *game) {
    sb_oracle *counter = game->oracle->below;
    sb_hypothesis_free(&game->guess);
    sb_words_free(&game->words);
    sb_words_free(&game->answers);
    sb_names_free(&game->told);
    game->oracle->free(game->oracle);
    counter->free(counter);
}

static sb_status parse_symbol(const sb_game *game, char *typed, uint32_t *symbol) {
    sb_symbols word = {0};
    sb_status status = sb_word_parse(game->signature, sb_trim(typed), &word, game->error);
    if (status == SB_OK && word.count != 1)
        status = sb_fail(game->error, SB_INVALID, "a transition reads one symbol, not `%s`", typed);
    *symbol = status == SB_OK ? word.items[0] : 0;
    sb_vec_free(&word);
    return status;
}

/* Cuts "/OUTPUT" off a Mealy label, at the first slash that a known output follows. */
static sb_status take_output(const sb_game *game, char *label, uint32_t *output) {
    for (char *slash = strchr(label, '/'); slash; slash = strchr(slash + 1, '/')) {
        *output = sb_names_find(&game->signature->output_names, sb_trim(slash + 1));
        if (*output != SB_NONE) {
            *slash = '\0';
            return SB_OK;
        }
    }
    return sb_fail(game->error, SB_INVALID,
                   "`%s` must be SYMBOL/OUTPUT, with one of the outputs that `help` lists", label);
}

sb_status sb_play_set(sb_game *game, char *rest) {
    bool mealy = sb_kind_labels_transitions(game->signature->kind);
    char *first = strchr(rest, ' '), *last = strrchr(rest, ' ');
    if (!first || first == last)
        return sb_fail(game->error, SB_INVALID, "the form is: set FROM SYMBOL%s TO",
                       mealy ? "/OUTPUT" : "");
    *first = *last = '\0';
    uint32_t from, to, symbol, output = 0;
    SB_TRY(parse_row(game, rest, &from));
    SB_TRY(parse_row(game, last + 1, &to));
    if (mealy)
        SB_TRY(take_output(game, first + 1, &output));
    SB_TRY(parse_symbol(game, first + 1, &symbol));
    make_row(game, SB_MAX(from, to));
    sb_hypothesis_set_next(&game->guess, from, symbol, to);
    if (mealy)
        sb_hypothesis_set_label(&game->guess, from, symbol, output);
    return SB_OK;
}

/* By its name, or where variables have none as x3 or 3. */
static sb_status parse_variable(const sb_game *game, const char *typed, uint32_t *variable) {
    const sb_signature *signature = game->signature;
    uint64_t number = sb_names_find(&signature->input_names, typed);
    if (!signature->input_names.count && !sb_parse_number(typed + (*typed == 'x'), &number))
        number = SB_NONE;
    if (number >= signature->inputs)
        return sb_fail(game->error, SB_INVALID,
                       "`%s` is not one of the variables that `help` lists", typed);
    *variable = (uint32_t)number;
    return SB_OK;
}

sb_status sb_play_node(sb_game *game, char *rest) {
    char *fields[5], *place;
    for (size_t i = 0; i < SB_COUNT(fields); i++)
        fields[i] = strtok_r(i ? NULL : rest, " ", &place);
    if (!fields[3] || fields[4])
        return sb_fail(game->error, SB_INVALID, "the form is: node ID VARIABLE LOW HIGH");
    uint32_t node, variable, low, high;
    SB_TRY(parse_row(game, fields[0], &node));
    SB_TRY(parse_variable(game, fields[1], &variable));
    SB_TRY(parse_row(game, fields[2], &low));
    SB_TRY(parse_row(game, fields[3], &high));
    if (node < SB_SINKS)
        return sb_fail(game->error, SB_INVALID, "0 and 1 are the sinks; nodes count from 2");
    make_row(game, SB_MAX(node, SB_MAX(low, high)));
    sb_hypothesis_set_label(&game->guess, node, 0, variable);
    sb_hypothesis_set_next(&game->guess, node, 0, low);
    sb_hypothesis_set_next(&game->guess, node, 1, high);
    return SB_OK;
}

static sb_status label_state(sb_game *game, const char *typed, uint32_t label) {
    uint32_t state;
    SB_TRY(parse_row(game, typed, &state));
    make_row(game, state);
    sb_hypothesis_set_label(&game->guess, state, 0, label);
    return SB_OK;
}

sb_status sb_play_accept(sb_game *game, char *rest) {
    return label_state(game, rest, true);
}

sb_status sb_play_reject(sb_game *game, char *rest) {
    return label_state(game, rest, false);
}

sb_status sb_play_output(sb_game *game, char *rest) {
    const char *state = strsep(&rest, " ");
    uint32_t output = sb_names_find(&game->signature->output_names, rest ? sb_trim(rest) : "");
    if (output == SB_NONE)
        return sb_fail(
            game->error, SB_INVALID,
            "the form is: output STATE OUTPUT, with one of the outputs that `help` lists");
    return label_state(game, state, output);
}

sb_status sb_play_start(sb_game *game, char *rest) {
    uint32_t row;
    SB_TRY(parse_row(game, rest, &row));
    make_row(game, row);
    game->guess.machine.start = row;
    return SB_OK;
}

sb_status sb_play_load(sb_game *game, char *rest) {
    sb_source source;
    sb_machine machine;
    SB_TRY(sb_args_source(&(sb_args){0}, rest, sb_key_from_seed(SB_DEFAULT_SEED), &source,
                          game->error));
    sb_status status = sb_model_translate(&source.model, game->signature, &machine, game->error);
    sb_source_free(&source);
    if (status == SB_OK)
        sb_hypothesis_replace(&game->guess, machine);
    else
        sb_error_locate(game->error, "%s", rest);
    return status;
}
