/* Writes rows and standings as CSV. */
#include "client/contest/tables.h"

#include "common/base/csv.h"

bool sb_rows_have(const json_t *rows, const char *key) {
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (json_object_get(json_array_get(rows, i), key))
            return true;
    return false;
}

void sb_standings_to_csv(const json_t *standings, sb_text *csv) {
    static const char *const totals[] = {"rank",     "team",        "score",
                                         "finished", "pending",     "membership",
                                         "symbols",  "equivalence", "last"};
    const json_t *cells = json_object_get(standings, "cells");
    json_t *rows = json_deep_copy(json_object_get(standings, "teams"));
    SB_VEC(const char *) keys = {0};
    sb_vec_append(&keys, totals, SB_COUNT(totals));
    if (sb_rows_have(rows, "cost")) /* an archive of format 1 has none */
        sb_vec_push(&keys, "cost");
    if (sb_rows_have(rows, "learner"))
        sb_vec_push(&keys, "learner");
    size_t fixed = keys.count;
    for (size_t i = 0; i < json_array_size(cells); i++) {
        const char *name = sb_json_text(json_array_get(cells, i), "name");
        char *key = sb_format("score:%s", name ? name : ""); /* a cell may be called `rank` */
        sb_vec_push(&keys, key);
        for (size_t place = 0; place < json_array_size(rows); place++) {
            json_t *row = json_array_get(rows, place);
            json_t *cell = json_array_get(json_object_get(row, "cells"), i);
            json_object_set(row, key, json_object_get(cell, "score"));
        }
    }
    sb_vec_push(&keys, NULL);
    sb_csv_add_table(csv, rows, keys.items);
    for (size_t i = fixed; i < keys.count; i++)
        free((char *)keys.items[i]);
    sb_vec_free(&keys);
    json_decref(rows);
}
