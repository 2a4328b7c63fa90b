/* `sibyl submit`: ends an attempt with a model. */
#include "client/arguments/options.h"
#include "client/cli/hosting/describe.h"
#include "client/cli/hosting/submission.h"
#include "client/cli/output.h"
#include "client/log/result.h"

static sb_status submit(const sb_args *args, const sb_signature *signature,
                        sb_remote_session *session, const sb_machine *hypothesis) {
    (void)signature;
    sb_attempt_report attempt;
    SB_TRY(sb_remote_session_submit(session, hypothesis, &attempt));
    json_t *facts = json_pack("{ss}", "target", args->words[0]);
    sb_describe_attempt(facts, &attempt);
    json_object_set_new(facts, "correct", json_null());
    sb_result_add_judgement(facts, &attempt);
    sb_print_object(args, facts);
    return SB_OK;
}

static sb_status run(const sb_args *args, sb_error *error) {
    return sb_submit_source(args, submit, error);
}

const sb_command sb_command_submit = {
    .name = "submit",
    .arguments = "NAME SOURCE",
    .summary = "End the open attempt by submitting a model, which is scored on 1,800 test words",
    .details = "An attempt has one submission. The score is a percentage, unless it is withheld.",
    .examples = "sibyl submit final/dfa-n100-k5/1 learned.json\n"
                "sibyl submit lock 'regex:(a|b)*abb'",
    .options = {sb_source_option_list, sb_attempt_options, sb_server_options},
    .run = run,
};
