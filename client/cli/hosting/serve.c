/* `sibyl target serve`: lends a live system to a server for as long as it runs. */
#include "client/arguments/connect.h"
#include "client/arguments/options.h"
#include "client/cli/learning/run.h"
#include "client/cli/output.h"
#include "client/system/lender.h"

#include <stdio.h>

static const sb_option options[] = {
    {"reference", "SOURCE", "a model of it, to answer equivalence queries and mark submissions"},
    {0},
};

static void announce(const void *context, json_t *target) {
    const sb_args *args = context;
    if (sb_args_flag(args, "json"))
        sb_print_json(json_incref(target));
    else
        sb_print("Serving %s until Ctrl-C", args->words[0]);
    fflush(stdout);
}

static sb_status lend(const sb_args *args, sb_loan_terms *terms, sb_error *error) {
    sb_remote *remote;
    SB_TRY(sb_args_connect(args, terms->settings->stop, &remote, error));
    sb_status status = sb_lend_system(remote, terms, error);
    sb_remote_free(remote);
    return status;
}

static sb_status lend_with_reference(const sb_args *args, sb_loan_terms *terms, sb_error *error) {
    sb_source source;
    SB_TRY(sb_args_source(args, sb_args_text(args, "reference"), sb_key_from_seed(SB_DEFAULT_SEED),
                          &source, error));
    terms->reference = &source.model;
    sb_status status = lend(args, terms, error);
    terms->reference = NULL;
    sb_source_free(&source);
    return status;
}

static sb_status read_rules(const sb_args *args, sb_rules *rules, sb_error *error) {
    static const sb_option of_models[] = {{"equivalence-budget"}, {"counterexamples"}, {0}};
    if (!sb_args_flag(args, "reference")) {
        SB_TRY(sb_args_refuse(args, of_models, "goes with --reference", error));
        SB_TRY(sb_args_refuse(args, sb_source_option_list, "goes with --reference", error));
    }
    if (sb_args_flag(args, "prefix-labels"))
        return sb_fail(error, SB_USAGE, "--prefix-labels does not go with --system");
    return sb_args_rules(args, rules, error);
}

static sb_status run(const sb_args *args, sb_error *error) {
    sb_system_settings settings;
    sb_loan_terms terms = {args->words[0], &settings, .on_ready = announce, .context = args};
    SB_TRY(read_rules(args, &terms.rules, error));
    sb_status status = sb_args_system(args, &settings, error);
    settings.stop = sb_catch_signals();
    if (status == SB_OK)
        status = sb_args_flag(args, "reference") ? lend_with_reference(args, &terms, error)
                                                 : lend(args, &terms, error);
    sb_signature_free(&settings.signature);
    return status;
}

const sb_command sb_command_target_serve = {
    .name = "target serve",
    .arguments = "NAME",
    .summary = "Lend a live system to a server, as a target for every team (organiser)",
    .details =
        "The system runs here, and teams share it evenly. While this command is not\n"
        "running they are told that the system is away, and are charged nothing. The same\n"
        "command brings it back. Only --reference gives the target equivalence queries.\n"
        "The system still answers every word, and you are warned if the reference differs. A\n"
        "word on which the system hangs or crashes twice is refused, at no charge.",
    .examples = "sibyl target serve door --system 'python3 door.py' --alphabet lock,unlock,push\n"
                "sibyl target serve door --system tcp://localhost:9000 --alphabet @inputs.txt "
                "--reset RESET --jobs 4 --budget 5000 --reference door.json",
    .options = {sb_system_options, options, sb_rule_options, sb_source_option_list,
                sb_server_options},
    .run = run,
};
