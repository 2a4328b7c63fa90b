/* Decides how much work runs side by side, and keeps repairs off each other's edges. */
#include "common/learn/own/obdd/lockstep.h"

enum {
    /* Work goes one repair at a time while more than one query in this many has been wasted. Some
     * of that waste is won back by replay, so most targets cost under a tenth more. */
    WASTE_ONE_IN = 8,
    /* Of a budget, this much at most is wasted, as a tight one pays for waste in accuracy. */
    BUDGET_ONE_IN = 64,
    /* Each further repair needs this much of that allowance unspent: about what it could waste. */
    RESERVE = 8,
    /* More repairs and scans at once save few round trips, and each is guided by a staler S. */
    WIDEST = 6
};

/* A counterexample is put off while its fault is this likely to lie on an edge that is in hand. */
#define OVERLAP 0.3

void sb_lockstep_init(sb_lockstep *self, sb_lazy_obddas *lazy) {
    const sb_rules *rules = &lazy->queries.oracle->task->rules;
    uint64_t budget = SB_MIN(rules->budget, rules->cost_budget / (lazy->pool.m + 1));
    *self = (sb_lockstep){lazy, .most_wasted = budget / BUDGET_ONE_IN};
    sb_analysis_init(&self->analysis, lazy);
    sb_scan_init(&self->scan);
}

static void free_repair(sb_repair *repair) {
    sb_hybrids_free(&repair->chain);
    free(repair);
}

void sb_lockstep_free(sb_lockstep *self) {
    while (self->repairs.count)
        free_repair(sb_vec_pop(&self->repairs));
    sb_vec_free(&self->repairs);
    sb_analysis_free(&self->analysis);
    sb_scan_free(&self->scan);
    sb_vec_free(&self->claimed);
    sb_vec_free(&self->path);
}

static sb_status advance_repairs(sb_lockstep *self) {
    for (size_t i = 0; i < self->repairs.count; i++)
        SB_TRY(sb_repair_advance(self->repairs.items[i], &self->analysis, &self->scan));
    return SB_OK;
}

/* True if any had ended. */
static bool drop_ended(sb_lockstep *self) {
    size_t count = self->repairs.count;
    self->repairs.count = 0;
    for (size_t i = 0; i < count; i++) {
        sb_repair *repair = self->repairs.items[i];
        if (repair->stage == SB_REPAIR_DONE) {
            self->repaired++;
            self->bisected += repair->chain.search.steps;
        } else if (repair->stage == SB_REPAIR_OVERTAKEN) {
            self->wasted += 1 + repair->asked; /* with its counterexample */
        } else {
            self->repairs.items[self->repairs.count++] = repair;
            continue;
        }
        free_repair(repair);
    }
    return self->repairs.count < count;
}

/* Older repairs come first, so the oldest never waits for anything but a scan. */
static void claim_edges(sb_lockstep *self) {
    while (self->claimed.count)
        self->lazy->history.items[sb_vec_pop(&self->claimed)].claimed = 0;
    for (size_t i = 0; i < self->repairs.count; i++) {
        sb_repair *repair = self->repairs.items[i];
        repair->waits = sb_hybrids_claim(&repair->chain, self->lazy, &self->claimed) > OVERLAP;
    }
}

sb_status sb_lockstep_advance(sb_lockstep *self) {
    for (bool ended = true; ended;) {
        bool scanned = sb_scan_advance(&self->scan, self->lazy);
        SB_TRY(advance_repairs(self));
        ended = drop_ended(self);
        if (scanned || ended)
            sb_lockstep_rewind(self);
    }
    claim_edges(self);
    return SB_OK;
}

sb_status sb_lockstep_add(sb_lockstep *self, sb_string e) {
    sb_repair *repair = sb_alloc(1, sizeof *repair);
    sb_vec_push(&self->repairs, repair);
    SB_TRY(sb_analysis_start(&self->analysis, &repair->chain, e));
    return sb_lockstep_advance(self);
}

bool sb_lockstep_has(const sb_lockstep *self, sb_string e) {
    for (size_t i = 0; i < self->repairs.count; i++)
        if (self->repairs.items[i]->chain.e == e)
            return true;
    return false;
}

/* How many repairs and scans may be under way. */
static size_t width(const sb_lockstep *self) {
    size_t allowed = SB_MIN(self->lazy->queries.answered / WASTE_ONE_IN, self->most_wasted);
    return allowed < self->wasted ? 1 : SB_MIN(2 + (allowed - self->wasted) / RESERVE, WIDEST);
}

bool sb_lockstep_has_room(const sb_lockstep *self) {
    return self->repairs.count + self->scan.steps.count < width(self);
}

/* Whether the assignment's chain would have a link on the edge. */
static bool strays_from(sb_lazy_obddas *lazy, uint32_t edge, sb_word assignment) {
    const sb_obddas_edge *it = &lazy->s.edges.items[edge];
    return lazy->history.items[edge].is_cross ||
           !sb_pool_matches(&lazy->pool, it->string, assignment,
                            sb_obddas_first_skipped(&lazy->s, edge),
                            sb_obddas_level(&lazy->s, it->to));
}

/* Whether the work under way may well mend what the assignment refutes, as it does for most of
 * its own answers. */
static bool is_in_hand(sb_lockstep *self, sb_word assignment) {
    double claimed = 0;
    sb_obddas_path(&self->lazy->s, assignment, &self->path);
    for (size_t i = 0; i < self->path.count && claimed <= OVERLAP; i++) {
        const sb_edge_history *history = &self->lazy->history.items[self->path.items[i]];
        double claim = history->is_scanning ? 1 : history->claimed;
        if (claim > 0 && strays_from(self->lazy, self->path.items[i], assignment))
            claimed += claim;
    }
    return claimed > OVERLAP;
}

sb_status sb_lockstep_replay(sb_lockstep *self, size_t steps, bool *found) {
    sb_lazy_obddas *lazy = self->lazy;
    size_t most = SB_MIN(1 + steps / self->analysis.depth, SB_RECENT);
    *found = false;
    if (self->repairs.count >= width(self))
        return SB_OK;
    while (self->replayed < SB_MIN(most, lazy->queries.answered)) {
        bool value;
        sb_word assignment = sb_queries_recent(&lazy->queries, self->replayed++, &value);
        if (sb_lazy_refuted_by(lazy, assignment, value) && !is_in_hand(self, assignment)) {
            *found = true;
            return sb_lockstep_add(self, sb_pool_intern(&lazy->pool, assignment));
        }
    }
    return SB_OK;
}

void sb_lockstep_ask(sb_lockstep *self) {
    sb_scan_ask(&self->scan, self->lazy);
    for (size_t i = 0; i < self->repairs.count; i++)
        if (!self->repairs.items[i]->waits)
            sb_repair_ask(self->repairs.items[i], self->lazy);
}
