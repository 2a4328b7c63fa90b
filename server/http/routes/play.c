/* POST /play/open, /play/ask and /play/check: queries in JSON, for pages (docs/reference/http.md).
 */
#include "common/model/model_json.h"
#include "common/model/notation.h"
#include "server/http/routes/api.h"
#include "server/play/calls/shared.h"

enum {
    /* These are low, since the loop prints the reply. */
    /* Limit (http): words in one `/play/ask`. */
    SB_MAX_HTTP_WORDS = 1000,
    /* Limit (http): symbols in one `/play/ask`. */
    SB_MAX_HTTP_SYMBOLS = 20000
};

/* What a play borrows until its reply. The body is parsed within a step, on the team's time. */
typedef struct {
    const struct action *action;
    sb_machine hypothesis;
} query;

typedef struct action {
    const char *name;
    sb_step *step;
    json_t *(*outcome)(const sb_play *play);
} action;

static query *query_of(sb_request *request) {
    return ((sb_http_exchange *)request)->context;
}

static sb_status open_attempt(sb_request *request) {
    sb_http_exchange *exchange = (sb_http_exchange *)request;
    SB_TRY(sb_api_unpack(exchange, "{s:s !}", "task", &exchange->play.task));
    return sb_play_open(request);
}

static json_t *opened(const sb_play *play) {
    const sb_signature *signature = &play->attempt->task.signature;
    json_t *json = sb_attempt_to_json(&play->request, play->attempt);
    json_object_set_new(json, "kind", json_string(sb_kind_name(signature->kind)));
    if (sb_kind_is_automaton(signature->kind))
        json_object_set_new(json, "alphabet", sb_names_to_json(&signature->input_names));
    else
        sb_json_set_count(json, "variables", signature->inputs);
    return json;
}

/* Reads {attempt, KEY}. Queries name their attempt, so a stale page never opens another. */
static sb_status enter(sb_request *request, const char *key, json_t **value) {
    sb_play *play = (sb_play *)request;
    json_int_t id;
    SB_TRY(sb_api_unpack((sb_http_exchange *)request, "{s:I, s:o !}", "attempt", &id, key, value));
    sb_attempt *attempt = sb_ledger_attempt(&request->server->ledger, (uint64_t)id);
    if (!attempt || attempt->team != request->team)
        return sb_fail(&request->error, SB_NOT_FOUND,
                       "your team has no attempt with the id %" JSON_INTEGER_FORMAT, id);
    if (attempt->ended)
        return sb_fail(&request->error, SB_DENIED, "that attempt at `%s` is over", attempt->name);
    play->task = attempt->name;
    return sb_play_open(request);
}

static sb_status read_word(sb_play *play, const json_t *word) {
    const sb_signature *signature = &play->attempt->task.signature;
    sb_symbols *symbols = &play->words.symbols;
    sb_error *error = &play->request.error;
    SB_TRY(json_is_string(word) ? sb_word_parse(signature, json_string_value(word), symbols, error)
                                : sb_word_from_json(signature, word, symbols, error));
    sb_words_end(&play->words);
    if (symbols->count > SB_MAX_HTTP_SYMBOLS)
        return sb_fail(error, SB_LIMIT, "one request may ask at most %d symbols",
                       SB_MAX_HTTP_SYMBOLS);
    return SB_OK;
}

static sb_status ask(sb_request *request) {
    json_t *words;
    SB_TRY(enter(request, "words", &words));
    if (!json_array_size(words) || json_array_size(words) > SB_MAX_HTTP_WORDS)
        return sb_fail(&request->error, SB_INVALID, "`words` takes a list of 1 to %d words",
                       SB_MAX_HTTP_WORDS);
    for (size_t i = 0; i < json_array_size(words); i++)
        SB_TRY(read_word((sb_play *)request, json_array_get(words, i)));
    return sb_play_ask(request);
}

static json_t *answered(const sb_play *play) {
    sb_signature signature = sb_hosted_signature(play->attempt->hosted);
    json_t *answers = json_array();
    for (size_t i = 0; i < sb_words_count(&play->answers); i++)
        json_array_append_new(answers,
                              sb_answer_to_json(&signature, sb_words_at(&play->answers, i)));
    return json_pack("{so}", "answers", answers);
}

static sb_status check(sb_request *request) {
    sb_play *play = (sb_play *)request;
    sb_machine *hypothesis = &query_of(request)->hypothesis;
    json_t *json;
    sb_model model;
    SB_TRY(enter(request, "model", &json));
    SB_TRY(sb_model_from_json(json, &model, &request->error));
    sb_signature signature = sb_hosted_signature(play->attempt->hosted);
    sb_status status = sb_model_translate(&model, &signature, hypothesis, &request->error);
    sb_model_free(&model);
    SB_TRY(status);
    play->hypothesis = sb_patch_view(hypothesis);
    return sb_play_compare(request);
}

static json_t *checked(const sb_play *play) {
    return sb_verdict_to_json(&play->attempt->task, &play->hypothesis, &play->equivalence.last);
}

static const action actions[] = {
    {"open", open_attempt, opened},
    {"ask", ask, answered},
    {"check", check, checked},
};

static void reply(sb_http_exchange *exchange, sb_status status) {
    const query *asked = exchange->context;
    if (status == SB_OK)
        sb_http_send_json(exchange, sb_http_code_of(status),
                          asked->action->outcome(&exchange->play));
    else
        sb_http_send_error(exchange, 0, status);
}

static void free_query(void *context) {
    query *asked = context;
    sb_machine_free(&asked->hypothesis);
    free(asked);
}

void sb_play_route(sb_http_exchange *exchange) {
    const action *chosen = actions;
    while (chosen < actions + SB_COUNT(actions) && strcmp(chosen->name, exchange->path) != 0)
        chosen++;
    if (chosen == actions + SB_COUNT(actions)) {
        sb_http_refuse(exchange, 0, SB_NOT_FOUND, "/play/ goes on with open, ask or check");
    } else if (sb_api_expect_post(exchange)) {
        exchange->context = sb_duplicate(&(query){chosen}, 1, sizeof(query));
        exchange->release = free_query;
        sb_http_run(exchange, SB_TEAM, chosen->step, reply);
    }
}
