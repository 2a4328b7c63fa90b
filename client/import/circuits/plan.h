/* What is to be built from a netlist: the gates, and the order of the variables. */
#pragma once

#include "client/import/circuits/netlist.h"

/* Limit (files): nodes in use while the OBDD of a circuit or formula is built; `--order sift` often
 * needs fewer. */
#define SB_MAX_BUILD_NODES 8000000
/* Limit (files): processor seconds to build the OBDD of a circuit or formula. */
#define SB_MAX_BUILD_SECONDS 4

typedef struct {
    sb_netlist *netlist;
    sb_port output;
    sb_ids cone;    /* gates, each after its operands */
    sb_names names; /* of the netlist's inputs */
    sb_ids order;   /* those inputs, from the root down */
    bool sift;      /* the order is only a start, to be improved on */
    bool named;     /* the names are worth keeping */
} sb_build_plan;

/* Fills in `order` and `sift` from the text of `--order`, which may be NULL. */
sb_status sb_build_plan_order(sb_build_plan *plan, const char *order, sb_source *loaded,
                              sb_error *error);

/* Tries to build the OBDD by search. False if the output is no conjunction of clauses, or if the
 * search would take long. */
bool sb_build_plan_search(const sb_build_plan *plan, sb_machine *obdd);

/* How often each gate is used on the way to the output. The caller frees the counts. */
uint32_t *sb_build_plan_uses(const sb_build_plan *plan);

/* Joins chains of AND or XOR gates into wide ones, and leaves their links out of the cone. */
void sb_build_plan_merge(sb_build_plan *plan);

/* Builds the model and the care set. */
sb_status sb_build_plan_build(sb_build_plan *plan, sb_source *loaded, sb_error *error);
