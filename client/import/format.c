#include "client/import/format.h"

#include "common/draw/dot.h"
#include "common/draw/picture.h"
#include "common/model/model_json.h"

enum {
    ANY_KIND = 1 << SB_DFA | 1 << SB_MEALY | 1 << SB_OBDD,
    PICTURE_SECONDS = 20
};

static sb_status read_json(const sb_input *input, sb_source *loaded, sb_error *error) {
    json_t *json;
    SB_TRY(sb_json_parse(input->text, input->size, &json, error));
    sb_model model;
    sb_status status = sb_model_from_json(json, &model, error);
    json_decref(json);
    if (status == SB_OK)
        loaded->model = model;
    return status;
}

static sb_status write_json(const sb_signature *signature, const sb_machine *machine, sb_text *text,
                            sb_error *error) {
    (void)error;
    sb_model_write_json(signature, machine, text);
    sb_text_add(text, "\n");
    return SB_OK;
}

static sb_status write_dot(const sb_signature *signature, const sb_machine *machine, sb_text *text,
                           sb_error *error) {
    (void)error;
    sb_dot_write(signature, machine, SB_DOT_EXCHANGE, text);
    return SB_OK;
}

static sb_status write_svg(const sb_signature *signature, const sb_machine *machine, sb_text *text,
                           sb_error *error) {
    return sb_picture_draw(signature, machine, "svg", PICTURE_SECONDS, text, error);
}

static sb_status write_png(const sb_signature *signature, const sb_machine *machine, sb_text *text,
                           sb_error *error) {
    return sb_picture_draw(signature, machine, "png", PICTURE_SECONDS, text, error);
}

const sb_format_row sb_formats[] = {
    {".json", read_json, write_json, ANY_KIND}, {".dot", NULL, write_dot, ANY_KIND},
    {".gv", NULL, write_dot, ANY_KIND},         {".svg", NULL, write_svg, ANY_KIND},
    {".png", NULL, write_png, ANY_KIND},        {0},
};

const sb_format_row *sb_format_of_path(const char *path) {
    const char *extension = strrchr(path, '.');
    for (const sb_format_row *format = sb_formats; extension && format->extension; format++)
        if (!strcasecmp(extension, format->extension))
            return format;
    return NULL;
}
