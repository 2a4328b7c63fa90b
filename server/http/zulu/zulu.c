/* oracle.php: from Zulu's parameters to the steps of a play, and their replies as plain text. */
#include "server/http/zulu/zulu.h"

#include "common/base/clock.h"
#include "common/model/notation.h"
#include "server/play/tasks.h"

#include <ctype.h>
#include <microhttpd.h>

/* One of the calls: what it asks of the ledger once the attempt is open, and its reply. */
typedef struct {
    const char *parameter;
    sb_step *step;
    void (*write)(const sb_play *play, sb_text *reply);
} action;

typedef struct {
    const action *action;
    char *task, *value;
    uint32_t attempt;
} order;

static order *order_of(const sb_play *play) {
    return ((const sb_http_exchange *)play)->context;
}

static sb_status only_look(sb_request *request) {
    (void)request;
    return SB_OK;
}

static void write_alphabet(const sb_play *play, sb_text *reply) {
    const sb_names *names = &play->attempt->task.signature.input_names;
    for (uint32_t id = 0; id < names->count; id++)
        sb_text_add(reply, sb_names_at(names, id));
}

/* Old clients read it into an int. */
static void write_limit(const sb_play *play, sb_text *reply) {
    sb_text_add_number(reply, SB_MIN(play->attempt->task.rules.budget, INT32_MAX));
}

static sb_status ask(sb_request *request) {
    sb_play *play = (sb_play *)request;
    SB_TRY(sb_word_parse(&play->attempt->task.signature, order_of(play)->value,
                         &play->words.symbols, &request->error));
    sb_words_end(&play->words);
    return sb_zulu_ask(request);
}

static void write_answer(const sb_play *play, sb_text *reply) {
    const sb_words *answers = &play->answers;
    sb_text_add(reply, !sb_words_count(answers)    ? "Limit"
                       : sb_words_last(answers, 0) ? "Yes"
                                                   : "No");
}

static void write_test_words(const sb_play *play, sb_text *reply) {
    for (size_t i = 0; i < sb_words_count(&play->answers); i++) {
        sb_word word = sb_words_at(&play->answers, i);
        for (size_t at = 0; at < word.length; at++)
            sb_text_add(reply,
                        sb_names_at(&play->attempt->task.signature.input_names, word.symbols[at]));
        sb_text_add(reply, "\n");
    }
}

static sb_status read_labels(sb_play *play, const sb_words *test_words, sb_error *error) {
    const char *labels = order_of(play)->value;
    size_t count = strspn(labels, "YNyn");
    if (labels[count])
        return sb_fail(error, SB_INVALID, "label %zu is neither Y nor N", count + 1);
    if (count != sb_words_count(test_words))
        return sb_fail(error, SB_INVALID, "%zu labels came for %zu test words", count,
                       sb_words_count(test_words));
    sb_words_clear(&play->words);
    for (size_t i = 0; i < count; i++)
        sb_words_add(&play->words, (sb_word){&(sb_symbol){toupper(labels[i]) == 'Y'}, 1});
    return SB_OK;
}

static sb_status submit(sb_request *request) {
    ((sb_play *)request)->read_labels = read_labels;
    return sb_play_submit(request);
}

static void write_score(const sb_play *play, sb_text *reply) {
    sb_attempt_report told = sb_attempt_tell(&play->request, play->attempt);
    if (told.total)
        sb_text_printf(reply, "Score: %.2f%% (%u of %u)", 100.0 * told.correct / told.total,
                       told.correct, told.total);
    else
        sb_text_add(reply, "Submitted; the score is withheld for now");
}

static const action actions[] = {
    {"alphabet", only_look, write_alphabet},
    {"limit", only_look, write_limit},
    {"word", ask, write_answer},
    {"iThinkIFound", sb_play_lock, write_test_words},
    {"submit", submit, write_score},
};

/* It calls through Java's URL class, and has a key that fits an int. */
static bool is_2010_client(sb_http_exchange *exchange) {
    const char *agent = sb_http_header(exchange, MHD_HTTP_HEADER_USER_AGENT);
    const char *key =
        MHD_lookup_connection_value(exchange->connection, MHD_GET_ARGUMENT_KIND, "problem");
    return (agent && sb_starts_with(agent, "Java/")) ||
           (key && sb_parse_number(key, &(uint64_t){0}));
}

/* The 2010 client crashes on an error's code, but prints a reply that it did not expect. */
static void refuse(sb_http_exchange *exchange, unsigned code) {
    char *line = sb_format("Error: %s\n", exchange->play.request.error.message);
    sb_http_send_text(exchange, is_2010_client(exchange) ? MHD_HTTP_OK : code, line);
    free(line);
}

/* Restarted after the lock, the 2010 client goes on to submit only if it hears of a limit. */
static bool is_past_lock(sb_http_exchange *exchange, sb_status status) {
    const sb_attempt *attempt = exchange->play.attempt;
    return status == SB_DENIED && order_of(&exchange->play)->action->step == ask &&
           attempt->locked && !attempt->ended && is_2010_client(exchange);
}

