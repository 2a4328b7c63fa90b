/* What anyone may read: the contest, its standings and its progress. */
#include "common/base/fields.h"
#include "server/contest/contest.h"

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

typedef struct {
    sb_contest_host *host;
    uint32_t phase;
    bool live;
} view;

static sb_status choose_view(sb_request *request, view *chosen) {
    *chosen = (view){sb_contest_host_of(request->server)};
    const sb_contest *contest = &chosen->host->contest;
    const char *name = NULL;
    json_t *flag = NULL;
    SB_TRY(sb_call_unpack(request, "{s?s s?o !}", "phase", &name, "live", &flag));
    SB_TRY(read_live(flag, &chosen->live, &request->error));
    SB_TRY(sb_contest_expect(contest, &request->error));
    if (chosen->live && !(request->team && request->team->is.organiser))
        return sb_fail(&request->error, SB_DENIED, "only the organiser sees past a freeze");
    chosen->phase = sb_contest_current_phase(contest, (sb_moment)sb_now());
    if (name)
        SB_TRY(sb_definition_phase(&contest->definition, name, &chosen->phase, &request->error));
    return SB_OK;
}

typedef json_t *view_maker(const sb_contest *, const sb_scorebook *, uint32_t, sb_moment);

/* However many are watching, a view is computed once for each change. */
static json_t *show(view of, view_maker *compute, sb_kept_reply *by_phase) {
    const sb_contest *contest = &of.host->contest;
    uint64_t revision = of.host->server->ledger.revision;
    sb_moment cutoff =
        of.live ? SB_NEVER : sb_contest_cutoff(contest, of.phase, (sb_moment)sb_now());
    sb_kept_reply *kept = &by_phase[of.phase];
    if (!kept->json || kept->revision != revision || kept->cutoff != cutoff) {
        sb_scorebook book = sb_contest_host_scorebook(of.host);
        json_decref(kept->json);
        /* Results from after a planned freeze stay hidden if the clock is set back before it. */
        sb_moment planned =
            of.live ? SB_NEVER : sb_contest_frozen_since(contest, of.phase, SB_NEVER);
        *kept = (sb_kept_reply){compute(contest, &book, of.phase, SB_MIN(cutoff, planned)),
                                revision, cutoff};
        json_object_set_new(kept->json, "frozen", sb_moment_to_json(cutoff));
        sb_scorebook_free(&book);
    }
    return json_incref(kept->json);
}

static json_t *standings_of(view of) {
    return show(of, sb_standings, of.host->standings);
}

static json_t *progress_of(view of) {
    return show(of, sb_progress, of.host->progress);
}

json_t *sb_contest_news(const sb_contest *contest) {
    json_t *json = sb_contest_describe(contest, (sb_moment)sb_now());
    json_object_del(json, "now");
    return json;
}

static json_t *board_of(view of) {
    const sb_contest *contest = &of.host->contest;
    bool confidential =
        of.live && sb_contest_cutoff(contest, of.phase, (sb_moment)sb_now()) != SB_NEVER;
    return json_pack("{so so so sb}", "contest", sb_contest_news(contest), "standings",
                     standings_of(of), "progress", progress_of(of), "confidential", confidential);
}

sb_status sb_contest_boards(sb_request *request, json_t **boards) {
    view of;
    SB_TRY(choose_view(request, &of));
    json_t *each = json_array();
    *boards = json_pack("{so si so}", "now", sb_moment_to_json((sb_moment)sb_now()), "first",
                        (int)of.phase, "boards", each);
    for (of.phase = 0; of.phase < of.host->contest.definition.phases.count; of.phase++)
        json_array_append_new(each, board_of(of));
    return SB_OK;
}

static sb_status answer(sb_request *request, json_t *(*result_of)(view)) {
    view chosen;
    SB_TRY(choose_view(request, &chosen));
    request->result = result_of(chosen);
    return SB_OK;
}

static sb_status standings(sb_request *request) {
    return answer(request, standings_of);
}

static sb_status progress(sb_request *request) {
    return answer(request, progress_of);
}

static sb_status board(sb_request *request) {
    return answer(request, board_of);
}

const sb_call sb_board_calls[] = {
    /* Call (): phases, categories, announcements and the commitment. */
    {"contest", SB_ANYONE, sb_call_contest, .read_only = true},
    /* Call ([phase], [live]): the ranking. `live`, for the organiser, looks past a freeze. */
    {"standings", SB_ANYONE, standings, .read_only = true},
    /* Call ([phase], [live]): up to 60 `times`, and each team's `scores` at them. */
    {"progress", SB_ANYONE, progress, .read_only = true},
    /* Call ([phase], [live]): `contest`, `standings` and `progress` together, for the scoreboard.
     */
    {"board", SB_ANYONE, board, .read_only = true},
    {0},
};
