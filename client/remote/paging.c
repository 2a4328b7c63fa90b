/* Fetches page after page. A list also ends at a page that leads no further than the last. */
#include "client/remote/paging.h"

static sb_status visit_all(const json_t *items, sb_item_visitor *visit, void *context,
                           sb_error *error) {
    for (size_t i = 0; i < json_array_size(items); i++)
        SB_TRY(visit(context, json_array_get(items, i), error));
    return SB_OK;
}

sb_status sb_remote_each_attempt(sb_remote *remote, json_t *filter, sb_item_visitor *visit,
                                 void *context, const bool *enough, sb_error *error) {
    sb_status status = SB_OK;
    for (json_int_t after = -1, next = 0; next > after && status == SB_OK;) {
        json_t *rows;
        json_object_set_new(filter, "after", json_integer(after = next));
        status = sb_remote_call(remote, "attempt.list", json_incref(filter), &rows, error);
        if (status != SB_OK)
            break;
        status = visit_all(rows, visit, context, error);
        next = sb_json_integer(json_array_get(rows, json_array_size(rows) - 1), "id");
        json_decref(rows);
        if (enough && *enough)
            break;
    }
    json_decref(filter);
    return status;
}

sb_status sb_remote_each_line(sb_remote *remote, json_int_t attempt, sb_item_visitor *visit,
                              void *context, sb_error *error) {
    sb_status status = SB_OK;
    for (json_int_t from = -1, next = 0; next > from && status == SB_OK;) {
        json_t *page;
        from = next;
        SB_TRY(sb_remote_call(remote, "attempt.record",
                              json_pack("{sI sI}", "attempt", attempt, "from", from), &page,
                              error));
        status = visit_all(json_object_get(page, "queries"), visit, context, error);
        next = sb_json_integer(page, "next");
        json_decref(page);
    }
    return status;
}
