/* Reads a contest file's heading, phases and tie-breaks. grid.c reads its categories. */
#include "common/contest/definition.h"

#include "common/base/fields.h"

static const char *const tie_breaks[] = {"finished", "membership", "equivalence", "symbols",
                                         "cost",     "time",       NULL};

static sb_status parse_time(const json_t *json, const char *key, sb_moment *moment,
                            sb_error *error) {
    const char *text;
    if (!json_object_get(json, key))
        return SB_OK;
    SB_TRY(sb_field_text(json, key, &text, error));
    sb_status status = sb_moment_parse(text, moment, error);
    if (status != SB_OK)
        sb_error_locate(error, "`%s`", key);
    return status;
}

static sb_status parse_times(const json_t *json, sb_phase *phase, sb_error *error) {
    SB_TRY(parse_time(json, "start", &phase->start, error));
    SB_TRY(parse_time(json, "end", &phase->end, error));
    SB_TRY(parse_time(json, "freeze", &phase->freeze, error));
    if (phase->end <= phase->start)
        return sb_fail(error, SB_INVALID, "it ends at %s, which is not after its start at %s",
                       sb_moment_format(phase->end).text, sb_moment_format(phase->start).text);
    if (phase->freeze != SB_NEVER && (phase->freeze < phase->start || phase->freeze > phase->end))
        return sb_fail(error, SB_INVALID, "`freeze` must lie between `start` and `end`");
    return SB_OK;
}

static bool lists(const json_t *names, const char *name) {
    for (size_t i = 0; i < json_array_size(names); i++)
        if (!strcmp(json_string_value(json_array_get(names, i)), name))
            return true;
    return false;
}

static bool has_category(const sb_cells *cells, const char *name) {
    for (size_t i = 0; name && i < cells->count; i++)
        if (!strcmp(cells->items[i].category, name))
            return true;
    return false;
}

static sb_status choose_cells(const json_t *names, const sb_cells *cells, sb_phase *phase,
                              sb_error *error) {
    if (names && !json_is_array(names))
        return sb_fail(error, SB_INVALID, "`categories` must be a list of categories' names");
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!has_category(cells, name))
            return sb_fail(error, SB_INVALID,
                           "`categories` lists `%s`, which is no category's name",
                           name ? name : "something");
    }
    for (uint32_t i = 0; i < cells->count; i++)
        if (!names || lists(names, cells->items[i].category))
            sb_vec_push(&phase->cells, i);
    if (!phase->cells.count && !phase->practice)
        return sb_fail(error, SB_INVALID, "it has no categories, so there is nothing to play");
    return SB_OK;
}

static sb_status add_slots(sb_definition *definition, uint32_t index, sb_error *error) {
    const sb_phase *phase = &definition->phases.items[index];
    for (size_t i = 0; i < phase->cells.count; i++) {
        const sb_cell *cell = &definition->cells.items[phase->cells.items[i]];
        if (definition->slots.count + cell->targets > SB_MAX_TASKS)
            return sb_fail(error, SB_LIMIT, "a contest may give a team %d tasks at most",
                           SB_MAX_TASKS);
        for (uint32_t number = 1; number <= cell->targets; number++) {
            char *name = sb_format("%s/%s/%u", phase->name, cell->name, number);
            sb_names_add(&definition->slot_names, name);
            sb_vec_push(&definition->slots, (sb_slot){index, phase->cells.items[i], number});
            free(name);
        }
    }
    return SB_OK;
}

static sb_status parse_phase(const json_t *json, const sb_model_finder *finder,
                             sb_definition *definition, sb_error *error) {
    (void)finder;
    static const char *const keys[] = {"name",     "start",  "end",        "freeze",
                                       "practice", "scores", "categories", NULL};
    static const char *const showings[] = {"live", "withheld", NULL};
    sb_phase fresh = {.start = SB_ALWAYS, .end = SB_NEVER, .freeze = SB_NEVER};
    unsigned showing = 0;
    SB_TRY(sb_fields_check(json, keys, error));
    SB_TRY(sb_field_name(json, &fresh.name, error));
    SB_TRY(parse_times(json, &fresh, error));
    SB_TRY(sb_field_flag(json, "practice", &fresh.practice, error));
    SB_TRY(sb_choice_parse(json_object_get(json, "scores"), "scores", showings, &showing, error));
    fresh.withheld = showing;
    uint32_t index = (uint32_t)definition->phases.count, twin;
    if (sb_definition_phase(definition, fresh.name, &twin, error) == SB_OK)
        return sb_fail(error, SB_INVALID, "an earlier phase has the same name");
    if (index == SB_MAX_PHASES)
        return sb_fail(error, SB_LIMIT, "a contest may have %d phases at most", SB_MAX_PHASES);
    sb_vec_push(&definition->phases, fresh);
    SB_TRY(choose_cells(json_object_get(json, "categories"), &definition->cells,
                        &sb_vec_last(&definition->phases), error));
    return add_slots(definition, index, error);
}

