/* Encodes and decodes records. The order of the fields here is the stored format: changing it takes
 * a new journal version. */
#include "common/record/record.h"

#include "common/base/limits.h"
#include "common/record/codec.h"

enum {
    LAYOUT_3 = 32 /* added to the type of a record that has the layout of version 3 */
};

static void code_team(sb_codec *codec, sb_team_record *team) {
    sb_code_string(codec, &team->name);
    SB_CODE(codec, team->organiser, true);
    SB_CODE(codec, team->ranked, true);
    SB_CODE(codec, team->revoked, true);
    sb_code_raw(codec, &team->token_hash, sizeof team->token_hash);
    sb_code_json(codec, &team->details);
}

/* A record has the first so many rules of the table; those added since are not set. */
static void code_rules(sb_codec *codec, sb_rules *rules) {
    size_t count = sb_code_number(codec, sb_rule_count, sb_rule_count);
    for (const sb_rule *rule = sb_rule_table; rule < sb_rule_table + count; rule++) {
        uint64_t value = sb_code_number(codec, sb_rule_get(rule, rules), UINT64_MAX);
        if (!codec->output && !sb_rule_load(rule, rules, value))
            codec->failed = true;
    }
}

static void code_old_rules(sb_codec *codec, sb_rules *rules) {
    SB_CODE(codec, rules->budget, UINT64_MAX);
    SB_CODE(codec, rules->equivalence_budget, UINT64_MAX);
    SB_CODE(codec, rules->attempts, UINT64_MAX);
    SB_CODE(codec, rules->counterexamples, SB_POLICY_LONG);
    SB_CODE(codec, rules->prefix_labels, true);
    SB_CODE(codec, rules->size_bound, UINT32_MAX);
}

static void code_task(sb_codec *codec, sb_task *task) {
    SB_CODE(codec, task->signature.kind, SB_KIND_COUNT - 1);
    SB_CODE(codec, task->signature.inputs, SB_MAX_VARIABLES);
    sb_code_names(codec, &task->signature.input_names);
    sb_code_names(codec, &task->signature.output_names);
    if (!codec->output)
        task->rules = sb_rules_default();
    (codec->old_layout ? code_old_rules : code_rules)(codec, &task->rules);
}

static void code_patch(sb_codec *codec, sb_patch *patch) {
    SB_CODE(codec, patch->whole, true);
    SB_CODE(codec, patch->size, UINT32_MAX);
    SB_CODE(codec, patch->start, UINT32_MAX);
    sb_code_ids(codec, &patch->rows);
    sb_code_ids(codec, &patch->next);
    sb_code_ids(codec, &patch->labels);
}

static void code_target(sb_codec *codec, sb_target_record *target) {
    sb_code_string(codec, &target->name);
    sb_code_raw(codec, &target->key, sizeof target->key);
    code_task(codec, &target->task);
    /* An attempt's own target keeps its test, as an audit expects. */
    if (codec->old_layout && !codec->output)
        target->task.rules.test = target->name && *target->name ? SB_TEST_AUTO : SB_TEST_ZULU;
    sb_patch patch = sb_patch_view(&target->machine);
    code_patch(codec, &patch);
    if (codec->output)
        return;
    sb_error unused;
    const sb_signature *signature = &target->task.signature;
    if (codec->failed || sb_signature_check(signature, &unused) != SB_OK ||
        sb_patch_apply(&patch, signature, &target->machine, &unused) != SB_OK)
        codec->failed = true;
    sb_patch_free(&patch);
}

static void code_note(sb_codec *codec, sb_note_record *note) {
    sb_code_string(codec, &note->kind);
    sb_code_string(codec, &note->key);
    sb_code_json(codec, &note->value);
}

static void code_session(sb_codec *codec, sb_session_record *session) {
    SB_CODE(codec, session->id, UINT64_MAX);
    SB_CODE(codec, session->seed, UINT64_MAX);
}

static void code_opening(sb_codec *codec, sb_opening_record *opening) {
    SB_CODE(codec, opening->team, UINT32_MAX);
    SB_CODE(codec, opening->target, UINT32_MAX);
    SB_CODE(codec, opening->number, UINT32_MAX);
    code_session(codec, &opening->session);
    sb_code_string(codec, &opening->task);
    sb_code_string(codec, &opening->provider);
}

static void code_membership(sb_codec *codec, sb_membership_record *query) {
    SB_CODE(codec, query->session, UINT64_MAX);
    SB_CODE(codec, query->asked, UINT32_MAX);
    sb_code_words(codec, &query->words);
    sb_code_words(codec, &query->answers);
    SB_CODE(codec, query->cursor.state, UINT32_MAX);
    SB_CODE(codec, query->cursor.length, UINT32_MAX);
    if (sb_words_count(&query->words) != sb_words_count(&query->answers))
        codec->failed = true;
}

