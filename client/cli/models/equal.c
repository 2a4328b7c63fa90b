/* `sibyl equal`: whether two sources are equivalent. */
#include "client/arguments/options.h"
#include "client/cli/models/difference.h"
#include "client/import/fit.h"
#include "client/import/reader.h"
#include "common/model/compare.h"
#include "common/model/differences.h"
#include "common/model/notation.h"

static bool is_formula(const char *source) {
    return sb_starts_with(source, "formula:");
}

/* Two circuits may name the same pins differently, but a formula's names are all that it has. */
static bool goes_by_position(const sb_args *args, const sb_signature *a, const sb_signature *b) {
    if (sb_args_flag(args, "by-position"))
        return true;
    bool named = a->input_names.count && b->input_names.count;
    if (sb_variables_nest(a, b) ||
        (named && (is_formula(args->words[0]) || is_formula(args->words[1]))))
        return false;
    sb_note("note: the variables' names differ, so they are matched by position");
    return true;
}

typedef struct {
    const sb_args *args;
    sb_error *error;
    sb_source sources[SB_SIDES];
    sb_names unshared[SB_SIDES]; /* inputs that were left out */
    sb_machine second;           /* numbered as the first is */
    sb_words differences;
    bool is_cut_short;
} comparison;

static void note_unshared(comparison *self, int side) {
    const sb_names *own = &self->sources[side].model.signature.input_names;
    const sb_names *others = &self->sources[!side].model.signature.input_names;
    for (uint32_t id = 0; id < own->count; id++)
        if (sb_names_find(others, sb_names_at(own, id)) == SB_NONE)
            sb_names_add(&self->unshared[side], sb_names_at(own, id));
    char *listed = sb_names_listed(&self->unshared[side]);
    if (self->unshared[side].count)
        sb_source_note(&self->sources[side], "left out the inputs that only it has: %s", listed);
    free(listed);
}

static bool has_unshared(const comparison *self) {
    return self->unshared[0].count || self->unshared[1].count;
}

static sb_status keep_shared_inputs(comparison *self) {
    sb_model *a = &self->sources[0].model, *b = &self->sources[1].model;
    for (int side = 0; side < SB_SIDES; side++)
        note_unshared(self, side);
    if (has_unshared(self) && !(sb_model_restrict(a, &b->signature.input_names) &&
                                sb_model_restrict(b, &a->signature.input_names)))
        return sb_fail(self->error, SB_INVALID, "they have no input in common");
    sb_names_add_all(&a->signature.output_names, &b->signature.output_names);
    return sb_signature_check(&a->signature, self->error);
}

static sb_status match_inputs(comparison *self) {
    const sb_args *args = self->args;
    sb_signature *a = &self->sources[0].model.signature, *b = &self->sources[1].model.signature;
    if (a->kind != b->kind)
        return sb_fail(self->error, SB_INVALID, "they are of different kinds: %s and %s",
                       sb_kind_title(a->kind), sb_kind_title(b->kind));
    if (!sb_kind_is_automaton(a->kind) &&
        (sb_args_flag(args, "all") || sb_args_flag(args, "shared")))
        return sb_fail(self->error, SB_USAGE, "--all and --shared are for automata");
    if (sb_kind_has_outputs(a->kind) || sb_args_flag(args, "shared"))
        return keep_shared_inputs(self);
    if (sb_kind_is_automaton(a->kind) || !goes_by_position(args, a, b))
        return sb_sources_unite(&self->sources[0], &self->sources[1], self->error);
    sb_names_free(&b->input_names);
    return SB_OK;
}

/* Into `object`, or else as text. */
static json_t *show_difference(const comparison *self, size_t index, json_t *object) {
    const sb_model *first = &self->sources[0].model;
    sb_word word = sb_words_at(&self->differences, index);
    sb_symbols said[SB_SIDES] = {{0}};
    sb_machine_answer(&first->machine, first->machine.start, word, false, &said[0]);
    sb_machine_answer(&self->second, self->second.start, word, false, &said[1]);
    sb_word answers[] = {sb_word_of(&said[0]), sb_word_of(&said[1])};
    const char *sides[] = {self->args->words[0], self->args->words[1]};
    if (object)
        sb_difference_write(object, &first->signature, word, answers);
    else
        sb_difference_print(&first->signature, word, sides, answers);
    sb_vec_free(&said[0]);
    sb_vec_free(&said[1]);
    return object;
}

