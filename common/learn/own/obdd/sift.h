/* A sift that goes a step in each round trip, beside other work, while the trees grow. */
#pragma once

#include "common/learn/own/obdd/lazy_obddas.h"

typedef struct {
    sb_string_sift place;
    uint32_t balanced; /* lazy->balanced when it left the root */
    uint32_t asked;    /* the queries that it has paid for */
} sb_lazy_sift;

/* Of the edge's string, at the root of the level's tree. */
sb_lazy_sift sb_sift_new(const sb_lazy_obddas *lazy, uint32_t edge, uint32_t level);

/* Goes as far as the known answers take it. True at a leaf, which the next repair may grow. */
bool sb_sift_advance(sb_lazy_obddas *lazy, sb_lazy_sift *sift);

/* Queues the experiment that stopped it, and any that very likely follow. */
void sb_sift_ask(sb_lazy_obddas *lazy, sb_lazy_sift *sift);
