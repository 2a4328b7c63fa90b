/* The scoreboard as one file, which needs no server. */
#include "server/contest/contest.h"
#include "server/web/assets.h"

static void add_file(sb_text *html, const char *before, const char *path, const char *after) {
    const sb_asset *asset = sb_asset_find(path);
    sb_text_add(html, before);
    sb_text_add_bytes(html, asset->bytes, asset->size);
    sb_text_add(html, after);
}

/* Joins a module to those before it, so its imports must be among them, each on one line. */
static void add_module(sb_text *html, const char *path) {
    sb_text source = {0};
    add_file(&source, "", path, "");
    char *rest = source.items;
    for (const char *line; (line = strsep(&rest, "\n"));)
        if (!sb_starts_with(line, "import "))
            sb_text_printf(html, "%s\n", line);
    sb_vec_free(&source);
}

/* Takes over `boards`, the data that pages/board/snapshot.js reads. */
static void write_page(json_t *boards, sb_text *html) {
    static const char *const modules[] = {
        "/shared/dom.js",  "/board/format.js", "/board/standings.js", "/board/grid.js",
        "/board/chart.js", "/board/news.js",   "/board/view.js",      "/board/snapshot.js"};
    sb_text data = {0};
    sb_text_add_json(&data, boards);
    add_file(html, "", "/board/snapshot.html", "");
    add_file(html, "<style>\n", "/shared/style.css", "");
    add_file(html, "", "/board/board.css", "</style>\n");
    sb_text_add_script_data(html, "boards", data.items);
    add_file(html, "<script>\n", "/board/chart.min.js", "</script>\n<script type=\"module\">\n");
    for (size_t i = 0; i < SB_COUNT(modules); i++)
        add_module(html, modules[i]);
    sb_text_add(html, "</script>\n");
    sb_vec_free(&data);
}

static sb_status board_page(sb_request *request) {
    json_t *boards;
    SB_TRY(sb_contest_boards(request, &boards));
    sb_text html = {0};
    write_page(boards, &html);
    request->result = json_pack("{ss}", "html", html.items);
    sb_vec_free(&html);
    return SB_OK;
}

const sb_call sb_snapshot_calls[] = {
    /* Call ([phase], [live]): the scoreboard as one file, in `html`. */
    {"board.page", SB_ENTRANT, board_page},
    {0},
};
