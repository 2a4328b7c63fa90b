/* Reads a lab file, and resolves its sources into models or shapes. */
#include "client/cli/classroom/file.h"

#include "client/arguments/options.h"
#include "client/cli/contest/file.h"
#include "common/contest/cell.h"
#include "common/model/model_json.h"
#include "common/rules/json.h"

#include <unistd.h>

#include "dfa-lab.json.inc"
#include "mealy-lab.json.inc"
#include "moore-lab.json.inc"
#include "obdd-lab.json.inc"

const char *sb_ready_lab(const char *name) {
    static const unsigned char *const labs[] = {[SB_DFA] = dfa_lab_json,
                                                [SB_MEALY] = mealy_lab_json,
                                                [SB_OBDD] = obdd_lab_json,
                                                [SB_MOORE] = moore_lab_json};
    _Static_assert(SB_COUNT(labs) == SB_KIND_COUNT, "each kind has a ready lab");
    sb_kind kind;
    return sb_kind_parse(name, &kind) ? (const char *)labs[kind] : NULL;
}

/* A shape is loaded too, as some fit no machine: better to know now than when a student asks. */
static sb_status load(const char *lab_path, const char *source, json_t *exercise, bool as_shape,
                      sb_error *error) {
    sb_shape shape;
    if (sb_shape_parse(source, &shape, error) == SB_OK && shape.seeded)
        return sb_fail(error, SB_INVALID, "`%s` has a seed, so a student could draw it too",
                       source);
    sb_args options = {.given = exercise}; /* for its `output` and `order` */
    if (sb_hosted_name(source))
        return sb_fail(error, SB_INVALID,
                       "a lab cannot use a hosted target or a live system. Give a model's file as "
                       "the source; or give students tokens with `sibyl team import`, and they can "
                       "play `%s` outside the lab",
                       sb_hosted_name(source));
    sb_source loaded;
    char *path = sb_source_beside(lab_path, source);
    sb_status status = sb_args_source(&options, path, sb_key_fresh(), &loaded, error);
    free(path);
    SB_TRY(status);
    if (as_shape)
        json_object_set_new(exercise, "shape", json_string(source));
    else
        json_object_set_new(exercise, "model",
                            sb_model_to_json(&loaded.model.signature, &loaded.model.machine));
    sb_source_free(&loaded);
    return SB_OK;
}

static void drop(json_t *object, const char *const *keys) {
    for (; *keys; keys++)
        json_object_del(object, *keys);
}

static sb_status resolve(const char *lab_path, json_t *exercise, bool marked, sb_error *error) {
    static const char *const keys[] = {"name",      "title",  "source", "if_marked",
                                       "output",    "order",  "hint",   "solution",
                                       "show_size", "points", NULL};
    const char *source;
    SB_TRY(sb_rules_check_keys(exercise, SB_IN_LAB, keys, error));
    SB_TRY(sb_field_text(exercise, "source", &source, error));
    if (marked && json_object_get(exercise, "if_marked")) {
        SB_TRY(sb_field_text(exercise, "if_marked", &source, error));
        drop(exercise, (const char *[]){"hint", "solution", "output", "order", NULL});
    }
    if (marked && !sb_shape_recognised(source))
        return sb_fail(error, SB_INVALID,
                       "in a marked lab each student has her own target, and `%s` is only one; "
                       "add something like \"if_marked\": \"dfa:n=4,k=2\"",
                       source);
    SB_TRY(load(lab_path, source, exercise, marked, error));
    drop(exercise, (const char *[]){"source", "if_marked", "output", "order", NULL});
    return SB_OK;
}

static sb_status resolve_all(const char *path, json_t *lab, bool marked, sb_error *error) {
    bool says_marked = false;
    if (!json_is_object(lab))
        return sb_fail(error, SB_INVALID, "a lab is a JSON object; `sibyl lab file dfa` shows one");
    SB_TRY(sb_field_flag(lab, "marked", &says_marked, error));
    json_object_set_new(lab, "marked", json_boolean(marked || says_marked));
    const json_t *exercises = json_object_get(lab, "exercises");
    for (size_t i = 0; i < json_array_size(exercises); i++) {
        sb_status status =
            resolve(path, json_array_get(exercises, i), marked || says_marked, error);
        if (status != SB_OK) {
            sb_error_locate(error, "exercise %zu", i + 1);
            return status;
        }
    }
    return SB_OK;
}

sb_status sb_lab_file_read(const char *name, bool marked, json_t **lab, sb_error *error) {
    const char *ready = sb_ready_lab(name);
    if (!ready && !strpbrk(name, "./") && access(name, F_OK) != 0)
        return sb_fail(error, SB_NOT_FOUND,
                       "`%s` is neither a file nor a ready lab: dfa, mealy, moore or obdd", name);
    SB_TRY(ready ? sb_json_parse(ready, strlen(ready), lab, error)
                 : sb_json_read_file(name, lab, error));
    sb_status status = resolve_all(name, *lab, marked, error);
    if (status != SB_OK) {
        sb_error_locate(error, "%s", name);
        json_decref(*lab);
    }
    return status;
}
