/* What only OBDDs have: the unique table, and counting assignments. */
#pragma once

#include "common/model/machine.h"

static inline uint32_t sb_obdd_variable(const sb_machine *obdd, uint32_t node) {
    return obdd->labels.items[node];
}

/* Where `node` leads once `variable`, which is no later than its own, has this value. */
static inline uint32_t sb_obdd_cofactor(const sb_machine *obdd, uint32_t node, uint32_t variable,
                                        bool value) {
    return sb_obdd_variable(obdd, node) == variable ? sb_machine_next(obdd, node)[value] : node;
}

/* Adds a node as it is, with no reduction. */
uint32_t sb_obdd_add(sb_machine *obdd, uint32_t variable, uint32_t low, uint32_t high);

/* Finds a node by its variable and children. Zeroed is empty; release with sb_map_free. */
typedef sb_map sb_unique_table;

/* The reduced node for this test, added to `obdd` and `unique` if it is new. */
uint32_t sb_obdd_make(sb_machine *obdd, sb_unique_table *unique, uint32_t variable, uint32_t low,
                      uint32_t high);

/* Appends the reachable nodes other than the sinks, each after its children. */
void sb_obdd_bottom_up(const sb_machine *obdd, sb_ids *nodes);

sb_machine sb_obdd_reduced(const sb_machine *obdd);

/* The exact number of satisfying assignments, in decimal. The caller frees it. */
char *sb_obdd_satisfying(const sb_machine *obdd);