static void code_equivalence(sb_codec *codec, sb_equivalence_record *query) {
    SB_CODE(codec, query->session, UINT64_MAX);
    code_patch(codec, &query->hypothesis);
    SB_CODE(codec, query->verdict.equal, true);
    sb_code_symbols(codec, &query->verdict.counterexample);
    sb_code_symbols(codec, &query->verdict.answer);
}

static void code_submission(sb_codec *codec, sb_submission_record *submission) {
    SB_CODE(codec, submission->labelled, true);
    sb_code_words(codec, &submission->labels);
    code_patch(codec, &submission->hypothesis);
    SB_CODE(codec, submission->right, UINT32_MAX);
    SB_CODE(codec, submission->total, UINT32_MAX);
    SB_CODE(codec, submission->exact, true);
}

static void code_amendment(sb_codec *codec, sb_amendment_record *amendment) {
    SB_CODE(codec, amendment->budget, UINT64_MAX);
    SB_CODE(codec, amendment->equivalence_budget, UINT64_MAX);
    SB_CODE(codec, amendment->abandoned, true);
    if (!codec->old_layout)
        SB_CODE(codec, amendment->cost_budget, UINT64_MAX);
    else if (!codec->output)
        amendment->cost_budget = SB_UNLIMITED;
}

static void code_body(sb_codec *codec, sb_record *record) {
    switch (record->type) {
    case SB_RECORD_TEAM:
        code_team(codec, &record->team);
        return;
    case SB_RECORD_TARGET:
        code_target(codec, &record->target);
        return;
    case SB_RECORD_LISTING:
        SB_CODE(codec, record->listing, SB_REMOVED);
        return;
    case SB_RECORD_NOTE:
        code_note(codec, &record->note);
        return;
    case SB_RECORD_OPENING:
        code_opening(codec, &record->opening);
        return;
    case SB_RECORD_SESSION:
        code_session(codec, &record->session);
        return;
    case SB_RECORD_MEMBERSHIP:
        code_membership(codec, &record->membership);
        return;
    case SB_RECORD_EQUIVALENCE:
        code_equivalence(codec, &record->equivalence);
        return;
    case SB_RECORD_LOCK:
        sb_code_words(codec, &record->test_words);
        return;
    case SB_RECORD_SUBMISSION:
        code_submission(codec, &record->submission);
        return;
    case SB_RECORD_AMENDMENT:
        code_amendment(codec, &record->amendment);
        return;
    }
    codec->failed = true;
}

/* A journal is upgraded in place and so holds both layouts. The stored type tells them apart. */
static void code_type(sb_codec *codec, sb_record *record) {
    uint64_t stored = record->type + (record->old_layout ? 0 : LAYOUT_3);
    stored = sb_code_number(codec, stored, LAYOUT_3 + SB_RECORD_AMENDMENT);
    codec->old_layout = stored < LAYOUT_3;
    if (codec->output)
        return;
    record->type = (sb_record_type)(stored % LAYOUT_3);
    record->old_layout = codec->old_layout;
}

static void code_record(sb_codec *codec, sb_record *record) {
    code_type(codec, record);
    SB_CODE(codec, record->time, INT64_MAX);
    SB_CODE(codec, record->id, UINT32_MAX);
    SB_CODE(codec, record->previous, INT64_MAX);
    code_body(codec, record);
}

void sb_record_encode(const sb_record *record, sb_bytes *bytes) {
    sb_codec codec = sb_codec_writer(bytes);
    code_record(&codec, (sb_record *)record);
}

sb_status sb_record_decode(const uint8_t *bytes, size_t size, sb_record *record, sb_error *error) {
    sb_codec codec = sb_codec_reader(bytes, size);
    memset(record, 0, sizeof *record);
    code_record(&codec, record);
    if (sb_codec_done(&codec))
        return SB_OK;
    sb_record_free(record);
    return sb_fail(error, SB_INVALID, "the record there is malformed");
}

void sb_record_free(sb_record *record) {
    switch (record->type) {
    case SB_RECORD_TEAM:
        free(record->team.name);
        json_decref(record->team.details);
        break;
    case SB_RECORD_TARGET:
        free(record->target.name);
        sb_signature_free(&record->target.task.signature);
        sb_machine_free(&record->target.machine);
        break;
    case SB_RECORD_NOTE:
        free(record->note.kind);
        free(record->note.key);
        json_decref(record->note.value);
        break;
    case SB_RECORD_OPENING:
        free(record->opening.task);
        free(record->opening.provider);
        break;
    case SB_RECORD_MEMBERSHIP:
        sb_words_free(&record->membership.words);
        sb_words_free(&record->membership.answers);
        break;
    case SB_RECORD_EQUIVALENCE:
        sb_patch_free(&record->equivalence.hypothesis);
        sb_verdict_free(&record->equivalence.verdict);
        break;
    case SB_RECORD_LOCK:
        sb_words_free(&record->test_words);
        break;
    case SB_RECORD_SUBMISSION:
        sb_words_free(&record->submission.labels);
        sb_patch_free(&record->submission.hypothesis);
        break;
    default:
        break;
    }
    memset(record, 0, sizeof *record);
}