static sb_status parse_category(const json_t *json, const sb_model_finder *finder,
                                sb_definition *definition, sb_error *error) {
    if (has_category(&definition->cells, sb_json_text(json, "name")))
        return sb_fail(error, SB_INVALID, "an earlier category has the same name");
    return sb_grid_expand(json, definition->edition, finder, &definition->cells, error);
}

typedef sb_status part_parser(const json_t *, const sb_model_finder *, sb_definition *, sb_error *);

static sb_status parse_parts(const char *key, const char *noun, part_parser *parse,
                             const sb_model_finder *finder, sb_definition *definition,
                             sb_error *error) {
    const json_t *parts = json_object_get(definition->json, key);
    if (!json_array_size(parts))
        return sb_fail(error, SB_INVALID, "`%s` must list at least one %s, as in [{\"name\": ...}]",
                       key, noun);
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const json_t *part = json_array_get(parts, i);
        sb_status status = parse(part, finder, definition, error);
        if (status == SB_OK)
            continue;
        const char *name = sb_json_text(part, "name");
        if (name)
            sb_error_locate(error, "%s `%s`", noun, name);
        else
            sb_error_locate(error, "%s %zu", noun, i + 1);
        return status;
    }
    return SB_OK;
}

static bool counts_cost(const sb_cells *cells) {
    for (size_t i = 0; i < cells->count; i++)
        if (sb_recipe_counts_cost(&cells->items[i].recipe))
            return true;
    return false;
}

static sb_status parse_tie_breaks(sb_definition *definition, sb_error *error) {
    static const uint32_t usual[] = {SB_TIE_MEMBERSHIP, SB_TIE_SYMBOLS, SB_TIE_TIME};
    static const uint32_t by_cost[] = {SB_TIE_COST, SB_TIE_TIME};
    const json_t *list = json_object_get(definition->json, "tie_breaks");
    sb_ids *rules = &definition->tie_breaks;
    if (!list && counts_cost(&definition->cells))
        sb_vec_append(rules, by_cost, SB_COUNT(by_cost));
    else if (!list)
        sb_vec_append(rules, usual, SB_COUNT(usual));
    else if (!json_is_array(list) || json_array_size(list) > SB_TIE_BREAKS)
        return sb_fail(error, SB_INVALID,
                       "`tie_breaks` must be a short list, as in [\"membership\", \"time\"]");
    for (size_t i = 0; i < json_array_size(list); i++) {
        unsigned rule = 0;
        SB_TRY(sb_choice_parse(json_array_get(list, i), "tie_breaks", tie_breaks, &rule, error));
        sb_vec_push(rules, rule);
    }
    return SB_OK;
}

/* Whoever has played a fixed model knows it, so it can be set only once. */
static sb_status check_fixed_models(const sb_definition *definition, sb_error *error) {
    sb_names seen = {0};
    sb_status status = SB_OK;
    for (size_t i = 0; status == SB_OK && i < definition->slots.count; i++) {
        const sb_cell *cell = &definition->cells.items[definition->slots.items[i].cell];
        uint32_t known = seen.count;
        if (!cell->recipe.shape.family && sb_names_add(&seen, cell->source) < known)
            status = sb_fail(error, SB_INVALID,
                             "category `%s`: the fixed model `%s` would be played twice; keep it "
                             "to one cell and, with the phases' `categories`, to one phase",
                             cell->category, cell->source);
    }
    sb_names_free(&seen);
    return status;
}

/* It goes into a command that teams paste into a shell. */
static bool is_address(const char *text) {
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_[]:";
    const char *colon = strrchr(text, ':');
    uint64_t port;
    return !text[strspn(text, allowed)] && colon && colon != text &&
           sb_parse_number(colon + 1, &port) && port && port <= UINT16_MAX;
}

static sb_status parse_welcome(sb_definition *definition, sb_error *error) {
    const json_t *json = definition->json;
    SB_TRY(sb_field_short_text(json, "about", SB_MAX_ABOUT, &definition->about, error));
    SB_TRY(sb_field_optional_text(json, "address", &definition->address, error));
    if (definition->address && !is_address(definition->address))
        return sb_fail(error, SB_INVALID,
                       "`address` must be HOST:PORT, as in \"contest.example.org:7411\"");
    return sb_field_flag(json, "signup", &definition->signup, error);
}

