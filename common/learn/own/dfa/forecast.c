/* Estimates each state's traffic, the hidden states and each row's doubt; and the last guess. */
#include "common/learn/own/dfa/forecast.h"

#include "common/model/zulu_word.h"

#include <math.h>

enum {
    DEEPEST_TRAFFIC = 64, /* steps followed, each of which is a pass over the rows */
    MOST_HIDDEN = 8       /* times the known states: larger guesses are not worth weighing */
};

/* A random DFA is about this many times as deep as a full tree with as many states. */
static const double RANDOM_DEPTH = 1.5;
/* Shared among all states, so that those which no test word reaches come last, but do come. */
static const double LEAST_TRAFFIC = 0.001;
/* The rows that a hidden state brings, over the mean count of a state's members, as fits best. */
static const double COMPANY_FACTOR = 1.2;
/* Doubt stays below 1 / this: however many members a state has, a good share do lead to it. */
static const double DOUBT_DAMPING = 1.5;
/* Added to the lean of the labels, so that no row with over 50 candidates is guessed at. */
static const double LEAST_LEAN = 0.02;
static const double LARGE_PRODUCT = 1e200; /* well short of overflow */

/* Zulu's test words have fewer than depth + 6 symbols, and more often many than few. The depth is
 * the hypothesis's, but at least that of a random DFA of its size. */
static void find_traffic(sb_reals *traffic, const sb_placer *placer) {
    const sb_sparse_table *table = &placer->table;
    size_t states = table->states.count;
    double depth = RANDOM_DEPTH * log((double)states + 1) / log(SB_MAX(table->inputs, 2));
    depth = fmax(depth, SB_MIN(sb_machine_depth(&table->hypothesis.machine), DEEPEST_TRAFFIC));
    double span = depth + SB_ZULU_MARGIN;
    double *now = sb_alloc(states, sizeof *now), *next = sb_alloc(states, sizeof *next);
    traffic->count = 0;
    sb_vec_resize(traffic, states);
    now[0] = 1;
    for (uint32_t step = 0; step < span; step++) {
        for (uint32_t row = 1; row < table->rows.count; row++)
            if (sb_placer_is_sure(placer, row))
                next[sb_sparse_target(table, row)] += now[sb_sparse_source(table, row)];
        for (size_t state = 0; state < states; state++) {
            traffic->items[state] += now[state] * (1 - step * step / (span * span));
            now[state] = next[state] / table->inputs;
            next[state] = 0;
        }
    }
    for (size_t state = 0; state < states; state++)
        traffic->items[state] += LEAST_TRAFFIC / (double)states;
    free(now);
    free(next);
}

/* The chance that a random state agrees with a row on these suffixes, and on its long ones. */
static double chance_match(const sb_placer *placer, uint32_t row, uint64_t suffixes) {
    uint64_t known = placer->table.rows.items[row].known & suffixes;
    return placer->rows.items[row].pass_chance /
           (double)(UINT64_C(1) << SB_MIN(sb_suffix_set_count(known), 63));
}

/* Lists the members, and leaves in `doubt` the chance that a hidden state would look like each. */
static uint32_t list_members(sb_forecast *forecast, const sb_placer *placer) {
    const sb_sparse_table *table = &placer->table;
    uint32_t placed = 0;
    forecast->first_member.count = forecast->members.count = forecast->doubt.count = 0;
    sb_vec_resize(&forecast->members, table->states.count);
    sb_vec_resize(&forecast->first_member, table->states.count);
    sb_vec_resize(&forecast->next_member, table->rows.count);
    sb_vec_resize(&forecast->doubt, table->rows.count);
    for (uint32_t row = 1; row < table->rows.count; row++) {
        if (sb_placer_stage(placer, row) != SB_ROW_PLACED)
            continue;
        uint32_t state = sb_sparse_target(table, row);
        forecast->next_member.items[row] = forecast->first_member.items[state];
        forecast->first_member.items[state] = row;
        forecast->doubt.items[row] =
            chance_match(placer, row, sb_sparse_state_row(table, state)->known);
        forecast->members.items[state]++;
        placed++;
    }
    return placed;
}

/* With n states in all, the i-th state found was new with chance (n - i) / n, and a placed row
 * leads to its target, or to a hidden state that looks like it, each with chance 1 / n. */
static double log_likelihood(const sb_reals *matches, double states, double placed, double hidden) {
    double all = states + hidden, product = 1;
    int sign = 0;
    double sum =
        lgamma_r(all + 1, &sign) - lgamma_r(hidden + 1, &sign) - (states + placed) * log(all);
    for (size_t row = 0; row < matches->count; row++) {
        product *= 1 + hidden * matches->items[row];
        if (product > LARGE_PRODUCT) {
            sum += log(product);
            product = 1;
        }
    }
    return sum + log(product);
}

/* The posterior mean, given that some state is hidden and that each order of size is as likely. */
static double estimate_hidden(const sb_reals *matches, const sb_placer *placer, uint32_t placed) {
    double states = (double)placer->table.states.count, most = MOST_HIDDEN * states;
    if (placer->table.oracle->task->rules.size_bound >= states)
        most = fmin(most, placer->table.oracle->task->rules.size_bound - states);
    double best = -INFINITY, total = 0, weighted = 0;
    for (uint32_t hidden = 1; hidden <= most; hidden *= 2) {
        double fit =
            log_likelihood(matches, states, placed, hidden) + log(hidden / (states + hidden));
        double fade = exp(best - fmax(best, fit));
        best = fmax(best, fit);
        total = total * fade + exp(fit - best);
        weighted = weighted * fade + exp(fit - best) * hidden;
    }
    return total > 0 ? weighted / total : 0;
}

