/* One cell of a contest's grid: how its targets are made, played and scored. */
#pragma once

#include "common/contest/edition.h"
#include "common/generate/generate.h"
#include "common/rules/counts.h"

enum {
    /* Limit (contests): a category's `targets`. */
    SB_MAX_CELL_TARGETS = 100,
    /* Limit (contests): a category's `attempts`. */
    SB_MAX_CELL_ATTEMPTS = 1000,
    /* Limit (contests): a category's `weight`. */
    SB_MAX_WEIGHT = 1000,
    /* Limit (contests): a category's `equivalence_cost`. */
    SB_MAX_EQUIVALENCE_COST = 1000000,
    /* Limit (contests): a category's `spread`. */
    SB_MAX_SPREAD = 50,
    SB_DEFAULT_SPREAD = 10, /* percent: the size bound then does not tell a learner when to stop */
};

/* Lends the NAME of "hosted:NAME"; NULL for any other source. */
const char *sb_hosted_name(const char *source);

typedef enum {
    SB_BY_ACCURACY, /* the share of the test words that are right */
    SB_BY_QUERIES,  /* the queries spent on an exact result */
} sb_scoring;

const char *sb_scoring_name(sb_scoring scoring);

/* What a target is made from. A plain value, so a worker can be given a copy. */
typedef struct {
    sb_edition edition;
    sb_shape shape;           /* `family` is NULL where the model is fixed */
    uint32_t spread;          /* the size is drawn from this many percent below the shape's */
    bool shared;              /* every team meets the same targets */
    sb_rules rules;           /* all but a calibrated budget */
    double baseline_multiple; /* 0 unless the budget is calibrated */
    bool budget_bounds_cost;  /* the budget, given or calibrated, is the cost budget too */
} sb_recipe;

typedef struct {
    char *name, *source;
    const char *category; /* lent by the contest file */
    json_t *axes;         /* its place in the category's grid, fit for teams to see */
    sb_recipe recipe;
    sb_model *model; /* a fixed one; NULL if drawn, or if only a server could find it */
    uint32_t targets;
    sb_scoring scoring;
    uint64_t equivalence_cost; /* what one adds to the spending, when scoring by queries */
    uint64_t weight;
} sb_cell;

/* Finds the models of sources that are not drawn at random. */
typedef struct {
    json_t *known; /* model JSON by source; what `find` finds is added */
    /* Optional. Gives a new reference, or NULL for a model that cannot be had from here. */
    sb_status (*find)(void *context, const char *source, json_t **model, sb_error *error);
    void *context;
} sb_model_finder;

/* Reads a category's settings for one source, into a cell that the caller has named. The caller
 * frees the cell, whatever the status. */
sb_status sb_cell_parse(const json_t *category, const char *source, sb_edition edition,
                        const sb_model_finder *finder, sb_cell *cell, sb_error *error);
void sb_cell_free(sb_cell *cell);

/* Refuses a new cell that could ask for a target which no machine fits. Parsing does not, since a
 * stored contest may hold such a cell. */
sb_status sb_cell_check(const sb_cell *cell, sb_error *error);

/* Whether spending is measured by cost, and not in membership queries. */
bool sb_recipe_counts_cost(const sb_recipe *recipe);

/* How far below its shape's size a target may be. */
uint32_t sb_recipe_slack(const sb_recipe *recipe);

/* The most that one of its targets has. */
uint64_t sb_cell_transitions(const sb_cell *cell);

/* Whether the two give the same targets under the same rules, however they are scored. */
bool sb_cell_plays_alike(const sb_cell *a, const sb_cell *b);

/* What teams are told: never the source, and never an exact size. */
json_t *sb_cell_describe(const sb_cell *cell);
