/* Fills a category's source from each point of its grid, and names the cells. */
#include "common/contest/grid.h"

#include "common/base/fields.h"

typedef struct {
    const char *key;
    const json_t *values;
    size_t at;
} axis;

typedef struct {
    const char *name, *pattern;
    axis axes[SB_MAX_AXES];
    size_t count;
    sb_edition edition;
} grid;

static sb_status check_axis(const axis *line, const char *pattern, sb_error *error) {
    SB_TRY(sb_label_check(line->key, error));
    size_t count = json_array_size(line->values);
    bool usable = count > 0;
    for (size_t i = 0; i < count; i++) {
        const json_t *value = json_array_get(line->values, i);
        usable = usable && (json_is_integer(value) || json_is_string(value));
    }
    if (!usable)
        return sb_fail(error, SB_INVALID, "the grid's `%s` must list whole numbers or texts",
                       line->key);
    char *slot = sb_format("{%s}", line->key);
    bool used = strstr(pattern, slot);
    free(slot);
    if (!used)
        return sb_fail(error, SB_INVALID, "the grid has `%s`, but `source` has no {%s} to fill",
                       line->key, line->key);
    return SB_OK;
}

static sb_status read_grid(const json_t *category, grid *read, sb_error *error) {
    SB_TRY(sb_field_name(category, &read->name, error));
    SB_TRY(sb_field_text(category, "source", &read->pattern, error));
    json_t *given = json_object_get(category, "grid");
    if (given && (!json_is_object(given) || json_object_size(given) > SB_MAX_AXES))
        return sb_fail(error, SB_INVALID,
                       "`grid` takes up to %d lists, as in {\"n\": [50, 100], \"k\": [2, 5]}",
                       SB_MAX_AXES);
    const char *key;
    json_t *values;
    json_object_foreach(given, key, values) {
        read->axes[read->count] = (axis){.key = key, .values = values};
        SB_TRY(check_axis(&read->axes[read->count++], read->pattern, error));
    }
    return SB_OK;
}

/* The axis whose {key} starts `text`, if any. */
static const axis *slot_at(const grid *place, const char *text) {
    for (const axis *line = place->axes; *text == '{' && line < place->axes + place->count;
         line++) {
        size_t length = strlen(line->key);
        if (!strncmp(text + 1, line->key, length) && text[length + 1] == '}')
            return line;
    }
    return NULL;
}

static void fill_source(const grid *place, sb_text *source) {
    for (const char *at = place->pattern; *at; at++) {
        const axis *line = slot_at(place, at);
        if (!line) {
            sb_text_add_bytes(source, at, 1);
            continue;
        }
        const json_t *value = json_array_get(line->values, line->at);
        if (json_is_string(value))
            sb_text_add(source, json_string_value(value));
        else
            sb_text_printf(source, "%lld", json_integer_value(value));
        at += strlen(line->key) + 1;
    }
}

/* A text may be a file's name, which would give the target away, so it shows as its position. */
static sb_cell name_cell(const grid *place) {
    sb_text name = {0};
    json_t *axes = json_object();
    sb_text_add(&name, place->name);
    for (const axis *line = place->axes; line < place->axes + place->count; line++) {
        const json_t *value = json_array_get(line->values, line->at);
        json_int_t shown =
            json_is_string(value) ? (json_int_t)line->at + 1 : json_integer_value(value);
        sb_text_printf(&name, "-%s%lld", line->key, shown);
        json_object_set_new(axes, line->key, json_integer(shown));
    }
    return (sb_cell){.name = name.items, .category = place->name, .axes = axes};
}

static bool advance(grid *place) {
    for (size_t i = place->count; i--;) {
        if (++place->axes[i].at < json_array_size(place->axes[i].values))
            return true;
        place->axes[i].at = 0;
    }
    return false;
}

static sb_status add_cell(const json_t *category, const grid *place, const sb_model_finder *finder,
                          sb_cells *cells, sb_error *error) {
    if (cells->count == SB_MAX_CELLS)
        return sb_fail(error, SB_LIMIT, "a contest may have %d cells at most", SB_MAX_CELLS);
    sb_vec_push(cells, name_cell(place));
    sb_cell *cell = &sb_vec_last(cells);
    for (const sb_cell *other = cells->items; other < cell; other++)
        if (!strcmp(other->name, cell->name))
            return sb_fail(error, SB_INVALID, "two cells would be called `%s`", cell->name);
    sb_text source = {0};
    fill_source(place, &source);
    const char *filled = sb_text_string(&source);
    sb_status status = sb_shape_recognised(filled) && strchr(filled, '{')
                           ? sb_fail(error, SB_INVALID, "`grid` has no list to fill `%s`", filled)
                           : sb_cell_parse(category, filled, place->edition, finder, cell, error);
    sb_vec_free(&source);
    return status;
}

sb_status sb_grid_expand(const json_t *category, sb_edition edition, const sb_model_finder *finder,
                         sb_cells *cells, sb_error *error) {
    grid place = {.edition = edition};
    SB_TRY(read_grid(category, &place, error));
    do
        SB_TRY(add_cell(category, &place, finder, cells, error));
    while (advance(&place));
    return SB_OK;
}
