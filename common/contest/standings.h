/* Scores and places, computed afresh from the attempts' results (docs/reference/contests.md). */
#pragma once

#include "common/contest/contest.h"

enum {
    SB_PROGRESS_POINTS = 60, /* enough for a chart; each one scores the phase afresh */
    SB_ARCHIVE_FORMAT = 2
};

typedef struct {
    const char *name;
    bool ranked;
} sb_entrant;

/* Starts the stand-in name of a lab's student, who is in no standings. No team's name starts so. */
#define SB_ABSENT "\t"

/* How an attempt stands. It scores once it is exact or has been submitted. */
typedef struct {
    uint32_t entrant;
    uint32_t slot; /* SB_NONE for a team's own task */
    const char *task;
    uint32_t number;
    sb_moment opened, ended; /* `ended` is 0 while it is open */
    uint64_t budget, cost_budget;
    sb_counts counts;
    bool exact, submitted;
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

/* What an archive states and an audit recomputes: the contest, every phase's table with nothing
 * hidden, and every attempt. */
json_t *sb_results(const sb_contest *contest, const sb_scorebook *book, sb_moment now);
