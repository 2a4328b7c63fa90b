#include "server/http/api.h"
#include "server/http/events.h"
#include "server/http/zulu.h"

#include <microhttpd.h>

static void signpost(sb_http_exchange *exchange) {
    sb_http_send_text(exchange, MHD_HTTP_OK,
                      "Sibyl " SB_VERSION "\n\n"
                      "/api/contest       the contest's phases, tasks and announcements\n"
                      "/api/standings     its standings\n"
                      "/events/standings  the same, live\n"
                      "/zulu/oracle.php   Zulu's calls\n");
}

/* The first row that fits is taken. Paths are only ever compared, never opened as files. */
static const struct {
    const char *path;
    bool is_prefix;
    sb_route *serve;
} routes[] = {
    {"/api/", true, sb_api_route},
    {"/events/", true, sb_events_route},
    {"/zulu/oracle.php", false, sb_zulu_route},
    {"/oracle.php", false, sb_zulu_route},
    {"/", false, signpost},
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
    sb_error_set(&exchange->play.request.error, "there is nothing at `%s`", exchange->path);
    sb_http_send_error(exchange, 0, SB_NOT_FOUND);
}
