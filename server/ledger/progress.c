/* An attempt's progress as bytes. The order of the fields here is the stored format, and it has the
 * layout of the record beside it. */
#include "server/ledger/checkpoint.h"

#include "common/record/codec.h"

static void code_session(sb_codec *codec, sb_session_state *session, uint32_t states) {
    SB_CODE(codec, session->is.id, UINT64_MAX);
    SB_CODE(codec, session->is.seed, UINT64_MAX);
    SB_CODE(codec, session->position, UINT64_MAX);
    SB_CODE(codec, session->round, UINT64_MAX);
    SB_CODE(codec, session->requests, UINT64_MAX);
    SB_CODE(codec, session->used, UINT64_MAX);
    SB_CODE(codec, session->cursor.state, states - 1);
    SB_CODE(codec, session->cursor.length, UINT32_MAX);
    SB_CODE(codec, session->verdict.equal, true);
    sb_code_symbols(codec, &session->verdict.counterexample);
    sb_code_symbols(codec, &session->verdict.answer);
    SB_CODE(codec, session->verdict_at, UINT64_MAX);
    SB_CODE_COUNT(codec, &session->answered);
    for (size_t i = 0; i < session->answered.count; i++) {
        SB_CODE(codec, session->answered.items[i].position, UINT64_MAX);
        SB_CODE(codec, session->answered.items[i].record, UINT64_MAX);
    }
}

static void code_progress(sb_codec *codec, sb_attempt *attempt) {
    uint64_t *const numbers[] = {&attempt->task.rules.budget,
                                 &attempt->task.rules.equivalence_budget,
                                 &attempt->counts.membership,
                                 &attempt->counts.resets,
                                 &attempt->counts.symbols,
                                 &attempt->counts.equivalence,
                                 &attempt->active,
                                 &attempt->ended,
                                 &attempt->first,
                                 &attempt->last,
                                 &attempt->lock,
                                 &attempt->submission,
                                 &attempt->page_bytes,
                                 &attempt->bytes};
    for (size_t i = 0; i < SB_COUNT(numbers); i++)
        SB_CODE(codec, *numbers[i], UINT64_MAX);
    SB_CODE(codec, attempt->exact, true);
    SB_CODE(codec, attempt->locked, true);
    SB_CODE(codec, attempt->submitted, true);
    SB_CODE(codec, attempt->abandoned, true);
    SB_CODE(codec, attempt->right, UINT32_MAX);
    SB_CODE(codec, attempt->total, UINT32_MAX);
    SB_CODE_COUNT(codec, &attempt->pages);
    for (size_t i = 0; i < attempt->pages.count; i++)
        SB_CODE(codec, attempt->pages.items[i], UINT64_MAX);
    SB_CODE_COUNT(codec, &attempt->sessions);
    for (size_t i = 0; i < attempt->sessions.count; i++)
        code_session(codec, &attempt->sessions.items[i], attempt->hosted->target->machine.size);
    if (codec->old_layout)
        return;
    SB_CODE(codec, attempt->task.rules.cost_budget, UINT64_MAX);
    SB_CODE(codec, attempt->trail.requests, UINT64_MAX);
    sb_code_raw(codec, &attempt->trail.digest, sizeof attempt->trail.digest);
    for (size_t i = 0; attempt->task.rules.live && i < attempt->sessions.count; i++)
        sb_code_symbols(codec, &attempt->sessions.items[i].word);
}

void sb_progress_encode(const sb_attempt *attempt, sb_bytes *bytes) {
    sb_codec codec = sb_codec_writer(bytes);
    code_progress(&codec, (sb_attempt *)attempt);
}

bool sb_progress_decode(const uint8_t *bytes, size_t size, bool old_layout, sb_attempt *attempt) {
    sb_codec codec = sb_codec_reader(bytes, size);
    codec.old_layout = old_layout;
    code_progress(&codec, attempt);
    return sb_codec_done(&codec);
}