static sb_status parse_heading(sb_definition *definition, sb_error *error) {
    static const char *const keys[] = {"name",       "title",     "zone",   "phases", "categories",
                                       "tie_breaks", "zulu_keys", "format", "models", "about",
                                       "address",    "signup",    NULL};
    static const char *const lengths[] = {"long", "short", NULL};
    unsigned length = 0;
    const json_t *json = definition->json;
    if (sb_json_integer(json, "format") > SB_CONTEST_FORMAT)
        return sb_fail(error, SB_INVALID, "this contest's `format` needs a newer Sibyl");
    SB_TRY(sb_fields_check(json, keys, error));
    SB_TRY(sb_field_name(json, &definition->name, error));
    definition->title = definition->name;
    SB_TRY(sb_field_optional_text(json, "title", &definition->title, error));
    SB_TRY(
        sb_choice_parse(json_object_get(json, "zulu_keys"), "zulu_keys", lengths, &length, error));
    definition->short_keys = length;
    return parse_welcome(definition, error);
}

static sb_status parse_file(sb_model_finder finder, sb_definition *definition, sb_error *error) {
    SB_TRY(parse_heading(definition, error));
    json_object_set_new(definition->json, "format", json_integer(SB_CONTEST_FORMAT));
    const json_t *models = json_object_get(definition->json, "models");
    finder.known = json_is_object(models) ? json_copy((json_t *)models) : json_object();
    json_object_set_new(definition->json, "models", finder.known);
    SB_TRY(parse_parts("categories", "category", parse_category, &finder, definition, error));
    SB_TRY(parse_parts("phases", "phase", parse_phase, &finder, definition, error));
    SB_TRY(parse_tie_breaks(definition, error));
    return check_fixed_models(definition, error);
}

sb_status sb_definition_parse(const json_t *file, sb_edition edition, const sb_model_finder *finder,
                              sb_definition *definition, sb_error *error) {
    *definition = (sb_definition){.json = json_copy((json_t *)file), .edition = edition};
    sb_status status = parse_file(finder ? *finder : (sb_model_finder){0}, definition, error);
    if (status != SB_OK)
        sb_definition_free(definition);
    return status;
}

void sb_definition_free(sb_definition *definition) {
    for (size_t i = 0; i < definition->phases.count; i++)
        sb_vec_free(&definition->phases.items[i].cells);
    for (size_t i = 0; i < definition->cells.count; i++)
        sb_cell_free(&definition->cells.items[i]);
    sb_vec_free(&definition->phases);
    sb_vec_free(&definition->cells);
    sb_vec_free(&definition->tie_breaks);
    sb_vec_free(&definition->slots);
    sb_names_free(&definition->slot_names);
    json_decref(definition->json);
    *definition = (sb_definition){0};
}

sb_status sb_definition_phase(const sb_definition *definition, const char *name, uint32_t *phase,
                              sb_error *error) {
    for (*phase = 0; *phase < definition->phases.count; ++*phase)
        if (!strcmp(definition->phases.items[*phase].name, name))
            return SB_OK;
    sb_error_set(error, "there is no phase `%s`; the phases are", name);
    for (size_t i = 0; i < definition->phases.count; i++)
        sb_error_set(error, "%s%s %s", error->message, i ? "," : "",
                     definition->phases.items[i].name);
    return SB_NOT_FOUND;
}

static json_t *describe_phase(const sb_definition *definition, const sb_phase *phase) {
    json_t *cells = json_array();
    for (size_t i = 0; i < phase->cells.count; i++)
        json_array_append_new(cells,
                              json_string(definition->cells.items[phase->cells.items[i]].name));
    return json_pack("{ss so so so sb ss so}", "name", phase->name, "start",
                     sb_moment_to_json(phase->start), "end", sb_moment_to_json(phase->end),
                     "freeze", sb_moment_to_json(phase->freeze), "practice", phase->practice,
                     "scores", phase->withheld ? "withheld" : "live", "cells", cells);
}

json_t *sb_definition_describe(const sb_definition *definition) {
    json_t *phases = json_array(), *cells = json_array(), *rules = json_array();
    for (size_t i = 0; i < definition->phases.count; i++)
        json_array_append_new(phases, describe_phase(definition, &definition->phases.items[i]));
    for (size_t i = 0; i < definition->cells.count; i++)
        json_array_append_new(cells, sb_cell_describe(&definition->cells.items[i]));
    for (size_t i = 0; i < definition->tie_breaks.count; i++)
        json_array_append_new(rules, json_string(tie_breaks[definition->tie_breaks.items[i]]));
    return json_pack("{ss ss ss* ss* sO? so so so}", "name", definition->name, "title",
                     definition->title, "about", definition->about, "address", definition->address,
                     "zone", json_object_get(definition->json, "zone"), "phases", phases, "cells",
                     cells, "tie_breaks", rules);
}
