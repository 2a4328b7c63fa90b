/* Expands a suite's target entries into targets. */
#include "client/bench/targets.h"

#include "client/import/format.h"
#include "common/base/fields.h"
#include "common/base/file.h"
#include "common/base/hash.h"
#include "common/model/model_json.h"

#include <dirent.h>
#include <glob.h>
#include <unistd.h>

typedef SB_VEC(char *) strings;

typedef struct {
    sb_experiment *experiment;
    const char *name; /* NULL: each is named by its source */
    sb_source_options options;
    sb_error *error;
} entry_reader;

enum {
    FIXED_SEED = 1 /* of a fixed target's key, as in `learn --local` */
};

static const char hosted_prefix[] = "server:";

uint64_t sb_model_hash(const sb_model *model) {
    sb_text text = {0};
    sb_model_write_json(&model->signature, &model->machine, &text);
    uint64_t hash = XXH3_64bits(text.items, text.count);
    sb_vec_free(&text);
    return hash;
}

void sb_suite_target_free(sb_suite_target *target) {
    free(target->name);
    free(target->source);
    sb_source_free(&target->loaded);
}

static sb_status examine(entry_reader *reader, sb_suite_target *target) {
    target->hash = XXH3_64bits(target->source, strlen(target->source));
    if (target->origin != SB_FIXED && (target->output || target->order))
        return sb_fail(reader->error, SB_INVALID,
                       "`output` and `order` are for files and formulas, not for `%s`",
                       target->source);
    if (target->origin == SB_GENERATED) {
        SB_TRY(sb_shape_parse(target->source, &target->shape, reader->error));
    } else if (target->origin == SB_FIXED) {
        sb_source loaded;
        SB_TRY(sb_source_load(target->source, &reader->options, &loaded, reader->error));
        target->loaded = loaded;
        target->hash = sb_model_hash(&loaded.model);
    }
    return SB_OK;
}

static char *spell_name(const char *stem, const sb_suite_target *target) {
    sb_text name = {0};
    sb_text_add(&name, stem);
    if (target->output)
        sb_text_printf(&name, " %s", target->output);
    if (target->order)
        sb_text_printf(&name, ", order %s", target->order);
    return name.items;
}

static sb_status add(entry_reader *reader, sb_origin origin, const char *name, const char *source) {
    if (reader->experiment->targets.count == SB_MAX_SUITE_TARGETS)
        return sb_fail(reader->error, SB_LIMIT, "an experiment may have %d targets at most",
                       SB_MAX_SUITE_TARGETS);
    sb_suite_target target = {.named = reader->name,
                              .source = sb_strdup(source),
                              .output = reader->options.output,
                              .order = reader->options.order,
                              .origin = origin};
    target.name = reader->name ? sb_strdup(reader->name) : spell_name(name, &target);
    sb_string_defuse(target.name);
    sb_vec_push(&reader->experiment->targets, target);
    return examine(reader, &sb_vec_last(&reader->experiment->targets));
}

/* Pushes the source with its first {list} replaced by each item, the first item last. */
static void push_choices(const char *source, const char *open, const char *close, strings *stack) {
    for (const char *end = close; end > open;) {
        const char *comma = memrchr(open, ',', (size_t)(end - open));
        const char *before = comma ? comma : open, *item = before + 1 + strspn(before + 1, " ");
        sb_vec_push(stack, sb_format("%.*s%.*s%s", (int)(open - source), source, (int)(end - item),
                                     item, close + 1));
        end = before;
    }
}

static sb_status add_generated(entry_reader *reader, const char *pattern) {
    strings stack = {0};
    sb_vec_push(&stack, sb_strdup(pattern));
    sb_status status = SB_OK;
    while (stack.count) {
        char *source = sb_vec_pop(&stack);
        const char *open = strchr(source, '{'), *close = open ? strchr(open, '}') : NULL;
        if (status == SB_OK && close)
            push_choices(source, open, close, &stack);
        else if (status == SB_OK)
            status = add(reader, SB_GENERATED, source, source);
        free(source);
    }
    sb_vec_free(&stack);
    return status;
}

static int is_model_file(const struct dirent *entry) {
    return *entry->d_name != '.' && entry->d_type != DT_DIR && sb_format_of_path(entry->d_name);
}

