/* The moves of `sibyl play`, and those of them that ask the teacher. */
#include "client/cli/learning/game.h"

#include "client/arguments/print.h"
#include "client/cli/learning/grid.h"
#include "client/import/source.h"
#include "common/learn/learner.h"
#include "common/model/assignment.h"
#include "common/model/notation.h"
#include "common/model/obdd.h"

#include <inttypes.h>

static sb_status check_guess(const sb_game *game) {
    return sb_signature_check_machine(game->signature, &game->guess.machine, game->error);
}

static void print_answer(const sb_game *game, sb_word word, sb_word answer, const char *remark) {
    sb_text line = {0};
    sb_word_format(game->signature, word, &line);
    sb_text_add(&line, " → ");
    sb_answer_format(game->signature, answer, &line);
    sb_print("%s%s", line.items, remark);
    sb_vec_free(&line);
}

static void remember(sb_game *game, sb_word word, sb_word answer) {
    uint32_t id = sb_names_add_bytes(&game->told, word.symbols, word.length * sizeof(sb_symbol));
    if (id < sb_words_count(&game->words))
        return;
    sb_words_add(&game->words, word);
    sb_words_add(&game->answers, answer);
}

static sb_status ask(sb_game *game, char *typed) {
    sb_words word = {0}, answer = {0};
    sb_status status = sb_word_parse(game->signature, typed, &word.symbols, game->error);
    sb_words_end(&word);
    if (status == SB_OK)
        status = sb_oracle_ask(game->oracle, &word, &answer);
    if (status == SB_OK) {
        print_answer(game, sb_words_at(&word, 0), sb_words_at(&answer, 0), "");
        remember(game, sb_words_at(&word, 0), sb_words_at(&answer, 0));
    }
    sb_words_free(&word);
    sb_words_free(&answer);
    return status;
}

static sb_status list_answers(sb_game *game, char *rest) {
    (void)rest;
    bool whole = check_guess(game) == SB_OK;
    for (size_t i = 0; i < sb_words_count(&game->words); i++) {
        sb_word word = sb_words_at(&game->words, i), answer = sb_words_at(&game->answers, i);
        bool wrong = whole && !sb_machine_agrees(&game->guess.machine, word, answer);
        print_answer(game, word, answer, wrong ? "   (your hypothesis differs)" : "");
    }
    sb_print("%" PRIu64 " membership and %" PRIu64 " equivalence queries at this prompt",
             game->tally.counts.membership, game->tally.counts.equivalence);
    return SB_OK;
}

static void trace_assignment(const sb_game *game, sb_word word, sb_text *path) {
    const sb_machine *obdd = &game->guess.machine;
    const sb_names *names = &game->signature->input_names;
    for (uint32_t node = obdd->start; node >= SB_SINKS;) {
        uint32_t variable = sb_obdd_variable(obdd, node);
        bool value = sb_assignment_get(word.symbols, variable);
        node = sb_machine_next(obdd, node)[value];
        if (names->count)
            sb_text_printf(path, " -%s=%d→ %u", sb_names_at(names, variable), value, node);
        else
            sb_text_printf(path, " -x%u=%d→ %u", variable, value, node);
    }
}

static void trace_state_output(const sb_game *game, uint32_t state, sb_text *path) {
    const sb_machine *machine = &game->guess.machine;
    if (sb_kind_has_state_outputs(machine->kind))
        sb_text_printf(path, "/%s",
                       sb_signature_output(game->signature, *sb_machine_labels(machine, state)));
}

static void trace_word(const sb_game *game, sb_word word, sb_text *path) {
    const sb_machine *machine = &game->guess.machine;
    uint32_t state = machine->start;
    trace_state_output(game, state, path);
    for (size_t i = 0; i < word.length; i++) {
        sb_symbol symbol = word.symbols[i];
        sb_text_printf(path, " -%s", sb_names_at(&game->signature->input_names, symbol));
        if (sb_kind_labels_transitions(machine->kind))
            sb_text_printf(
                path, "/%s",
                sb_signature_output(game->signature, sb_step_label(machine, state, symbol)));
        state = sb_machine_next(machine, state)[symbol];
        sb_text_printf(path, "→ %u", state);
        trace_state_output(game, state, path);
    }
}

static void print_trace(const sb_game *game, sb_word word) {
    sb_text path = {0};
    switch (game->signature->kind) {
    case SB_DFA:
        trace_word(game, word, &path);
        sb_text_add(&path, sb_machine_accepts(&game->guess.machine, word) ? ", which accepts"
                                                                          : ", which rejects");
        break;
    case SB_MEALY:
    case SB_MOORE:
        trace_word(game, word, &path);
        break;
    case SB_OBDD:
        trace_assignment(game, word, &path);
        break;
    }
    sb_print("Your hypothesis goes %u%s", game->guess.machine.start, sb_text_string(&path));
    sb_vec_free(&path);
}

static sb_status try_word(sb_game *game, char *typed) {
    SB_TRY(check_guess(game));
    sb_symbols word = {0};
    sb_status status = sb_word_parse(game->signature, typed, &word, game->error);
    if (status == SB_OK)
        print_trace(game, sb_word_of(&word));
    sb_vec_free(&word);
    return status;
}

