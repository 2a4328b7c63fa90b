/* What each entrant has earned in one phase, up to a moment. */
#pragma once

#include "common/contest/standings.h"

typedef struct {
    double points; /* summed over the cell's tasks */
    uint32_t finished, pending;
} sb_cell_score;

typedef struct {
    const sb_entrant *entrant;
    double score; /* rounded as it is shown, so that equal figures are a tie */
    uint32_t finished, pending;
    sb_counts counts;  /* of the attempts that count */
    uint64_t spending; /* their membership queries, or their cost in cells that go by cost */
    sb_moment last;
    sb_cell_score *cells; /* in the phase's order */
} sb_total;

typedef struct {
    size_t count, cell_count;
    sb_total *totals; /* by entrant, until the caller sorts them */
    uint32_t *tasks;  /* for each cell, those that are not void */
    sb_cell_score *cell_scores;
} sb_scores;

/* Whether the result scores, in this phase, at a task that is not void. */
bool sb_result_counts(const sb_contest *contest, const sb_result *result, uint32_t phase);

sb_scores sb_scores_compute(const sb_contest *contest, const sb_scorebook *book, uint32_t phase,
                            sb_moment cutoff);
void sb_scores_free(sb_scores *scores);

/* To four decimals. */
double sb_score_round(double score);
