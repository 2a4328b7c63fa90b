/* Fits a model to a server's task, and opens the attempt that it goes to. */
#include "client/cli/hosting/submission.h"

#include "client/arguments/options.h"

typedef struct {
    sb_remote *remote;
    sb_task_report status;
    sb_machine hypothesis;
    sb_remote_session *session;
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

/* `learn` submits to a hosted target itself. The same model then gets the same reply, and costs no
 * further attempt. */
static bool hand_in_again(const sb_args *args, sb_submitter *submit, submission *job,
                          sb_error *error) {
    if (job->status.attempt.state != SB_ATTEMPT_SUBMITTED || sb_args_flag(args, "new-attempt"))
        return false;
    sb_opening opening = {args->words[0], SIBYL__OPEN__MODE__SUBMITTED};
    sb_remote_session *session = NULL;
    bool same = sb_remote_session_open(job->remote, &opening, &session, error) == SB_OK &&
                submit(args, &job->status.task.signature, session, &job->hypothesis) == SB_OK;
    sb_remote_session_free(session);
    return same;
}

static sb_status open_and_submit(const sb_args *args, sb_submitter *submit, submission *job,
                                 sb_error *error) {
    const char *target = args->words[0];
    SB_TRY(sb_args_connect(args, NULL, &job->remote, error));
    SB_TRY(sb_remote_status(job->remote, target, &job->status, error));
    SB_TRY(load(args, job, error));
    if (hand_in_again(args, submit, job, error))
        return SB_OK;
    SB_TRY(sb_ask_open(args, job->remote, target, &job->status, &job->session, error));
    return submit(args, &job->status.task.signature, job->session, &job->hypothesis);
}

sb_status sb_submit_source(const sb_args *args, sb_submitter *submit, sb_error *error) {
    submission job = {0};
    sb_status status = open_and_submit(args, submit, &job, error);
    sb_remote_session_free(job.session);
    sb_machine_free(&job.hypothesis);
    sb_signature_free(&job.status.task.signature);
    sb_remote_free(job.remote);
    return status;
}