/* Frees `entries`. */
static sb_status add_folder(entry_reader *reader, const char *path, size_t skipped,
                            struct dirent **entries, int count) {
    sb_status status = count ? SB_OK
                             : sb_fail(reader->error, SB_NOT_FOUND,
                                       "%s has no model files, such as .dot or .json", path);
    const char *slash = path[strlen(path) - 1] == '/' ? "" : "/";
    for (int i = 0; i < count; i++) {
        char *file = sb_format("%s%s%s", path, slash, entries[i]->d_name);
        if (status == SB_OK)
            status = add(reader, SB_FIXED, file + skipped, file);
        free(file);
        free(entries[i]);
    }
    free(entries);
    return status;
}

/* `path` is the entry with `skipped` bytes of the suite's folder before it. */
static sb_status add_files(entry_reader *reader, const char *path, size_t skipped) {
    struct dirent **entries;
    int count = scandir(path, &entries, is_model_file, versionsort);
    if (count >= 0)
        return add_folder(reader, path, skipped, entries, count);
    glob_t found = {0};
    sb_status status = SB_OK;
    if (access(path, F_OK) == 0 || glob(path, GLOB_BRACE, NULL, &found) != 0)
        status = add(reader, SB_FIXED, path + skipped, path);
    for (size_t i = 0; status == SB_OK && i < found.gl_pathc; i++)
        status = add(reader, SB_FIXED, found.gl_pathv[i] + skipped, found.gl_pathv[i]);
    globfree(&found);
    return status;
}

static sb_status add_source(entry_reader *reader, const char *source, const char *folder,
                            bool hosted) {
    if (sb_shape_recognised(source))
        return add_generated(reader, source);
    if (sb_starts_with(source, hosted_prefix))
        return add(reader, SB_HOSTED, source, source + strlen(hosted_prefix));
    if (source[strspn(source, "abcdefghijklmnopqrstuvwxyz")] == ':')
        return add(reader, SB_FIXED, source, source);
    if (hosted)
        return add(reader, SB_HOSTED, source, source);
    char *path = sb_path_from(folder, source);
    sb_status status = add_files(reader, path, strlen(path) - strlen(source));
    free(path);
    return status;
}

static entry_reader new_reader(sb_experiment *experiment, sb_error *error) {
    return (entry_reader){
        .experiment = experiment, .options.key = sb_key_from_seed(FIXED_SEED), .error = error};
}

sb_status sb_experiment_add_models(sb_experiment *experiment, const char *path, sb_error *error) {
    entry_reader reader = new_reader(experiment, error);
    sb_status status = add_files(&reader, path, 0);
    if (status == SB_NOT_FOUND && access(path, F_OK) != 0)
        sb_error_set(error, "--models: no folder or file matches `%s`", path);
    return status;
}

sb_status sb_experiment_add_targets(sb_experiment *experiment, const json_t *entry,
                                    const char *folder, bool hosted, sb_error *error) {
    static const char *const keys[] = {"source", "name", "output", "order", NULL};
    entry_reader reader = new_reader(experiment, error);
    const char *source = json_string_value(entry);
    if (!source) {
        SB_TRY(sb_fields_check(entry, keys, error));
        SB_TRY(sb_field_text(entry, "source", &source, error));
        SB_TRY(sb_field_optional_text(entry, "name", &reader.name, error));
        SB_TRY(sb_field_optional_text(entry, "output", &reader.options.output, error));
        SB_TRY(sb_field_optional_text(entry, "order", &reader.options.order, error));
    }
    return add_source(&reader, source, folder, hosted);
}

sb_position sb_suite_target_position(const sb_suite_target *target, const char *x, double size) {
    const char *source = target->source;
    size_t length = strlen(x);
    for (const char *mark = strchr(source, ':'); target->origin == SB_GENERATED && mark;
         mark = strchr(mark + 1, ',')) {
        if (strncmp(mark + 1, x, length) != 0 || mark[length + 1] != '=')
            continue;
        char *rest;
        double value = strtod(mark + length + 2, &rest);
        return (sb_position){sb_format("%.*s%s%s", (int)(mark + 1 - source), source, x, rest),
                             value};
    }
    return (sb_position){sb_strdup(""), size};
}
