/* `sibyl lab answer`: a student's file as an equivalence query. */
#include "client/arguments/options.h"
#include "client/cli/hosting/submission.h"
#include "client/cli/output.h"
#include "common/model/notation.h"

static void print_json(const sb_signature *signature, const sb_verdict *verdict) {
    if (verdict->equal)
        sb_print_json(json_pack("{sn}", "counterexample"));
    else
        sb_print_json(json_pack("{so so}", "counterexample",
                                sb_word_to_json(signature, sb_word_of(&verdict->counterexample)),
                                "answer",
                                sb_answer_to_json(signature, sb_word_of(&verdict->answer))));
}

static void print_sentence(const sb_signature *signature, const sb_verdict *verdict) {
    sb_text text = {0};
    if (verdict->equal) {
        sb_text_add(&text, "Correct: your model is equivalent to the target.");
    } else {
        sb_text_add(&text, "Not yet: on ");
        sb_word_format(signature, sb_word_of(&verdict->counterexample), &text);
        sb_text_add(&text, " the target answers ");
        sb_answer_format(signature, sb_word_of(&verdict->answer), &text);
        sb_text_add(&text, ", and your model does not.");
    }
    sb_print("%s", text.items);
    sb_vec_free(&text);
}

static sb_status compare(const sb_args *args, const sb_signature *signature,
                         sb_remote_session *session, const sb_machine *machine) {
    sb_hypothesis hypothesis = {.machine = *machine, .whole = true};
    sb_verdict verdict = {0};
    bool refuted;
    sb_status status = sb_remote_session_refutation(session, machine, &verdict, &refuted);
    if (status == SB_OK && refuted)
        sb_note("You have had this counterexample before, so no query was spent.");
    else if (status == SB_OK)
        status = sb_oracle_compare(sb_remote_session_oracle(session), &hypothesis, &verdict);
    if (status == SB_OK)
        (sb_args_flag(args, "json") ? print_json : print_sentence)(signature, &verdict);
    sb_verdict_free(&verdict);
    return status;
}

static sb_status run(const sb_args *args, sb_error *error) {
    return sb_submit_source(args, compare, error);
}

const sb_command sb_command_lab_answer = {
    .name = "lab answer",
    .arguments = "TASK SOURCE",
    .summary = "Hand in a JFLAP, DOT or other model as a hypothesis (student)",
    .details = "It is one equivalence query: a wrong model gets a counterexample, and the attempt\n"
               "goes on. The lab's page shows this command under \"Answer from a file\".\n"
               "A model that gets an earlier counterexample wrong costs no query. `sibyl submit`\n"
               "counts too, but ends the exercise even if the model is wrong.",
    .examples = "sibyl lab answer dfa/first mine.jff",
    .options = {sb_source_option_list, sb_server_options},
    .run = run,
};
