/* The file formats that Sibyl writes, as rows of one table. */
#include "client/import/automata/automata.h"
#include "client/import/circuits/circuits.h"
#include "common/base/file.h"
#include "common/draw/dot.h"
#include "common/draw/picture.h"
#include "common/model/model_json.h"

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
    return sb_picture_draw(signature, machine, "svg", SB_MAX_PICTURE_SECONDS, text, error);
}

static sb_status write_png(const sb_signature *signature, const sb_machine *machine, sb_text *text,
                           sb_error *error) {
    return sb_picture_draw(signature, machine, "png", SB_MAX_PICTURE_SECONDS, text, error);
}

static const struct format {
    const char *extension; /* NULL ends the table */
    sb_writer *write;
    unsigned kinds; /* a bit each */
} formats[] = {
    {".json", write_json, SB_FOR_ANY_KIND},    {".dot", write_dot, SB_FOR_ANY_KIND},
    {".gv", write_dot, SB_FOR_ANY_KIND},       {".jff", sb_write_jflap, SB_FOR_AUTOMATA},
    {".blif", sb_write_blif, SB_FOR(SB_OBDD)}, {".svg", write_svg, SB_FOR_ANY_KIND},
    {".png", write_png, SB_FOR_ANY_KIND},      {0},
};

static bool writes(const struct format *format, sb_kind kind) {
    return format->kinds & SB_FOR(kind);
}

/* The row that ends the table, if the extension is unknown. */
static const struct format *format_of(const char *path) {
    const char *extension = strrchr(path, '.');
    const struct format *format = formats;
    while (format->extension && (!extension || strcasecmp(extension, format->extension) != 0))
        format++;
    return format;
}

sb_status sb_export_check(const char *path, sb_kind kind, sb_error *error) {
    if (writes(format_of(path), kind))
        return SB_OK;
    sb_text list = {0};
    for (const struct format *format = formats; format->extension; format++)
        if (writes(format, kind))
            sb_text_printf(&list, "%s%s", list.count ? ", " : "", format->extension);
    sb_error_set(error,
                 "cannot write %s: the extension picks the format, and for this %s it is "
                 "one of %s",
                 path, sb_kind_title(kind), sb_text_string(&list));
    sb_vec_free(&list);
    return SB_USAGE;
}

sb_status sb_export_text(const char *path, const sb_signature *signature, const sb_machine *machine,
                         sb_text *text, sb_error *error) {
    SB_TRY(sb_export_check(path, machine->kind, error));
    sb_status status = format_of(path)->write(signature, machine, text, error);
    if (status != SB_OK)
        sb_error_locate(error, "cannot write %s", path);
    return status;
}

sb_status sb_export(const char *path, const sb_signature *signature, const sb_machine *machine,
                    sb_error *error) {
    sb_text text = {0};
    sb_status status = sb_export_text(path, signature, machine, &text, error);
    if (status == SB_OK)
        status = sb_file_write(path, text.items, text.count, 0666, error);
    sb_vec_free(&text);
    return status;
}