static void print_as_json(const comparison *self, bool is_equal) {
    json_t *result = json_pack("{sb}", "equal", is_equal);
    size_t count = sb_words_count(&self->differences);
    if (count)
        show_difference(self, 0, result);
    if (has_unshared(self))
        json_object_set_new(result, "unshared",
                            json_pack("[oo]", sb_names_to_json(&self->unshared[0]),
                                      sb_names_to_json(&self->unshared[1])));
    if (sb_args_flag(self->args, "all")) {
        json_t *all = json_array();
        for (size_t i = 0; i < count; i++)
            json_array_append_new(all, show_difference(self, i, json_object()));
        json_object_set_new(result, "differences", all);
        json_object_set_new(result, "complete", json_boolean(!self->is_cut_short));
    }
    sb_print_json(result);
}

static void print_as_text(const comparison *self) {
    size_t count = sb_words_count(&self->differences);
    uint32_t inputs = self->second.inputs;
    for (size_t i = 0; i < count; i++)
        show_difference(self, i, NULL);
    if (count && sb_args_flag(self->args, "all"))
        sb_print("%s%zu distinct difference%s", self->is_cut_short ? "at least " : "", count,
                 sb_plural(count));
    else if (!count && has_unshared(self))
        sb_print("equal on the %u input%s that they share", inputs, sb_plural(inputs));
    else if (!count)
        sb_print("equal");
}

static void find_differences(comparison *self) {
    const sb_machine *first = &self->sources[0].model.machine;
    sb_symbols word = {0};
    bool differ = sb_machines_differ(first, &self->second, &word);
    if (differ && sb_args_flag(self->args, "all"))
        self->is_cut_short = !sb_list_differences(first, &self->second, &self->differences);
    if (differ && !sb_words_count(&self->differences))
        sb_words_add(&self->differences, sb_word_of(&word));
    sb_vec_free(&word);
}

static sb_status compare(comparison *self) {
    const sb_args *args = self->args;
    sb_status status = sb_model_translate(
        &self->sources[1].model, &self->sources[0].model.signature, &self->second, self->error);
    if (status != SB_OK) {
        sb_error_locate(self->error, "cannot compare %s with %s", args->words[1], args->words[0]);
        return status;
    }
    find_differences(self);
    bool differ = sb_words_count(&self->differences);
    bool is_equal = !differ && (!has_unshared(self) || sb_args_flag(args, "shared"));
    if (sb_args_flag(args, "json"))
        print_as_json(self, is_equal);
    else
        print_as_text(self);
    return is_equal ? SB_OK
                    : sb_fail(self->error, SB_CONFLICT, "%s",
                              differ ? "" : "their inputs differ; --shared accepts that");
}

static sb_status load(const sb_args *args, int side, sb_source *source, sb_error *error) {
    const char *own_output = side ? sb_args_text(args, "output-b") : NULL;
    sb_source_options options = sb_args_source_options(args, sb_key_from_seed(SB_DEFAULT_SEED));
    options.output = own_output ? own_output : options.output;
    options.shared = !own_output;
    sb_source loaded;
    SB_TRY(sb_source_load(args->words[side], &options, &loaded, error));
    *source = loaded;
    return SB_OK;
}

static sb_status run(const sb_args *args, sb_error *error) {
    comparison self = {args, error};
    sb_status status = load(args, 0, &self.sources[0], error);
    if (status == SB_OK)
        status = load(args, 1, &self.sources[1], error);
    if (status == SB_OK)
        status = match_inputs(&self);
    for (int side = 0; side < SB_SIDES; side++)
        sb_print_notes(args->words[side], &self.sources[side]);
    if (status == SB_OK)
        status = compare(&self);
    for (int side = 0; side < SB_SIDES; side++) {
        sb_source_free(&self.sources[side]);
        sb_names_free(&self.unshared[side]);
    }
    sb_machine_free(&self.second);
    sb_words_free(&self.differences);
    return status;
}

static const sb_option own_options[] = {
    {"all", NULL, "list each distinct difference between two automata"},
    {"shared", NULL, "count two automata as equal if they agree on the inputs that both have"},
    {"output-b", "NAME", "B's output, if it is not the one that --output names"},
    {"by-position", NULL, "match two OBDDs' variables by position, whatever their names"},
    {0},
};

const sb_command sb_command_equal = {
    .name = "equal",
    .arguments = "A B",
    .summary = "Compare two sources, and show a shortest difference",
    .details =
        "Exits with 0 if they behave alike, and with 1 if they do not. Mealy and Moore\n"
        "machines are compared on the inputs that they share.\n"
        "With --json the result has `equal`, for a difference `word` and two `answers`, and\n"
        "each side's `unshared` inputs. --all adds `differences`, and says if they are\n"
        "`complete`. Two are distinct if they differ in the last input or its two outputs.",
    .examples = "sibyl equal homework.jff 'regex:(a|b)*abb'\n"
                "sibyl equal 'formula:!(a & b)' 'formula:!a | !b'\n"
                "sibyl equal nss.dot openssl.dot --all\n"
                "sibyl equal c499.bench c1355.bench --output '#5'",
    .options = {sb_source_option_list, own_options},
    .run = run,
};