static sb_status check(sb_game *game, char *rest) {
    (void)rest;
    SB_TRY(check_guess(game));
    sb_verdict verdict = {0};
    sb_status status = sb_oracle_compare(game->oracle, &game->guess, &verdict);
    sb_word word = sb_word_of(&verdict.counterexample), answer = sb_word_of(&verdict.answer);
    if (status == SB_OK && verdict.equal) {
        game->over = true;
        sb_print("Right, after %" PRIu64 " membership and %" PRIu64
                 " equivalence queries at this prompt.",
                 game->tally.counts.membership, game->tally.counts.equivalence);
    } else if (status == SB_OK) {
        print_answer(game, word, answer, "   (a counterexample)");
        print_trace(game, word);
        remember(game, word, answer);
    }
    sb_verdict_free(&verdict);
    return status;
}

static sb_status show(sb_game *game, char *rest) {
    (void)rest;
    sb_print_machine(game->signature, &game->guess.machine, NULL);
    sb_print("%s", "");
    return SB_OK;
}

static sb_status save(sb_game *game, char *path) {
    SB_TRY(check_guess(game));
    return sb_export(path, game->signature, &game->guess.machine, game->error);
}

static void print_names(const char *title, const sb_names *names) {
    char *list = sb_names_listed(names);
    if (names->count)
        sb_print("%s: %s", title, list);
    free(list);
}

static sb_status help(sb_game *game, char *rest) {
    (void)rest;
    const sb_signature *signature = game->signature;
    print_names(sb_kind_is_automaton(signature->kind) ? "Symbols" : "Variables",
                &signature->input_names);
    if (!signature->input_names.count)
        sb_print("Variables: x0 to x%u", signature->inputs - 1);
    print_names("Outputs", &signature->output_names);
    if (game->oracle->task->rules.budget != SB_UNLIMITED)
        sb_print("Budget: %" PRIu64 " membership queries", game->oracle->task->rules.budget);
    if (game->oracle->task->rules.cost_budget != SB_UNLIMITED)
        sb_print("Cost budget: %" PRIu64
                 " resets and symbols, of which this prompt has used %" PRIu64,
                 game->oracle->task->rules.cost_budget, sb_counts_cost(&game->tally.counts));
    json_t *grid = json_array();
    for (const sb_move *move = sb_moves; move->name; move++)
        if (move->kinds & SB_FOR(signature->kind)) {
            sb_grid_add_line(grid);
            sb_grid_add(grid, "%s %s", move->name, move->arguments);
            sb_grid_add(grid, "%s", move->help);
        }
    sb_grid_print(grid);
    sb_print("%s", "");
    return SB_OK;
}

static sb_status quit(sb_game *game, char *rest) {
    (void)rest;
    game->over = true;
    return SB_OK;
}

const sb_move sb_moves[] = {
    {"ask", "WORD", "a membership query; the word alone will do, and none is ε", SB_FOR_AUTOMATA,
     ask},
    {"ask", "BITS", "a membership query, with a 0 or 1 a variable; the bits alone will do",
     SB_FOR(SB_OBDD), ask},
    {"answers", "", "all that the teacher has said", SB_FOR_ANY_KIND, list_answers},
    {"set", "FROM SYMBOL TO", "a transition; states are numbers from 0",
     SB_FOR(SB_DFA) | SB_FOR(SB_MOORE), sb_play_set},
    {"set", "FROM SYMBOL/OUTPUT TO", "a transition; states are numbers from 0", SB_FOR(SB_MEALY),
     sb_play_set},
    {"node", "ID VARIABLE LOW HIGH", "a node; 0 and 1 are the sinks", SB_FOR(SB_OBDD),
     sb_play_node},
    {"accept", "STATE", "make it accept", SB_FOR(SB_DFA), sb_play_accept},
    {"reject", "STATE", "make it reject", SB_FOR(SB_DFA), sb_play_reject},
    {"output", "STATE OUTPUT", "what the state shows", SB_FOR(SB_MOORE), sb_play_output},
    {"start", "ID", "where the hypothesis starts", SB_FOR_ANY_KIND, sb_play_start},
    {"show", "", "your hypothesis, as a table", SB_FOR_ANY_KIND, show},
    {"try", "WORD", "trace a word through your hypothesis, for free", SB_FOR_ANY_KIND, try_word},
    {"check", "", "an equivalence query", SB_FOR_ANY_KIND, check},
    {"load", "SOURCE", "take the hypothesis from JFLAP, DOT, regex: or any other source",
     SB_FOR_ANY_KIND, sb_play_load},
    {"save", "FILE", "write it; the extension picks the format", SB_FOR_ANY_KIND, save},
    {"help", "", "this", SB_FOR_ANY_KIND, help},
    {"quit", "", "leave; a server keeps the attempt open", SB_FOR_ANY_KIND, quit},
    {0},
};

sb_status sb_game_play(sb_game *game, char *line) {
    size_t length = strcspn(line, " ");
    for (const sb_move *move = sb_moves; move->name; move++)
        if (move->kinds & SB_FOR(game->signature->kind) && strlen(move->name) == length &&
            !strncmp(line, move->name, length))
            return move->play(game, line + length + strspn(line + length, " "));
    sb_status status = ask(game, line);
    if (status == SB_INVALID)
        sb_error_set(game->error, "%s; `help` lists the moves", game->error->message);
    return status;
}
