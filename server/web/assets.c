/* The table of built-in files, and serving them. */
#include "server/web/assets.h"

#include <microhttpd.h>

static const sb_asset assets[] = {
#ifdef __clang_analyzer__ /* it would take minutes over the bytes */
    {"/home/index.html"},
#else
#include "server/web/assets.inc"
#endif
};

const sb_asset *sb_asset_find(const char *path) {
    for (size_t i = 0; i < SB_COUNT(assets); i++)
        if (!strcmp(assets[i].path, path))
            return &assets[i];
    return NULL;
}

static const char *type_of(const sb_asset *asset) {
    static const struct {
        const char *ending, *type;
    } types[] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".svg", "image/svg+xml"},
    };
    for (size_t i = 0; i < SB_COUNT(types); i++)
        if (!strcmp(strrchr(asset->path, '.'), types[i].ending))
            return types[i].type;
    return "application/octet-stream";
}

static const sb_asset *page_of(const char *path) {
    const char *folder = path[1] ? path + 1 : "home";
    char *index =
        sb_format("/%s%sindex.html", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
    const sb_asset *page = sb_asset_find(index);
    free(index);
    return page;
}

static void send_asset(sb_http_exchange *exchange, sb_status status) {
    const sb_asset *asset = sb_asset_find(exchange->path);
    if (!asset && exchange->path[0] == '/')
        asset = page_of(exchange->path);
    if (status != SB_OK)
        sb_http_send_error(exchange, 0, status);
    else if (!asset)
        sb_http_refuse(exchange, 0, SB_NOT_FOUND, "there is nothing at `%s`", exchange->path);
    else if (!sb_http_reads(exchange))
        sb_http_refuse_method(exchange, "pages take", "GET, HEAD");
    else
        sb_http_send(exchange, MHD_HTTP_OK, type_of(asset), asset->bytes, asset->size);
}

static sb_status take_turn(sb_request *request) {
    request->durable = 0;
    return SB_OK;
}

/* Pages need nothing of the ledger, but those who fetch them must share the loop too. */
void sb_assets_route(sb_http_exchange *exchange) {
    sb_http_run(exchange, SB_ANYONE, take_turn, send_asset);
}
