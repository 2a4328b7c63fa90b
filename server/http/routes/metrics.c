/* The totals of `server.status`, in Prometheus's text format. */
#include "common/rules/counts.h"
#include "server/http/routes/api.h"

#include <microhttpd.h>

typedef struct {
    const char *key; /* in the call's result */
    const char *name, *type, *help;
} metric;

static const metric totals[] = {
    {"teams", "teams", "gauge", "Teams, less the organiser."},
    {"connections", "connections", "gauge", "Learners' connections that have shown a token."},
    {"attempts", "attempts_total", "counter", "Attempts opened."},
    {"cost", "cost_total", "counter", "Resets plus input symbols."},
    {"journal_bytes", "journal_bytes", "gauge", "The journal's size, less what was pruned."},
    {"replay_bytes", "replay_bytes", "gauge", "What a start after a crash would replay."},
    {"syncs", "journal_syncs_total", "counter", "Syncs of the journal since the start."},
#define X(key, name, help) {#key, name, "counter", help},
    SB_COUNTS(X)
#undef X
};
static const metric health = {"trouble", "healthy", "gauge", "1 if the data folder is sound."};

static void add_metric(sb_text *text, const metric *each, json_int_t value) {
    sb_text_printf(text,
                   "# HELP sibyl_%s %s\n# TYPE sibyl_%s %s\nsibyl_%s %" JSON_INTEGER_FORMAT "\n",
                   each->name, each->help, each->name, each->type, each->name, value);
}

static void send_metrics(sb_http_exchange *exchange, sb_status status) {
    if (status != SB_OK) {
        sb_http_send_error(exchange, 0, status);
        return;
    }
    const json_t *result = exchange->play.request.result;
    sb_text text = {0};
    add_metric(&text, &health, json_is_null(json_object_get(result, health.key)));
    for (const metric *each = totals; each < totals + SB_COUNT(totals); each++)
        add_metric(&text, each, sb_json_integer(result, each->key));
    sb_http_send(exchange, MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", text.items,
                 text.count);
    sb_vec_free(&text);
}

static sb_status gather(sb_request *request) {
    return sb_call_pass(request, "server.status", NULL);
}

void sb_metrics_route(sb_http_exchange *exchange) {
    sb_http_run(exchange, SB_ANYONE, gather, send_metrics);
}
