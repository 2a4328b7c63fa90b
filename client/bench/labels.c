/* Takes folders and extensions off paths, and puts rules into words. */
#include "client/bench/labels.h"

#include "client/import/format.h"

#include <math.h>

void sb_text_add_grouped(sb_text *text, double count, const char *separator) {
    char *digits = sb_format("%.0f", round(count));
    size_t length = strlen(digits);
    for (size_t i = 0; i < length; i++)
        sb_text_printf(text, "%s%c", i && length > 4 && (length - i) % 3 == 0 ? separator : "",
                       digits[i]);
    free(digits);
}

/* A file's name starts with its path, and may go on with a circuit's output and order. */
static size_t path_length(const sb_suite_target *target) {
    if (target->named || target->origin != SB_FIXED || !sb_format_of_path(target->source))
        return 0;
    const char *extension = strrchr(target->source, '.');
    for (const char *at = target->name; (at = strstr(at, extension)); at++) {
        size_t length = (size_t)(at - target->name) + strlen(extension),
               whole = strlen(target->source);
        if (length <= whole && !strncmp(target->source + whole - length, target->name, length))
            return length;
    }
    return 0;
}

/* With `folders` of those above the file. */
static char *target_label(const sb_suite_target *target, size_t folders, bool extension) {
    const char *name = target->name, *end = name + path_length(target), *start = end;
    if (end == name)
        return sb_strdup(name);
    while (start > name && (start[-1] != '/' || folders-- > 0))
        start--;
    const char *stop = extension ? end : memrchr(name, '.', (size_t)(end - name));
    return sb_format("%.*s%s", (int)(stop - start), start, end);
}

/* False if two targets then have one label. */
static bool label_targets(const sb_experiment *experiment, json_t *targets, size_t folders,
                          bool extension) {
    sb_names labels = {0};
    for (size_t i = 0; i < experiment->targets.count; i++) {
        char *label = target_label(&experiment->targets.items[i], folders, extension);
        sb_names_add(&labels, label);
        json_object_set_new(json_array_get(targets, i), "label", json_string(label));
        free(label);
    }
    bool distinct = labels.count == experiment->targets.count;
    sb_names_free(&labels);
    return distinct;
}

/* A program's command, with each path cut to its last part. */
static char *learner_label(const sb_suite_learner *learner) {
    if (learner->named || !learner->program)
        return sb_strdup(learner->name);
    sb_text label = {0};
    size_t word = 0;
    for (const char *at = learner->name; *at; at++) {
        sb_vec_push(&label, *at);
        if (*at == '/')
            label.count = word;
        else if (*at == ' ')
            word = label.count;
    }
    sb_vec_push(&label, '\0');
    return label.items;
}

static void label_learners(const sb_experiment *experiment, json_t *targets) {
    sb_names labels = {0};
    for (size_t i = 0; i < experiment->learners.count; i++) {
        char *label = learner_label(&experiment->learners.items[i]);
        sb_names_add(&labels, label);
        free(label);
    }
    bool distinct = labels.count == experiment->learners.count;
    for (size_t target = 0; target < json_array_size(targets); target++) {
        const json_t *cells = json_object_get(json_array_get(targets, target), "cells");
        for (uint32_t i = 0; i < experiment->learners.count; i++)
            json_object_set_new(json_array_get(cells, i), "label",
                                json_string(distinct ? sb_names_at(&labels, i)
                                                     : experiment->learners.items[i].name));
    }
    sb_names_free(&labels);
}

static void add_rule(sb_text *label, const char *key, const json_t *value) {
    sb_text_add(label, label->count ? ", " : "");
    sb_text_add(label, json_is_false(value) || json_is_null(value) ? "no " : "");
    if (!strcmp(key, "counterexamples") && json_is_string(value)) {
        sb_text_printf(label, "%s %s", json_string_value(value), key);
        return;
    }
    for (const char *at = key; *at; at++)
        sb_text_printf(label, "%c", *at == '_' ? ' ' : *at);
    sb_text_add(label, strcmp(key, "equivalence") ? "" : " queries");
    if (json_is_boolean(value) || json_is_null(value))
        return;
    sb_text_add(label, " ");
    if (json_is_integer(value))
        sb_text_add_grouped(label, json_number_value(value), ",");
    else if (json_is_string(value))
        sb_text_add(label, json_string_value(value));
    else
        sb_text_add_json(label, json_incref((json_t *)value));
}

static json_t *rules_label(const sb_suite_rules *rules) {
    if (strcmp(rules->name, rules->text) != 0)
        return json_string(rules->name);
    json_t *given = json_loads(rules->text, 0, NULL), *value;
    const char *key;
    sb_text words = {0};
    json_object_foreach(given, key, value) {
        add_rule(&words, key, value);
    }
    json_t *label = json_string(sb_text_string(&words));
    sb_vec_free(&words);
    json_decref(given);
    return label;
}

void sb_section_add_labels(const sb_section *section, json_t *described) {
    const sb_experiment *experiment = section->experiment;
    json_t *targets = json_object_get(described, "targets");
    if (!label_targets(experiment, targets, 0, false) &&
        !label_targets(experiment, targets, 0, true) &&
        !label_targets(experiment, targets, 1, false))
        label_targets(experiment, targets, SIZE_MAX, true);
    label_learners(experiment, targets);
    json_object_set_new(described, "rules_label",
                        rules_label(&experiment->rules.items[section->rules]));
}
