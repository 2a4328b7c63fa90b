/* `sibyl check`: whether a live system still behaves as a saved model does. */
#include "client/arguments/options.h"
#include "client/cli/learning/run.h"
#include "client/cli/models/difference.h"
#include "client/system/conformance.h"
#include "common/rules/json.h"

#include <inttypes.h>

typedef struct {
    const sb_args *args;
    sb_error *error;
    sb_run run;
    const sb_signature *signature; /* the system's */
    sb_machine model;
    sb_conformance found;
    sb_outcome outcome;
} job;

static void print_agreement(const job *j) {
    const sb_counts *counts = &j->outcome.tally.counts;
    sb_print("no difference found in %" PRIu64 " tests, at a cost of %" PRIu64, counts->membership,
             sb_counts_cost(counts));
    if (j->outcome.covered)
        sb_print("  a system that differs has over %u states", j->outcome.covered);
}

static void report(const job *j) {
    const sb_verdict *difference = &j->found.difference;
    sb_word word = sb_word_of(&difference->counterexample);
    sb_symbols expected = {0};
    if (j->found.differs)
        sb_machine_answer(&j->model, j->model.start, word, false, &expected);
    sb_word answers[] = {sb_word_of(&expected), sb_word_of(&difference->answer)};
    if (sb_args_flag(j->args, "json")) {
        json_t *result = json_pack("{sb}", "conforms", !j->found.differs);
        if (j->found.differs)
            sb_difference_write(result, j->signature, word, answers);
        sb_live_add_result(j->run.live, sb_counts_write(result, &j->outcome.tally.counts));
        sb_print_json(result);
    } else if (j->found.differs) {
        sb_difference_print(j->signature, word, (const char *[]){j->args->words[0], "the system"},
                            answers);
    } else {
        print_agreement(j);
    }
    sb_vec_free(&expected);
}

static sb_status test(job *j, const sb_model *model) {
    sb_oracle *system = sb_live_oracle(j->run.live);
    j->signature = &system->task->signature;
    sb_names_add_all(sb_live_outputs(j->run.live), &model->signature.output_names);
    sb_status status = sb_model_translate(model, j->signature, &j->model, j->error);
    if (status != SB_OK) {
        sb_error_locate(j->error, "%s does not fit the system's options", j->args->words[0]);
        return SB_USAGE;
    }
    j->found.model = &j->model;
    j->run.plan.learner = &sb_conformance_checker;
    j->run.plan.settings = &j->found;
    j->run.plan.no_cache = true;
    SB_TRY(sb_check_tester(&j->run.plan, system->task, j->error));
    SB_TRY(sb_run_learn(&j->run, "system", system, sb_args_text(j->args, "log"), &j->outcome));
    if (!j->found.differs && !j->found.is_covered)
        return sb_fail(j->error, SB_BUDGET, "the budget is too small to test the whole model once");
    report(j);
    return j->found.differs ? sb_fail(j->error, SB_CONFLICT, "%s", "") : SB_OK;
}

static sb_status check(job *j, sb_model *model) {
    sb_rules rules;
    SB_TRY(sb_args_rules(j->args, &rules, j->error));
    sb_system_settings settings;
    sb_status status = sb_args_system_like(j->args, &model->signature, &settings, j->error);
    settings.stop = j->run.plan.watch.stop;
    if (status == SB_OK && sb_kind_is_automaton(model->signature.kind))
        sb_model_restrict(model, &settings.signature.input_names);
    if (status == SB_OK)
        status = sb_live_open(&settings, &rules, &(sb_live_options){.no_cache = true}, &j->run.live,
                              j->error);
    if (status == SB_OK)
        status = test(j, model);
    sb_live_free(j->run.live);
    sb_signature_free(&settings.signature);
    return status;
}

static sb_status run(const sb_args *args, sb_error *error) {
    job j = {args, error};
    SB_TRY(sb_run_parse(args, &j.run, error));
    SB_TRY(sb_check_source_kept(args->words[0], sb_args_text(args, "log"), error));
    sb_source source;
    SB_TRY(sb_args_source(args, args->words[0], sb_key_from_seed(SB_DEFAULT_SEED), &source, error));
    sb_status status = check(&j, &source.model);
    sb_source_free(&source);
    sb_machine_free(&j.model);
    sb_machine_free(&j.outcome.hypothesis);
    sb_verdict_free(&j.found.difference);
    return status;
}

static const sb_option own_options[] = {
    {"tester", "NAME", "test an automaton in this way, such as wp:bound=12"},
    {"effort", "X", "test an automaton X times as long as usual (1)"},
    {"seed", "S", "for the choice of tests (1)"},
    {"budget", "N", "run at most N tests"},
    {"cost-budget", "N", "spend at most N resets and inputs"},
    {"log", "FILE", "log each test"},
    {0},
};

const sb_command sb_command_check = {
    .name = "check",
    .arguments = "MODEL",
    .summary = "Test whether a live system behaves as a saved model does",
    .details =
        "Exits with 0 if the tests find no difference, and with 1 if they find one or cannot be\n"
        "run. It asks the system afresh, and uses no stored answers. The kind and the inputs are\n"
        "the model's; --alphabet picks some of them.\n"
        "It takes every transition once, and then tests as `learn` does. With --json the\n"
        "result has `conforms` and the counts, and for a difference `word` and two `answers`.",
    .examples = "sibyl check door.json --system 'python3 door.py' --reset RESET\n"
                "sibyl check door.json --system 'python3 door.py' --tester wp:bound=5",
    .options = {sb_system_options, own_options, sb_source_option_list},
    .run = run,
};
