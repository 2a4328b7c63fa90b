#include "client/import/format.h"
#include "common/base/file.h"

static bool writes(const sb_format_row *format, sb_kind kind) {
    return format && format->kinds >> kind & 1;
}

sb_status sb_export_check(const char *path, sb_kind kind, sb_error *error) {
    if (writes(sb_format_of_path(path), kind))
        return SB_OK;
    sb_text list = {0};
    for (const sb_format_row *format = sb_formats; format->extension; format++)
        if (writes(format, kind))
            sb_text_printf(&list, "%s%s", list.count ? ", " : "", format->extension);
    sb_error_set(error,
                 "cannot write %s: the extension picks the format, and for this %s it is "
                 "one of %s",
                 path, sb_kind_title(kind), sb_text_string(&list));
    sb_vec_free(&list);
    return SB_USAGE;
}

sb_status sb_export(const char *path, const sb_signature *signature, const sb_machine *machine,
                    sb_error *error) {
    SB_TRY(sb_export_check(path, machine->kind, error));
    sb_text text = {0};
    sb_status status = sb_format_of_path(path)->write(signature, machine, &text, error);
    if (status == SB_OK)
        status = sb_file_write(path, text.items, text.count, 0666, error);
    else
        sb_error_locate(error, "cannot write %s", path);
    sb_vec_free(&text);
    return status;
}
