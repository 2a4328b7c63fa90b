/* What a placer's answers suggest if the target is like a random DFA: where test words go, and
 * which placed rows lead to states that are still hidden. It only guides the choice of queries. */
#pragma once

#include "common/learn/own/dfa/placer.h"

enum {
    SB_MEMBER_SAMPLE = 64 /* of a state's members, which stand for all, to bound the time a row */
};

typedef SB_VEC(double) sb_reals;

/* Zeroed is empty. */
typedef struct {
    sb_reals traffic; /* by state: visits by a test word that has taken no guessed row */
    sb_reals doubt;   /* by row: the chance that a placed row is wrong; 0 for any other */
    double hidden;    /* states */
    /* Each state's members, which are the placed rows that lead to it, as lists that end in 0. */
    sb_ids first_member, next_member;
    sb_ids members; /* the length of each list */
} sb_forecast;

void sb_forecast_update(sb_forecast *forecast, const sb_placer *placer);
void sb_forecast_free(sb_forecast *forecast);

/* The hypothesis, with the likeliest answers beyond the rows that are not placed. */
sb_machine sb_forecast_guess(const sb_placer *placer);
