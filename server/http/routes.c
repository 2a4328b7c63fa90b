#include "server/http/routes/api.h"
#include "server/http/routes/events.h"
#include "server/http/routes/join.h"
#include "server/http/routes/metrics.h"
#include "server/http/routes/play.h"
#include "server/http/zulu/zulu.h"
#include "server/web/assets.h"

/* The first row that fits is taken. Paths are only ever compared, never opened as files. */
static const struct {
    const char *path;
    bool is_prefix;
    sb_route *serve;
} routes[] = {
    {"/api/", true, sb_api_route},
    {"/events/", true, sb_events_route},
    {"/play/", true, sb_play_route},
    {"/join", false, sb_join_route},
    {"/zulu/oracle.php", false, sb_zulu_route},
    {"/oracle.php", false, sb_zulu_route},
    {"/metrics", false, sb_metrics_route},
};

static sb_status take_turn(sb_request *request) {
    request->durable = 0;
    return SB_OK;
}

static void send_page(sb_http_exchange *exchange, sb_status status) {
    if (status == SB_OK)
        sb_assets_route(exchange);
    else
        sb_http_send_error(exchange, 0, status);
}

/* Pages need nothing of the ledger, but a crowd that fetches them must share the loop too. */
void sb_http_route(sb_http_exchange *exchange) {
    for (size_t i = 0; i < SB_COUNT(routes); i++) {
        size_t length = strlen(routes[i].path);
        if (!strncmp(exchange->path, routes[i].path, length) &&
            (routes[i].is_prefix || !exchange->path[length])) {
            exchange->path += length;
            routes[i].serve(exchange);
            return;
        }
    }
    sb_http_run(exchange, SB_ANYONE, take_turn, send_page);
}
