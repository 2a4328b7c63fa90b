#include "server/http/api.h"
#include "server/http/events.h"
#include "server/http/join.h"
#include "server/http/metrics.h"
#include "server/http/play.h"
#include "server/http/zulu.h"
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
    sb_assets_route(exchange);
}
