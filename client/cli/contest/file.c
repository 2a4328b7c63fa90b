/* Reads a contest file with the models that it names, and sends it. */
#include "client/cli/contest/file.h"

#include "client/arguments/options.h"
#include "client/cli/contest/ruling.h"
#include "client/cli/contest/show.h"
#include "client/contest/zone.h"
#include "common/model/model_json.h"

#include <unistd.h>

typedef struct {
    const char *path;
    const json_t *known;
} search;

char *sb_source_beside(const char *file, const char *source) {
    const char *slash = strrchr(file, '/');
    char *path =
        sb_format("%.*s%s", slash && *source != '/' ? (int)(slash - file + 1) : 0, file, source);
    if (!strchr(source, ':') || access(path, F_OK) == 0)
        return path;
    free(path);
    return sb_strdup(source); /* such as regex:a*b */
}

static sb_status import_model(void *context, const char *source, json_t **model, sb_error *error) {
    const search *where = context;
    *model = json_incref(json_object_get(where->known, source));
    if (*model || sb_hosted_name(source))
        return SB_OK;
    sb_source loaded;
    char *path = sb_source_beside(where->path, source);
    sb_status status = sb_args_source(&(sb_args){0}, path, sb_key_fresh(), &loaded, error);
    free(path);
    SB_TRY(status);
    *model = sb_model_to_json(&loaded.model.signature, &loaded.model.machine);
    sb_source_free(&loaded);
    return SB_OK;
}

static sb_status parse(json_t *file, search *where, sb_definition *definition, sb_error *error) {
    sb_model_finder finder = {.find = import_model, .context = where};
    SB_TRY(sb_zone_resolve(file, error));
    return sb_definition_parse(file, SB_EDITION_LATEST, &finder, definition, error);
}

sb_status sb_contest_file_read(const char *path, json_t *known, sb_definition *definition,
                               sb_error *error) {
    json_t *file;
    SB_TRY(sb_json_read_file(path, &file, error));
    sb_status status = parse(file, &(search){path, known}, definition, error);
    if (status != SB_OK)
        sb_error_locate(error, "%s", path);
    json_decref(file);
    return status;
}

sb_status sb_contest_file_send(const sb_args *args, const char *call, sb_error *error) {
    sb_definition definition;
    json_t *arguments, *contest;
    SB_TRY(sb_contest_file_read(args->words[0], NULL, &definition, error));
    json_t *file = json_pack("{sO}", "file", definition.json);
    sb_definition_free(&definition);
    SB_TRY(sb_args_pack(args, NULL, file, &arguments, error));
    SB_TRY(sb_args_call(args, call, arguments, &contest, error));
    sb_note_still_frozen(contest);
    sb_show_contest(args, contest);
    return SB_OK;
}
