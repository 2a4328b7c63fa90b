/* Equivalence queries. A quick one is answered on the loop. The rest go to a worker, which touches
 * only the play's own hypothesis and equivalence; the session is checked again when it comes back.
 */
#include "server/play/steps.h"

#include "server/play/shares.h"

#include <inttypes.h>

enum {
    QUICK_CELLS = 1 << 14, /* of a hypothesis, to check on the loop */
    QUICK_WORK = 30000     /* steps of the teacher, likewise */
};

static uint64_t cells_of(const sb_play *play) {
    const sb_machine *target = &play->attempt->hosted->target->machine;
    return (uint64_t)play->hypothesis.size * (target->width + target->label_width);
}

static sb_status hold_memory(sb_play *play) {
    const sb_task *task = &play->attempt->task;
    SB_TRY(sb_signature_check_size(&task->signature, play->hypothesis.size, &play->request.error));
    sb_share *share = sb_share_of(play->request.server, play->request.team);
    uint64_t limit = play->request.server->limits.team_hypotheses;
    uint64_t bytes = SB_MAX(cells_of(play) * sizeof(uint32_t), play->base_bytes);
    if (share->hypotheses - play->base_bytes + bytes > limit)
        return sb_fail(&play->request.error, SB_LIMIT,
                       "your team's hypotheses would take more than %" PRIu64
                       " bytes (limit team-hypotheses); close some connections",
                       limit);
    share->hypotheses += bytes - play->base_bytes;
    play->base_bytes = bytes;
    return SB_OK;
}

static bool is_quick(const sb_play *play) {
    const sb_patch *patch = &play->hypothesis;
    if (!sb_kind_is_automaton(
            play->attempt->task.signature.kind)) /* its order is checked throughout */
        return cells_of(play) <= QUICK_CELLS;
    return patch->next.count + patch->labels.count <= QUICK_CELLS;
}

static sb_status apply_patch(sb_request *request) {
    sb_play *play = sb_play_of(request);
    SB_TRY(sb_patch_apply(&play->hypothesis, &play->signature, &play->base, &request->error));
    play->patched = true;
    return SB_OK;
}

/* Whether the patch is changes to the hypothesis of the session's previous round. */
static bool follows_on(const sb_play *play) {
    return !play->hypothesis.whole && play->base_at && play->base_at == play->seen;
}

static bool examine(sb_play *play, uint64_t work) {
    work = SB_MIN(work, play->request.server->limits.equivalence_work);
    return sb_teacher_compare(play->attempt->hosted->target, &play->equivalence, &play->base,
                              follows_on(play) ? &play->hypothesis.rows : NULL, work);
}

static sb_status examine_at_length(sb_request *request) {
    sb_play *play = sb_play_of(request);
    if (!play->patched)
        SB_TRY(apply_patch(request));
    if (!examine(play, UINT64_MAX))
        return sb_fail(&request->error, SB_LIMIT,
                       "checking this hypothesis takes more than %" PRIu64
                       " steps (limit equivalence-work)",
                       request->server->limits.equivalence_work);
    return SB_OK;
}

/* The verdict is in place; the hypothesis that came again is the base for the next changes. */
static sb_status answer_again(sb_request *request, sb_status patched) {
    sb_play_of(request)->base_at = 0;
    return patched;
}

/* The record holds changes only where the journal holds what they change. */
static sb_status charge(sb_play *play, const sb_session_state *session) {
    sb_record record = {
        .type = SB_RECORD_EQUIVALENCE,
        .equivalence = {play->session.id,
                        follows_on(play) ? play->hypothesis : sb_patch_view(&play->base),
                        play->equivalence.last}};
    sb_status status = sb_play_commit(play, &record);
    play->base_at = session->verdict_at;
    if (status != SB_OK || play->attempt->ended)
        sb_play_forget_base(play);
    return status;
}

static sb_status check_budget(sb_play *play) {
    const sb_attempt *attempt = play->attempt;
    uint64_t budget = attempt->task.rules.equivalence_budget;
    if (!budget)
        return sb_fail(&play->request.error, SB_DENIED,
                       "the rules of `%s` allow no equivalence queries", attempt->name);
    if (attempt->counts.equivalence >= budget)
        return sb_fail(&play->request.error, SB_BUDGET,
                       "the attempt's %" PRIu64 " equivalence queries are spent", budget);
    return SB_OK;
}

/* Whether the query is new and may be answered, or else repeats the session's latest. */
static sb_status check_query(sb_play *play, sb_session_state **session, bool *resent) {
    uint64_t earlier;
    SB_TRY(sb_play_check_query(play, session, &earlier));
    *resent = earlier;
    if (!earlier)
        return check_budget(play);
    if (earlier != (*session)->verdict_at)
        return sb_fail(&play->request.error, SB_CONFLICT,
                       "position %" PRIu64 " is not that of the session's latest equivalence query",
                       play->position);
    return SB_OK;
}

static void prepare_examiner(sb_play *play, const sb_session_state *session) {
    /* A session that was forgotten can be started again, under its old id and another seed. */
    if (!play->base.size || play->seed != session->is.seed) {
        sb_equivalence_state_free(&play->equivalence);
        play->equivalence = sb_equivalence_state_new(&play->attempt->hosted->key, session->is.seed);
    }
    play->seed = session->is.seed;
    play->seen = session->verdict_at;
    play->equivalence.round = session->round;
    sb_verdict_assign(&play->equivalence.last, &session->verdict);
}

static sb_status charge_if_unchanged(sb_request *request, sb_status examined) {
    sb_play *play = sb_play_of(request);
    sb_session_state *session;
    bool resent;
    sb_status status = examined == SB_OK ? check_query(play, &session, &resent) : examined;
    if (status != SB_OK) {
        if (play->patched)
            sb_play_forget_base(play);
        return status;
    }
    if (!resent && session->verdict_at == play->seen && session->is.seed == play->seed)
        return charge(play, session);
    prepare_examiner(play, session);
    return resent ? answer_again(request, SB_OK)
                  : sb_request_defer(request, examine_at_length, charge_if_unchanged);
}

sb_status sb_play_compare(sb_request *request) {
    sb_play *play = sb_play_of(request);
    sb_session_state *session;
    bool resent;
    SB_TRY(check_query(play, &session, &resent));
    SB_TRY(hold_memory(play));
    prepare_examiner(play, session);
    play->patched = false;
    play->signature = sb_hosted_snapshot(play->attempt->hosted, &play->outputs);
    if (resent)
        return sb_request_defer(request, apply_patch, answer_again);
    if (is_quick(play)) {
        SB_TRY(apply_patch(request));
        if (examine(play, QUICK_WORK))
            return charge(play, session);
    }
    return sb_request_defer(request, examine_at_length, charge_if_unchanged);
}
