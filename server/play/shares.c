/* Fair shares: when a team's request may run, and the queue of those that must wait. */
#include "server/play/shares.h"

#include "common/base/clock.h"

#include <inttypes.h>
#include <math.h>

enum {
    /* What a team may add to one sync of the journal: little, if replies are waiting for it. */
    BYTES_A_SYNC = 32 << 20,
    BYTES_AN_AWAITED_SYNC = 256 << 10
};

/* A team's part of one turn: hundreds of small queries, and too short for the others to notice. */
static const double turn_seconds = 500e-6;

/* A student may have this much of the loop, even if nobody else wants it just then: hundreds
 * are waiting on it. Each request also stands for the transport's work, which is not timed. */
static const double student_share = 0.02, transport_seconds = 50e-6;

void sb_shares_free(sb_shares *shares) {
    while (shares->all.count)
        free(sb_vec_pop(&shares->all));
    sb_vec_free(&shares->all);
    sb_vec_free(&shares->queued);
    free(shares);
}

sb_share *sb_share_of(const sb_server *server, const sb_team *team) {
    sb_shares *shares = server->shares;
    size_t index = team ? (size_t)team->id + 1 : 0;
    while (shares->all.count <= index) {
        sb_vec_push(&shares->all, sb_alloc(1, sizeof(sb_share)));
        STAILQ_INIT(&sb_vec_last(&shares->all)->waiting);
    }
    shares->all.items[index]->team = team;
    return shares->all.items[index];
}

sb_status sb_share_take_input(const sb_request *request, uint64_t bytes, const char *what,
                              sb_error *error) {
    sb_share *share = sb_share_of(request->server, request->team);
    uint64_t limit = request->server->limits.team_input;
    if (share->input + bytes > limit)
        return sb_fail(error, SB_LIMIT,
                       "your team's %s would take more than %" PRIu64
                       " bytes at once (limit team-input)",
                       what, limit);
    share->input += bytes;
    return SB_OK;
}

static bool has_disk(const sb_server *server, sb_share *share) {
    uint64_t written = share->team ? share->team->journal_bytes : 0;
    if (share->sync != server->syncs + 1) {
        share->sync = server->syncs + 1;
        share->written = written;
    }
    return written < share->written + (server->waiters ? BYTES_AN_AWAITED_SYNC : BYTES_A_SYNC);
}

/* A team may save up one second's requests. Callers with no token are no one team, so no rate
 * applies to them. */
static bool has_time(const sb_server *server, sb_share *share, double now) {
    double rate = (double)server->limits.team_rate;
    share->credit = share->team ? fmin(rate, share->credit + (now - share->credited) * rate) : 1;
    share->credited = now;
    if (share->turn != server->shares->turn) {
        share->turn = server->shares->turn;
        share->spent = 0;
    }
    return server->stopping ||
           (share->credit >= 1 && share->spent < turn_seconds && has_disk(server, share));
}

void sb_shares_charge(sb_request *request, void (*run)(sb_request *request)) {
    if (!request->team || sb_role_of(request->server, request->team) != SB_ROLE_STUDENT) {
        run(request);
        return;
    }
    sb_share *share = sb_share_of(request->server, request->team);
    double rate = (double)request->server->limits.team_rate, began = sb_thread_seconds();
    run(request);
    share->credit -= (sb_thread_seconds() - began + transport_seconds) * rate / student_share;
}

/* One request's reply may start the next, whose time is then counted twice; that does no harm. */
static void spend(sb_share *share, sb_request *request, void (*run)(sb_request *), double now) {
    share->credit--;
    sb_shares_charge(request, run);
    share->spent += sb_seconds() - now;
}

void sb_shares_take(sb_request *request, void (*run)(sb_request *request)) {
    sb_share *share = sb_share_of(request->server, request->team);
    double now = sb_seconds();
    if (STAILQ_EMPTY(&share->waiting) && has_time(request->server, share, now)) {
        spend(share, request, run, now);
        return;
    }
    STAILQ_INSERT_TAIL(&share->waiting, request, link);
    if (!share->enlisted)
        sb_vec_push(&request->server->shares->queued, share);
    share->enlisted = true;
}

static void serve(const sb_server *server, sb_share *share, void (*run)(sb_request *request)) {
    sb_request *request;
    for (double now; (request = STAILQ_FIRST(&share->waiting)) &&
                     has_time(server, share, now = sb_seconds());) {
        STAILQ_REMOVE_HEAD(&share->waiting, link);
        spend(share, request, run, now);
    }
}

double sb_shares_next(sb_server *server, void (*run)(sb_request *request)) {
    sb_shares *shares = server->shares;
    shares->turn++;
    for (size_t i = 0; i < shares->queued.count; i++)
        serve(server, shares->queued.items[i], run);
    double soonest = INFINITY;
    size_t kept = 0;
    for (size_t i = 0; i < shares->queued.count; i++) {
        sb_share *share = shares->queued.items[i];
        share->enlisted = !STAILQ_EMPTY(&share->waiting);
        if (!share->enlisted)
            continue;
        shares->queued.items[kept++] = share;
        double for_credit = fmax(0, 1 - share->credit) / (double)server->limits.team_rate;
        soonest = fmin(soonest, has_disk(server, share) ? for_credit : 1); /* a sync ends it */
    }
    shares->queued.count = kept;
    return soonest;
}