/* About `company` other rows would lead to a hidden state, and be placed with this one. */
static double support_of_members(const sb_forecast *forecast, const sb_placer *placer, uint32_t row,
                                 double company) {
    const sb_sparse_table *table = &placer->table;
    uint32_t state = sb_sparse_target(table, row), other = forecast->first_member.items[state];
    const sb_sparse_row *known = &table->rows.items[row];
    uint64_t unshared = sb_sparse_state_row(table, state)->known & ~known->known;
    double factor =
        exp(-company * fmin(1, (double)SB_MEMBER_SAMPLE / forecast->members.items[state]));
    for (int seen = 0; other && seen < SB_MEMBER_SAMPLE; seen++) {
        if (other != row && !sb_rows_differences(known, &table->rows.items[other]))
            factor *= 1 + chance_match(placer, other, unshared);
        other = forecast->next_member.items[other];
    }
    return factor;
}

void sb_forecast_update(sb_forecast *forecast, const sb_placer *placer) {
    find_traffic(&forecast->traffic, placer);
    uint32_t placed = list_members(forecast, placer);
    forecast->hidden = estimate_hidden(&forecast->doubt, placer, placed);
    double company =
        COMPANY_FACTOR * placed / ((double)placer->table.states.count + forecast->hidden);
    for (uint32_t row = 1; row < forecast->doubt.count; row++) {
        if (sb_placer_stage(placer, row) != SB_ROW_PLACED)
            continue;
        double odds = forecast->hidden * forecast->doubt.items[row] *
                      support_of_members(forecast, placer, row, company);
        forecast->doubt.items[row] = odds / (1 + DOUBT_DAMPING * odds);
    }
}

void sb_forecast_free(sb_forecast *forecast) {
    sb_vec_free(&forecast->traffic);
    sb_vec_free(&forecast->doubt);
    sb_vec_free(&forecast->first_member);
    sb_vec_free(&forecast->next_member);
    sb_vec_free(&forecast->members);
}

/* The share of test words that are accepted, going by the rows' labels. */
static double acceptance(const sb_placer *placer) {
    const sb_sparse_table *table = &placer->table;
    sb_reals traffic = {0};
    double labelled[2] = {1e-9, 1e-9}; /* half and half, if no label is known */
    find_traffic(&traffic, placer);
    for (uint32_t row = 1; row < table->rows.count; row++) {
        sb_cell_value label = sb_sparse_read(table, (sb_sparse_cell){row, SB_EMPTY_SUFFIX});
        /* The busiest states lie near the start, where few words end. */
        if (label != SB_CELL_UNKNOWN)
            labelled[label] += sqrt(traffic.items[sb_sparse_source(table, row)]);
    }
    sb_vec_free(&traffic);
    return labelled[1] / (labelled[0] + labelled[1]);
}

/* A state that the row may be, if that is a better bet than the usual answer; else SB_NONE. */
static uint32_t likely_target(const sb_placer *placer, const sb_sparse_row *row,
                              uint32_t most_candidates, sb_ids *matches) {
    uint32_t likely = SB_NONE, candidates = 0;
    for (size_t block = 0; block < placer->states.count; block++) {
        sb_row_index_match(&placer->states, block, row, matches);
        for (size_t i = 0; i < matches->count; i++) {
            if (sb_rows_differences(row, sb_sparse_state_row(&placer->table, matches->items[i])))
                continue;
            if (++candidates > most_candidates)
                return SB_NONE;
            likely = SB_MIN(likely, matches->items[i]);
        }
    }
    return likely;
}

/* Two added states, one for each label, give the usual answer to whatever follows. */
sb_machine sb_forecast_guess(const sb_placer *placer) {
    const sb_sparse_table *table = &placer->table;
    sb_machine guess = sb_machine_copy(&table->hypothesis.machine);
    double accepted = acceptance(placer);
    uint32_t lost = guess.size, usual = accepted > 0.5;
    sb_machine_resize(&guess, lost + 2);
    guess.labels.items[lost + 1] = 1;
    for (uint32_t i = 0; i < 2 * table->inputs; i++)
        sb_machine_next(&guess, lost)[i] = lost + usual;
    uint32_t most_candidates = (uint32_t)(1 / (fabs(accepted - 0.5) + LEAST_LEAN));
    sb_ids matches = {0};
    for (uint32_t row = 1; row < table->rows.count; row++) {
        if (sb_placer_is_sure(placer, row))
            continue;
        sb_cell_value label = sb_sparse_read(table, (sb_sparse_cell){row, SB_EMPTY_SUFFIX});
        uint32_t likely = likely_target(placer, &table->rows.items[row], most_candidates, &matches);
        guess.next.items[row - 1] =
            likely != SB_NONE ? likely : lost + (label == SB_CELL_UNKNOWN ? usual : label);
    }
    sb_vec_free(&matches);
    return guess;
}
