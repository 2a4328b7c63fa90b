/* `sibyl equal`: whether two sources are equivalent. */
#include "client/arguments/options.h"
#include "client/cli/output.h"
#include "client/import/fit.h"
#include "common/model/assignment.h"
#include "common/model/compare.h"
#include "common/model/notation.h"

enum {
    SIDES = 2
};

static bool is_formula(const char *source) {
    return !strncmp(source, "formula:", strlen("formula:"));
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

static sb_status match_inputs(const sb_args *args, sb_source *sources, sb_error *error) {
    sb_signature *a = &sources[0].model.signature, *b = &sources[1].model.signature;
    if (a->kind != b->kind)
        return sb_fail(error, SB_INVALID, "they are of different kinds: %s and %s",
                       sb_kind_title(a->kind), sb_kind_title(b->kind));
    if (sb_kind_is_automaton(a->kind) || !goes_by_position(args, a, b))
        return sb_sources_unite(&sources[0], &sources[1], error);
    sb_names_free(&b->input_names);
    return SB_OK;
}

static void print_assignment(const sb_names *names, sb_word word) {
    sb_text ones = {0};
    for (uint32_t variable = 0; variable < names->count; variable++)
        if (sb_assignment_get(word.symbols, variable))
            sb_text_printf(&ones, " %s", sb_names_at(names, variable));
    sb_print("  variables that are 1:%s", ones.count ? ones.items : " none");
    sb_vec_free(&ones);
}

/* Each side answers in its own outputs; the inputs are numbered alike. */
static void report_difference(const sb_args *args, const sb_source *sources, sb_word word) {
    const sb_signature *signature = &sources[0].model.signature;
    json_t *answers = json_array();
    sb_text typed = {0}, said[SIDES] = {{0}};
    sb_word_format(signature, word, &typed);
    for (int side = 0; side < SIDES; side++) {
        const sb_model *model = &sources[side].model;
        sb_symbols answer = {0};
        sb_machine_answer(&model->machine, model->machine.start, word, false, &answer);
        json_array_append_new(answers, sb_answer_to_json(&model->signature, sb_word_of(&answer)));
        sb_answer_format(&model->signature, sb_word_of(&answer), &said[side]);
        sb_vec_free(&answer);
    }
    if (sb_args_flag(args, "json")) {
        sb_print_json(json_pack("{sb so sO}", "equal", false, "word",
                                sb_word_to_json(signature, word), "answers", answers));
    } else {
        sb_print("different on %s", sb_text_string(&typed));
        if (sb_kind_reads_assignments(signature->kind) && signature->input_names.count)
            print_assignment(&signature->input_names, word);
        for (int side = 0; side < SIDES; side++)
            sb_print("  %s gives %s", args->words[side], sb_text_string(&said[side]));
    }
    json_decref(answers);
    sb_vec_free(&typed);
    sb_vec_free(&said[0]);
    sb_vec_free(&said[1]);
}

static sb_status compare(const sb_args *args, sb_source *sources, sb_error *error) {
    const sb_model *a = &sources[0].model;
    sb_machine b;
    sb_status status = sb_model_translate(&sources[1].model, &a->signature, &b, error);
    if (status != SB_OK) {
        sb_error_locate(error, "cannot compare %s with %s", args->words[1], args->words[0]);
        return status;
    }
    sb_symbols word = {0};
    bool differ = sb_machines_differ(&a->machine, &b, &word);
    if (differ)
        report_difference(args, sources, sb_word_of(&word));
    else if (sb_args_flag(args, "json"))
        sb_print_json(json_pack("{sb}", "equal", true));
    else
        sb_print("equal");
    sb_vec_free(&word);
    sb_machine_free(&b);
    return differ ? sb_fail(error, SB_CONFLICT, "%s", "") : SB_OK;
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
    sb_source sources[SIDES] = {0};
    sb_status status = load(args, 0, &sources[0], error);
    if (status == SB_OK)
        status = load(args, 1, &sources[1], error);
    if (status == SB_OK)
        status = match_inputs(args, sources, error);
    for (int side = 0; side < SIDES; side++)
        sb_print_notes(args->words[side], &sources[side]);
    if (status == SB_OK)
        status = compare(args, sources, error);
    sb_source_free(&sources[0]);
    sb_source_free(&sources[1]);
    return status;
}

static const sb_option own_options[] = {
    {"output-b", "NAME", "B's output, if it is not the one that --output names"},
    {"by-position", NULL, "match two OBDDs' variables by position, whatever their names"},
    {0},
};

const sb_command sb_command_equal = {
    .name = "equal",
    .arguments = "A B",
    .summary = "Compare two sources, and show a shortest difference",
    .details = "Exits with 0 if they behave alike, and with 1 if they do not.",
    .examples = "sibyl equal homework.jff 'regex:(a|b)*abb'\n"
                "sibyl equal 'formula:!(a & b)' 'formula:!a | !b'\n"
                "sibyl equal c499.bench c1355.bench --output '#5'",
    .options = {sb_source_option_list, own_options},
    .run = run,
};