static void send_reply(sb_http_exchange *exchange, sb_status status) {
    if (status != SB_OK && !is_past_lock(exchange, status)) {
        refuse(exchange, sb_http_code_of(status));
        return;
    }
    sb_text reply = {0};
    order_of(&exchange->play)->action->write(&exchange->play, &reply);
    sb_http_send_text(exchange, MHD_HTTP_OK, sb_text_string(&reply));
    sb_vec_free(&reply);
}

static void act(sb_http_exchange *exchange, sb_status status) {
    if (status == SB_OK)
        sb_http_run(exchange, SB_TEAM, order_of(&exchange->play)->action->step, send_reply);
    else
        refuse(exchange, sb_http_code_of(status));
}

/* A key opens its own attempt on first use, and never another. */
static sb_status open_attempt(sb_request *request) {
    sb_play *play = (sb_play *)request;
    const order *ordered = order_of(play);
    sb_attempt *latest = sb_ledger_latest(&request->server->ledger, request->team, ordered->task);
    if (latest && latest->number > ordered->attempt)
        return sb_fail(&request->error, SB_CONFLICT,
                       "this key is for attempt %u, and your team has gone on to attempt %u",
                       ordered->attempt, latest->number);
    play->task = ordered->task;
    if (!latest || latest->number < ordered->attempt || !latest->ended)
        return sb_play_open(request);
    play->attempt = latest;
    return SB_OK;
}

static void free_order(void *context) {
    order *ordered = context;
    free(ordered->task);
    free(ordered->value);
    free(ordered);
}

static sb_status find_action(const json_t *query, const action **found, sb_error *error) {
    size_t count = 0;
    for (size_t i = 0; i < SB_COUNT(actions); i++)
        if (json_object_get(query, actions[i].parameter)) {
            *found = &actions[i];
            count++;
        }
    if (count == 1 && json_object_get(query, "problem"))
        return SB_OK;
    return sb_fail(error, SB_INVALID,
                   "give problem=KEY and one of alphabet=1, limit=1, word=WORD, iThinkIFound=1 and "
                   "submit=YNNY...");
}

static void refuse_for_now(sb_http_exchange *exchange, double wait) {
    char *seconds = sb_format("%u", (unsigned)wait + 1);
    sb_error_set(&exchange->play.request.error,
                 "too many wrong keys have come from this address; wait %s seconds, or use the "
                 "long key",
                 seconds);
    refuse(exchange, MHD_HTTP_TOO_MANY_REQUESTS);
    sb_http_add_header(exchange, MHD_HTTP_HEADER_RETRY_AFTER, seconds);
    free(seconds);
}

/* Refuses the request unless the key is good. Only short keys can be guessed, so only they are
 * throttled, and not on a connection that has already used the key. */
static bool admit(sb_http_exchange *exchange, const char *key, sb_zulu_problem *problem) {
    const sb_server *server = exchange->play.request.server;
    sb_throttle *throttle = sb_zulu_throttle(server);
    uint64_t *known = sb_http_known_key(exchange), number = 0;
    bool is_guess = sb_parse_number(key, &number) && (!number || number != *known);
    double now = sb_seconds();
    double wait = is_guess ? sb_throttle_wait(throttle, sb_http_address(exchange), now) : 0;
    if (wait > 0) {
        refuse_for_now(exchange, wait);
        return false;
    }
    if (sb_zulu_find(server, key, problem)) {
        *known = is_guess ? number : *known;
        return true;
    }
    if (is_guess)
        sb_throttle_miss(throttle, sb_http_address(exchange), now);
    sb_error_set(&exchange->play.request.error, "unknown key; `sibyl zulu-key TASK` gives one");
    refuse(exchange, MHD_HTTP_FORBIDDEN);
    return false;
}

static void place_order(sb_http_exchange *exchange, const json_t *query, const action *chosen) {
    sb_zulu_problem problem;
    if (!admit(exchange, sb_json_text(query, "problem"), &problem))
        return;
    const char *value = sb_json_text(query, chosen->parameter);
    order ordered = {chosen, sb_strdup(problem.task), sb_strdup(value), problem.attempt};
    exchange->context = sb_duplicate(&ordered, 1, sizeof ordered);
    exchange->release = free_order;
    exchange->play.request.team = problem.team;
    sb_http_run(exchange, SB_TEAM, open_attempt, act);
}

void sb_zulu_route(sb_http_exchange *exchange) {
    sb_error *error = &exchange->play.request.error;
    if (strcmp(exchange->method, "GET") != 0) {
        sb_error_set(error, "oracle.php takes only GET");
        refuse(exchange, MHD_HTTP_METHOD_NOT_ALLOWED);
        sb_http_add_header(exchange, MHD_HTTP_HEADER_ALLOW, "GET");
        return;
    }
    json_t *query = NULL;
    const action *chosen = NULL;
    if (sb_http_query(exchange, &query) == SB_OK && find_action(query, &chosen, error) == SB_OK)
        place_order(exchange, query, chosen);
    else
        refuse(exchange, MHD_HTTP_BAD_REQUEST);
    json_decref(query);
}
