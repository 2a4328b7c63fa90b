#include "client/cli/hosting/connect.h"
#include "client/cli/hosting/describe.h"
#include "client/cli/options.h"

typedef struct {
    sb_remote *remote;
    sb_task_report status;
    sb_machine hypothesis;
    sb_session *session;
} submission;

static sb_status load(const sb_args *args, submission *job, sb_error *error) {
    sb_source source;
    SB_TRY(sb_args_source(args, args->words[1], sb_key_from_seed(SB_DEFAULT_SEED), &source, error));
    sb_status status = sb_source_fit(&source, &job->status.task.signature, error);
    if (status == SB_OK)
        status =
            sb_model_translate(&source.model, &job->status.task.signature, &job->hypothesis, error);
    sb_source_free(&source);
    return status;
}

static sb_status submit(const sb_args *args, submission *job, sb_error *error) {
    const char *target = args->words[0];
    SB_TRY(sb_args_connect(args, NULL, &job->remote, error));
    SB_TRY(sb_remote_status(job->remote, target, &job->status, error));
    SB_TRY(load(args, job, error));
    SB_TRY(sb_ask_open(args, job->remote, target, &job->status, &job->session, error));
    sb_attempt_report attempt;
    SB_TRY(sb_session_submit(job->session, &job->hypothesis, &attempt));
    json_t *facts = json_pack("{ss}", "target", target);
    sb_describe_attempt(facts, &attempt);
    sb_print_object(args, facts);
    return SB_OK;
}

static sb_status run(const sb_args *args, sb_error *error) {
    submission job = {0};
    sb_status status = submit(args, &job, error);
    sb_session_free(job.session);
    sb_machine_free(&job.hypothesis);
    sb_signature_free(&job.status.task.signature);
    sb_remote_free(job.remote);
    return status;
}

const sb_command sb_command_submit = {
    .name = "submit",
    .arguments = "NAME SOURCE",
    .least = 2,
    .most = 2,
    .summary = "End the open attempt by submitting a model, which is scored on 1,800 test words",
    .details = "An attempt has one submission. The score is a percentage, unless it is withheld.",
    .examples = "sibyl submit final/dfa-n100-k5/1 learned.json\n"
                "sibyl submit lock 'regex:(a|b)*abb'",
    .options = {sb_source_option_list, sb_attempt_options, sb_server_options},
    .run = run,
};
