/* Opening and closing. The arguments are read by the same code as those of `sibyl learn`. */
#include "client/bindings/c/attempt.h"

#include "client/arguments/attempts.h"
#include "client/arguments/options.h"
#include "client/log/log.h"
#include "common/base/file.h"
#include "common/oracle/cache.h"
#include "common/oracle/local.h"

#include <getopt.h>

static const sb_option options[] = {
    {"local"}, {"log", "FILE"}, {"seed", "S"}, {"no-cache"}, {0},
};

static const sb_syntax syntax = {
    .name = "sibyl_open",
    .arguments = "NAME or --local SOURCE",
    .options =
        (const sb_option *const[SB_OPTION_LISTS]){options, sb_server_options, sb_attempt_options,
                                                  sb_rule_options, sb_source_option_list},
};

static sb_status open_local(sibyl_attempt *attempt, const sb_args *args, uint64_t seed) {
    sb_target *target;
    SB_TRY(sb_args_target(args, args->words[0], sb_key_from_seed(SB_DEFAULT_SEED), &target,
                          &attempt->key, &attempt->error));
    attempt->target = target;
    attempt->top = sb_local_oracle_new(target, &attempt->key, seed, &attempt->error);
    return SB_OK;
}

static sb_status open_remote(sibyl_attempt *attempt, const sb_args *args, uint64_t seed) {
    SB_TRY(sb_args_refuse_local(args, &attempt->error));
    SB_TRY(sb_args_remote_task(args, NULL, &attempt->served, &attempt->error));
    SB_TRY(sb_run_open(args, &attempt->served, seed, &attempt->error));
    attempt->top = sb_remote_session_oracle(attempt->served.session);
    return SB_OK;
}

static sb_status add_filters(sibyl_attempt *attempt, const sb_args *args) {
    if (sb_args_flag(args, "log")) {
        SB_TRY(
            sb_log_open(sb_args_text(args, "log"), attempt->top, &attempt->log, &attempt->error));
        attempt->top = attempt->log;
    }
    attempt->top = sb_counter_new(attempt->top, &attempt->tally, NULL);
    if (!sb_args_flag(args, "no-cache"))
        attempt->top = sb_cache_new(attempt->top);
    return SB_OK;
}

static sibyl_task public_task(const sb_task *task) {
    static const sibyl_kind kinds[] = {[SB_DFA] = SIBYL_DFA,
                                       [SB_MEALY] = SIBYL_MEALY,
                                       [SB_OBDD] = SIBYL_OBDD,
                                       [SB_MOORE] = SIBYL_MOORE};
    _Static_assert(SB_COUNT(kinds) == SB_KIND_COUNT, "each kind has a public name");
    return (sibyl_task){.kind = kinds[task->signature.kind],
                        .inputs = task->signature.inputs,
                        .outputs = task->signature.output_names.count,
                        .budget = task->rules.budget,
                        .equivalence_budget = task->rules.equivalence_budget,
                        .size_bound = task->rules.size_bound,
                        .prefix_labels = task->rules.prefix_labels,
                        .cost_budget = task->rules.cost_budget};
}

static sb_status open_as_told(sibyl_attempt *attempt, const sb_args *args) {
    uint64_t seed = SB_DEFAULT_SEED;
    if (sb_args_flag(args, "help"))
        return sb_fail(&attempt->error, SB_USAGE, "give %s, as for `sibyl learn`",
                       syntax.arguments);
    SB_TRY(sb_args_number(args, "seed", 0, UINT64_MAX, &seed, &attempt->error));
    if (sb_args_flag(args, "log"))
        SB_TRY(sb_file_check_writable(sb_args_text(args, "log"), &attempt->error));
    SB_TRY((sb_args_flag(args, "local") ? open_local : open_remote)(attempt, args, seed));
    attempt->task = public_task(attempt->top->task);
    return add_filters(attempt, args);
}

sibyl_status sibyl_open(char *const *arguments, sibyl_attempt **opened) {
    sibyl_attempt *attempt = *opened = sb_alloc(1, sizeof *attempt);
    int count = 0, callers_place = optind;
    while (arguments[count])
        count++;
    char **argv = sb_alloc((size_t)count + 2, sizeof *argv);
    argv[0] = (char *)syntax.name;
    memcpy(argv + 1, arguments, (size_t)count * sizeof *argv);
    sb_args args;
    optind = 0; /* getopt_long starts afresh */
    sb_status status = sb_args_parse(&syntax, count + 1, argv, &args, &attempt->error);
    optind = callers_place;
    if (status == SB_OK)
        status = open_as_told(attempt, &args);
    json_decref(args.given);
    free(argv);
    return sb_public_status(status);
}

sibyl_status sibyl_close(sibyl_attempt *attempt) {
    if (!attempt)
        return SIBYL_OK;
    sb_status status = attempt->log ? sb_log_flush(attempt->log) : SB_OK;
    for (sb_oracle *layer; (layer = attempt->top);) {
        attempt->top = layer->below;
        layer->free(layer);
    }
    sb_remote_task_free(&attempt->served);
    if (attempt->target)
        sb_target_free(attempt->target);
    sb_hypothesis_free(&attempt->hypothesis);
    sb_verdict_free(&attempt->verdict);
    sb_words_free(&attempt->words);
    sb_words_free(&attempt->answers);
    sb_vec_free(&attempt->lent_answers);
    sb_vec_free(&attempt->lent_assignment);
    sb_vec_free(&attempt->lent_receipt);
    free(attempt);
    return sb_public_status(status);
}

const char *sibyl_message(const sibyl_attempt *attempt) {
    return attempt->error.message;
}

const sibyl_task *sibyl_get_task(const sibyl_attempt *attempt) {
    return &attempt->task;
}

uint64_t sibyl_get_cost(const sibyl_attempt *attempt) {
    return sb_counts_cost(&attempt->tally.counts);
}

sibyl_counts sibyl_get_counts(const sibyl_attempt *attempt) {
    const sb_counts *counts = &attempt->tally.counts;
    return (sibyl_counts){counts->membership, counts->resets, counts->symbols, counts->equivalence,
                          attempt->tally.round_trips};
}

static const char *name_in(const sb_names *names, uint32_t id) {
    return id < names->count ? sb_names_at(names, id) : NULL;
}

const char *sibyl_input_name(const sibyl_attempt *attempt, uint32_t input) {
    return name_in(&attempt->top->task->signature.input_names, input);
}

const char *sibyl_output_name(const sibyl_attempt *attempt, uint32_t output) {
    return name_in(&attempt->top->task->signature.output_names, output);
}

sibyl_status sibyl_receipt(sibyl_attempt *attempt, const char **receipt) {
    json_t *json;
    sb_status status = attempt->served.session
                           ? sb_remote_session_receipt(attempt->served.session, &json)
                           : sb_fail(&attempt->error, SB_DENIED, "a local attempt has no receipts");
    attempt->lent_receipt.count = 0;
    if (status == SB_OK)
        sb_text_add_json(&attempt->lent_receipt, json);
    *receipt = attempt->lent_receipt.count ? attempt->lent_receipt.items : NULL;
    return sb_public_status(status);
}
