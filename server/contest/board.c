/* What anyone may read: the contest, its standings and its progress. */
#include "common/contest/fields.h"
#include "server/contest/host.h"
#include "server/contest/steps.h"

sb_status sb_call_contest(sb_request *request) {
    const sb_contest *contest = &sb_contest_host_of(request->server)->contest;
    SB_TRY(sb_contest_expect(contest, &request->error));
    request->result = sb_contest_describe(contest, (sb_moment)sb_now());
    return SB_OK;
}

/* A GET's arguments are all text. */
static sb_status read_live(const json_t *flag, bool *live, sb_error *error) {
    static const char *const words[] = {"false", "true", NULL};
    unsigned choice = json_is_true(flag);
    if (!json_is_boolean(flag))
        SB_TRY(sb_choice_parse(flag, "live", words, &choice, error));
    *live = choice;
    return SB_OK;
}

static sb_status choose_view(sb_request *request, uint32_t *phase, sb_moment *cutoff) {
    const sb_contest *contest = &sb_contest_host_of(request->server)->contest;
    const char *name = NULL;
    json_t *flag = NULL;
    bool live;
    sb_moment now = (sb_moment)sb_now();
    SB_TRY(sb_call_unpack(request, "{s?s s?o !}", "phase", &name, "live", &flag));
    SB_TRY(read_live(flag, &live, &request->error));
    SB_TRY(sb_contest_expect(contest, &request->error));
    if (live && !(request->team && request->team->is.organiser))
        return sb_fail(&request->error, SB_DENIED, "only the organiser sees past a freeze");
    *phase = sb_contest_current_phase(contest, now);
    if (name)
        SB_TRY(sb_definition_phase(&contest->definition, name, phase, &request->error));
    *cutoff = live ? SB_NEVER : sb_contest_cutoff(contest, *phase, now);
    return SB_OK;
}

typedef json_t *view_maker(const sb_contest *, const sb_scorebook *, uint32_t, sb_moment);

/* However many are watching, a view is computed once for each change. */
static sb_status show(sb_request *request, view_maker *compute, sb_kept_reply *by_phase) {
    const sb_contest_host *host = sb_contest_host_of(request->server);
    uint64_t revision = request->server->ledger.revision;
    uint32_t phase;
    sb_moment cutoff;
    SB_TRY(choose_view(request, &phase, &cutoff));
    sb_kept_reply *kept = &by_phase[phase];
    if (!kept->json || kept->revision != revision || kept->cutoff != cutoff) {
        sb_scorebook book = sb_contest_host_scorebook(host);
        json_decref(kept->json);
        *kept = (sb_kept_reply){compute(&host->contest, &book, phase, cutoff), revision, cutoff};
        sb_scorebook_free(&book);
    }
    request->result = json_incref(kept->json);
    return SB_OK;
}

sb_status sb_call_standings(sb_request *request) {
    return show(request, sb_standings, sb_contest_host_of(request->server)->standings);
}

sb_status sb_call_progress(sb_request *request) {
    return show(request, sb_progress, sb_contest_host_of(request->server)->progress);
}
