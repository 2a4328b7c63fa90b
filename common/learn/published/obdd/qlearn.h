/* The state of QLearn-pi-OBDD, open so that tests can check conditions C1 to C3 on it. */
#pragma once

#include "common/learn/learner.h"
#include "common/learn/parts/obdd/obddas.h"
#include "common/learn/parts/obdd/trees.h"

typedef struct {
    sb_string_pool pool;
    sb_queries queries;
    sb_obddas s;
    sb_trees trees;
    sb_string e0;          /* the counterexample to the constant 1; SB_NONE before it comes */
    sb_ids path;           /* the edges that the counterexample passes */
    sb_string_sifts sifts; /* of the edges that may enter a new node */
} sb_qlearn;

extern const sb_learner sb_learner_qlearn;
