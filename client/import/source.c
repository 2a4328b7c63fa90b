#include "client/import/format.h"
#include "common/base/file.h"
#include "common/generate/generate.h"

void sb_source_add_note(sb_source *loaded, char *owned_line) {
    sb_string_defuse(owned_line);
    sb_text_printf(&loaded->notes, "%s\n", owned_line);
    free(owned_line);
}

static sb_status generate(const char *source, sb_source *loaded, sb_error *error) {
    sb_shape shape;
    SB_TRY(sb_shape_parse(source, &shape, error));
    if (shape.seeded)
        loaded->key = sb_key_from_seed(shape.seed);
    sb_model model;
    SB_TRY(sb_generate(&shape, &loaded->key, &model, &loaded->generator, error));
    loaded->model = model;
    if (shape.kind == SB_OBDD)
        sb_source_note(loaded, "generator: %s", loaded->generator);
    return SB_OK;
}

static sb_status read_file(const char *path, const sb_source_options *options, sb_source *loaded,
                           sb_error *error) {
    const sb_format_row *format = sb_format_of_path(path);
    if (!format || !format->read)
        return sb_fail(error, SB_INVALID, "%s: not a format that Sibyl reads", path);
    sb_text text = {0};
    sb_status status = sb_file_read_text(path, &text, error);
    if (status == SB_OK) {
        status = format->read(&(sb_input){text.items, text.count, options}, loaded, error);
        if (status == SB_OK)
            sb_model_normalise(&loaded->model);
        else
            sb_error_locate(error, "%s", path);
    }
    sb_vec_free(&text);
    return status;
}

sb_status sb_source_load(const char *source, const sb_source_options *options, sb_source *loaded,
                         sb_error *error) {
    *loaded = (sb_source){.key = options->key};
    sb_status status = sb_shape_recognised(source) ? generate(source, loaded, error)
                                                   : read_file(source, options, loaded, error);
    if (status != SB_OK)
        sb_source_free(loaded);
    return status;
}

void sb_source_free(sb_source *source) {
    sb_model_free(&source->model);
    sb_machine_free(&source->care);
    sb_vec_free(&source->notes);
}
