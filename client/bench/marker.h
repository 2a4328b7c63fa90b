/* Marks a run that may end short of its target: the accuracy of each hypothesis as it comes, and at
 * the end the score, for which Zulu's words leave out those that were asked. */
#pragma once

#include "common/base/json.h"
#include "common/oracle/oracle.h"
#include "common/teacher/teacher.h"

typedef struct {
    sb_oracle oracle; /* a filter that notes the words asked; it has no `free` of its own */
    const sb_target *target;
    const sb_key *key;
    size_t longest; /* no test word is longer, so no longer word need be noted */
    sb_words test;
    sb_names asked;
    sb_symbols last_asked;
    SB_VEC(struct sb_mark {
        uint64_t queries;
        double accuracy;
    })
    curve;
    uint64_t next_point; /* marks before this many queries replace the last one */
    double seconds;      /* spent on the curve */
} sb_marker;

/* Borrows all three. */
sb_marker sb_marker_new(sb_oracle *below, const sb_target *target, const sb_key *key);
void sb_marker_free(sb_marker *marker);

/* The share of the test words that the hypothesis gets right, as `learn --local` gives it. */
double sb_marker_accuracy(sb_marker *marker, const sb_machine *hypothesis);

void sb_marker_add_point(sb_marker *marker, const sb_machine *hypothesis, uint64_t queries);

/* "QUERIES:ACCURACY", with spaces between the points. */
json_t *sb_marker_curve(const sb_marker *marker);

double sb_marker_score(const sb_marker *marker, const sb_machine *hypothesis);
