/* Fits a model to a server's task, and opens the attempt that it goes to. */
#include "client/cli/hosting/submission.h"

#include "client/arguments/options.h"
#include "common/record/exam.h"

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

/* `learn` submits to a hosted target itself. The same model then gets the same reply, and costs no
 * further attempt. */
static bool submit_again(const sb_args *args, sb_submitter *submit, const sb_remote_task *task,
                         const sb_machine *hypothesis, sb_error *error) {
    if (task->status.attempt.state != SB_ATTEMPT_SUBMITTED || sb_args_flag(args, "new-attempt"))
        return false;
    sb_opening opening = {args->words[0], SIBYL__OPEN__MODE__SUBMITTED};
    sb_remote_session *session = NULL;
    bool same = sb_remote_session_open(task->remote, &opening, &session, error) == SB_OK &&
                submit(args, &task->status.task.signature, session, hypothesis) == SB_OK;
    sb_remote_session_free(session);
    return same;
}

static sb_status open_and_submit(const sb_args *args, sb_submitter *submit, sb_remote_task *task,
                                 sb_machine *hypothesis, sb_error *error) {
    SB_TRY(sb_args_remote_task(args, NULL, task, error));
    SB_TRY(sb_exam_check_markable(args->words[0], &task->status.task.rules, error));
    SB_TRY(load(args, &task->status.task.signature, hypothesis, error));
    if (submit_again(args, submit, task, hypothesis, error))
        return SB_OK;
    SB_TRY(sb_ask_open(args, task, error));
    return submit(args, &task->status.task.signature, task->session, hypothesis);
}

sb_status sb_submit_source(const sb_args *args, sb_submitter *submit, sb_error *error) {
    sb_remote_task task;
    sb_machine hypothesis = {0};
    sb_status status = open_and_submit(args, submit, &task, &hypothesis, error);
    sb_machine_free(&hypothesis);
    sb_remote_task_free(&task);
    return status;
}
