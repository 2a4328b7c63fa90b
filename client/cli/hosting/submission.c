/* Fits a model to a server's task, and opens the attempt that it goes to. */
#include "client/cli/hosting/submission.h"

#include "client/arguments/options.h"

static sb_status load(const sb_args *args, const sb_signature *signature, sb_machine *hypothesis,
                      sb_error *error) {
    sb_source source;
    SB_TRY(sb_args_source(args, args->words[1], sb_key_from_seed(SB_DEFAULT_SEED), &source, error));
    sb_status status = sb_source_fit(&source, signature, error);
    if (status == SB_OK)
        status = sb_model_translate(&source.model, signature, hypothesis, error);
    sb_source_free(&source);
    return status;
}

sb_status sb_submit_source(const sb_args *args, sb_submitter *submit, sb_error *error) {
    sb_remote_task task;
    sb_machine hypothesis = {0};
    sb_status status = sb_args_remote_task(args, NULL, &task, error);
    if (status == SB_OK)
        status = load(args, &task.status.task.signature, &hypothesis, error);
    if (status == SB_OK)
        status = sb_ask_open(args, &task, error);
    if (status == SB_OK)
        status = submit(args, &task.status.task.signature, task.session, &hypothesis);
    sb_machine_free(&hypothesis);
    sb_remote_task_free(&task);
    return status;
}
