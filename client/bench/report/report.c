/* Writes a sweep's results, summary, table, page and plots. */
#include "client/bench/report/report.h"

#include "common/base/csv.h"
#include "common/base/file.h"

#include <ctype.h>

#include "chart.min.js.inc"
#include "page.css.inc"
#include "page.html.inc"
#include "page.js.inc"

/* Numbers and plain words need no quotes, and are most of the cells. */
static void add_csv_cell(sb_text *csv, const char *cell) {
    size_t plain = 0;
    while (isalnum((unsigned char)cell[plain]) || cell[plain] == '.')
        plain++;
    if (cell[plain])
        sb_csv_add_text(csv, cell);
    else
        sb_vec_append(csv, cell, plain);
}

static void add_csv(const sb_suite *suite, const sb_rows *rows, sb_text *csv) {
    const char *names[SB_COLUMN_COUNT + 1] = {0};
    for (sb_column column = 0; column < SB_COLUMN_COUNT; column++)
        names[column] = sb_column_name(column);
    sb_csv_add_header(csv, names + SB_C_EXPERIMENT);
    for (const sb_row *row = rows->items; row < rows->items + suite->runs; row++)
        for (sb_column column = SB_C_EXPERIMENT; sb_row_exists(row) && column < SB_COLUMN_COUNT;
             column++) {
            add_csv_cell(csv, row->cells[column]);
            sb_vec_push(csv, column + 1 < SB_COLUMN_COUNT ? ',' : '\n');
        }
}

static void add_html(const char *json, sb_text *html) {
    sb_text_printf(html, "%s<style>\n%s</style>\n", page_html, page_css);
    sb_text_add_script_data(html, "summary", json);
    sb_text_printf(html, "<script>\n%s</script>\n<script type=\"module\">\n%s</script>\n",
                   chart_min_js, page_js);
}

sb_status sb_report_write(const char *folder, const sb_suite *suite, const sb_rows *rows,
                          const json_t *summary, sb_error *error) {
    static const char *const names[] = {"results.csv", "summary.json", "table.tex", "report.html"};
    sb_text texts[SB_COUNT(names)] = {0};
    add_csv(suite, rows, &texts[0]);
    sb_text_add_json(&texts[1], json_incref((json_t *)summary));
    sb_text_add(&texts[1], "\n");
    sb_report_add_latex(summary, &texts[2]);
    add_html(sb_text_string(&texts[1]), &texts[3]);
    sb_status status = SB_OK;
    for (size_t i = 0; i < SB_COUNT(names); i++) {
        if (status == SB_OK)
            status = sb_file_write_in(folder, names[i], &texts[i], error);
        sb_vec_free(&texts[i]);
    }
    return status == SB_OK ? sb_report_write_plots(folder, summary, error) : status;
}
