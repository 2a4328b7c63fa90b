/* The table of families, and the parser of their settings. */
#include "common/generate/family.h"

#include "common/base/limits.h"
#include "common/base/text.h"

#include <stdio.h>

struct sb_family {
    const char *name;
    sb_kind kind;
    const char *example;
    sb_shape_checker *check;
    sb_generator *generate;
};

static const struct sb_family families[] = {
    {"dfa", SB_DFA, "dfa:n=100,k=5", sb_random_automaton_check, sb_random_automaton},
    {"mealy", SB_MEALY, "mealy:n=50,k=5,outputs=3", sb_random_automaton_check, sb_random_automaton},
    {"moore", SB_MOORE, "moore:n=50,k=5,outputs=3", sb_random_automaton_check, sb_random_automaton},
    {"obdd", SB_OBDD, "obdd:n=100,m=1000", sb_random_obdd_check, sb_random_obdd},
    {"theorem1", SB_OBDD, "theorem1:n=40,m=200", sb_theorem1_check, sb_theorem1_obdd},
};

static const struct sb_family *family_of(const char *source) {
    for (size_t i = 0; i < SB_COUNT(families); i++) {
        size_t length = strlen(families[i].name);
        if (!strncmp(source, families[i].name, length) && source[length] == ':')
            return &families[i];
    }
    return NULL;
}

bool sb_shape_recognised(const char *source) {
    return family_of(source) != NULL;
}

static const char *inputs_key(const sb_shape *shape) {
    return sb_kind_is_automaton(shape->kind) ? "k" : "m";
}

static sb_status set_count(const char *key, uint64_t value, uint32_t most, uint32_t *count,
                           sb_error *error) {
    if (*count)
        return sb_fail(error, SB_INVALID, "`%s` is given twice", key);
    if (!value)
        return sb_fail(error, SB_INVALID, "`%s` must be at least 1", key);
    if (value > most)
        return sb_fail(error, SB_LIMIT, "`%s` is over the limit of %u", key, most);
    *count = (uint32_t)value;
    return SB_OK;
}

static sb_status apply_setting(char *setting, sb_shape *shape, sb_error *error) {
    const char *key = strsep(&setting, "=");
    uint64_t value;
    if (!setting || !sb_parse_number(setting, &value))
        return sb_fail(error, SB_INVALID, "`%s` needs a whole number, as in %s", key,
                       shape->family->example);
    if (!strcmp(key, "n"))
        return set_count(key, value, SB_MAX_STATES, &shape->size, error);
    if (!strcmp(key, inputs_key(shape)))
        return set_count(key, value, sb_kinds[shape->kind].most_inputs, &shape->inputs, error);
    if (!strcmp(key, "outputs") && sb_kind_has_outputs(shape->kind))
        return set_count(key, value, SB_MAX_SYMBOLS, &shape->outputs, error);
    if (strcmp(key, "seed") != 0)
        return sb_fail(error, SB_INVALID, "unknown setting `%s`; the form is %s[,seed=S]", key,
                       shape->family->example);
    if (shape->seeded)
        return sb_fail(error, SB_INVALID, "`seed` is given twice");
    shape->seeded = true;
    shape->seed = value;
    return SB_OK;
}

static sb_status apply_settings(char *settings, sb_shape *shape, sb_error *error) {
    char *rest;
    for (char *setting = strtok_r(settings, ", ", &rest); setting;
         setting = strtok_r(NULL, ", ", &rest))
        SB_TRY(apply_setting(setting, shape, error));
    const char *missing = !shape->size                                          ? "n"
                          : !shape->inputs                                      ? inputs_key(shape)
                          : sb_kind_has_outputs(shape->kind) && !shape->outputs ? "outputs"
                                                                                : NULL;
    if (missing)
        return sb_fail(error, SB_INVALID, "`%s` is missing; the form is %s", missing,
                       shape->family->example);
    sb_signature signature = {.kind = shape->kind, .inputs = shape->inputs};
    return sb_signature_check_size(&signature, SB_MAX(shape->size, SB_SINKS), error);
}

sb_status sb_shape_parse(const char *source, sb_shape *shape, sb_error *error) {
    const struct sb_family *family = family_of(source);
    if (!family)
        return sb_fail(error, SB_INVALID, "`%s` is not a generated target, such as %s", source,
                       families[0].example);
    *shape = (sb_shape){.family = family, .kind = family->kind};
    char *settings = sb_strdup(source + strlen(family->name) + 1);
    sb_status status = apply_settings(settings, shape, error);
    free(settings);
    if (status != SB_OK)
        sb_error_locate(error, "%s", source);
    return status;
}

sb_status sb_shape_check(const sb_shape *shape, sb_error *error) {
    return shape->family->check(shape, error);
}

/* Padded, so that bytewise order is numeric order. */
static void add_numbered(sb_names *names, const char *prefix, uint32_t count) {
    int digits = snprintf(NULL, 0, "%u", count - 1);
    for (uint32_t i = 0; i < count; i++) {
        char *name = sb_format("%s%0*u", prefix, digits, i);
        sb_names_add(names, name);
        free(name);
    }
}

static void name_inputs(sb_signature *signature) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz";
    if (signature->inputs > strlen(letters))
        add_numbered(&signature->input_names, "i", signature->inputs);
    else
        for (uint32_t i = 0; i < signature->inputs; i++)
            sb_names_add_bytes(&signature->input_names, letters + i, 1);
}

sb_signature sb_shape_signature(const sb_shape *shape) {
    sb_signature signature = {.kind = shape->kind, .inputs = shape->inputs};
    if (sb_kind_is_automaton(shape->kind))
        name_inputs(&signature);
    if (sb_kind_has_outputs(shape->kind))
        add_numbered(&signature.output_names, "", shape->outputs);
    return signature;
}

sb_status sb_generate(const sb_shape *shape, const sb_key *key, sb_model *model,
                      const char **method, sb_error *error) {
    sb_random random = sb_random_from(sb_key_derive(key, "target", 0));
    *model = (sb_model){0};
    SB_TRY(sb_shape_check(shape, error));
    const char *used = shape->family->generate(shape, &random, &model->machine);
    model->signature = sb_shape_signature(shape);
    if (method)
        *method = used;
    return SB_OK;
}
