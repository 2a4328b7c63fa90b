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

void sb_assets_route(sb_http_exchange *exchange) {
    sb_error *error = &exchange->play.request.error;
    const sb_asset *asset = sb_asset_find(exchange->path);
    if (!asset && exchange->path[0] == '/')
        asset = page_of(exchange->path);
    if (!asset) {
        sb_error_set(error, "there is nothing at `%s`", exchange->path);
        sb_http_send_error(exchange, 0, SB_NOT_FOUND);
    } else if (!sb_http_reads(exchange)) {
        sb_error_set(error, "pages take GET, HEAD");
        sb_http_send_error(exchange, MHD_HTTP_METHOD_NOT_ALLOWED, SB_INVALID);
        sb_http_add_header(exchange, MHD_HTTP_HEADER_ALLOW, "GET, HEAD");
    } else {
        sb_http_send(exchange, MHD_HTTP_OK, type_of(asset), asset->bytes, asset->size);
    }
}
