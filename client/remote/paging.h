/* The server's long lists, which come a page at a time and may be larger than memory. */
#pragma once

#include "client/remote/remote.h"

/* Borrows the item. A failure ends the list. */
typedef sb_status sb_item_visitor(void *context, json_t *item, sb_error *error);

/* Visits the rows of `attempt.list`, in order of id. Releases `filter`, that call's arguments.
 * No further page is fetched once the visitor has set `*enough`, unless that is NULL. */
sb_status sb_remote_each_attempt(sb_remote *remote, json_t *filter, sb_item_visitor *visit,
                                 void *context, const bool *enough, sb_error *error);

/* Visits the lines of `attempt.record`, oldest first. */
sb_status sb_remote_each_line(sb_remote *remote, json_int_t attempt, sb_item_visitor *visit,
                              void *context, sb_error *error);
