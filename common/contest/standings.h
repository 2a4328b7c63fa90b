/* Scores and places, computed afresh from the attempts' results (docs/contests.md). */
#pragma once

#include "common/contest/contest.h"

enum {
    SB_PROGRESS_POINTS = 60
};

typedef struct {
    const char *name;
    bool ranked;
} sb_entrant;

/* An attempt that has ended with a submission or an exact hypothesis. */
typedef struct {
    uint32_t entrant, slot;
    sb_moment ended;
    sb_counts counts;
    bool exact;
    uint32_t right, total;
} sb_result;

/* Zeroed is empty. The results are in the order in which their attempts were opened. */
typedef struct {
    SB_VEC(sb_entrant) entrants;
    SB_VEC(sb_result) results;
} sb_scorebook;

void sb_scorebook_free(sb_scorebook *book);

/* A phase's table, best first. Results after `cutoff` show only as pending. */
json_t *sb_standings(const sb_contest *contest, const sb_scorebook *book, uint32_t phase,
                     sb_moment cutoff);

/* Each entrant's score at up to SB_PROGRESS_POINTS moments, the last of them its latest. */
json_t *sb_progress(const sb_contest *contest, const sb_scorebook *book, uint32_t phase,
                    sb_moment cutoff);
