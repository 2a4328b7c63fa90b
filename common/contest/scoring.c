/* Scores each entrant's best attempts, by task, then by cell, then for the phase. */
#include "common/contest/scoring.h"

#include "common/base/hash.h"

#include <math.h>

double sb_score_round(double score) {
    return round(score * 1e4) / 1e4;
}

bool sb_result_counts(const sb_contest *contest, const sb_result *result, uint32_t phase) {
    return (result->exact || result->submitted) && result->slot != SB_NONE &&
           contest->definition.slots.items[result->slot].phase == phase &&
           !contest->voided.items[result->slot];
}

static uint64_t spending_of(const sb_cell *cell, const sb_counts *counts) {
    return sb_recipe_counts_cost(&cell->recipe) ? sb_counts_cost(counts) : counts->membership;
}

/* Higher is better: the percentage right, or the inverse of an exact result's cost. */
static double merit(const sb_cell *cell, const sb_result *result) {
    if (cell->scoring == SB_BY_ACCURACY)
        return result->exact ? 100 : 100.0 * result->right / SB_MAX(result->total, 1);
    const sb_counts *counts = &result->counts;
    uint64_t spending = spending_of(cell, counts);
    double cost = (double)spending + (double)counts->equivalence * (double)cell->equivalence_cost;
    return result->exact ? 1 / fmax(cost, 1) : 0;
}

/* One entrant at one task that she has a result in. */
typedef struct {
    uint32_t entrant;
    const sb_result *best;
    double merit;
    bool pending;
} entry;

typedef SB_VEC(entry) entries;

static void credit(sb_total *total, size_t column, const entry *at, double points) {
    sb_cell_score *cell = &total->cells[column];
    cell->pending += at->pending;
    total->pending += at->pending;
    if (!at->best)
        return;
    cell->points += points;
    cell->finished++;
    total->finished++;
    sb_counts_add(&total->counts, &at->best->counts);
    total->last = SB_MAX(total->last, at->best->ended);
}

/* By queries, the cheapest ranked entrant sets the mark; an unranked one can pass 100. */
static void score_task(const sb_cell *cell, const entries *played, size_t column,
                       sb_scores *scores) {
    double mark = 0, unranked_mark = 0;
    for (size_t i = 0; i < played->count; i++) {
        const entry *at = &played->items[i];
        double *own = scores->totals[at->entrant].entrant->ranked ? &mark : &unranked_mark;
        *own = fmax(*own, at->merit);
    }
    mark = mark > 0 ? mark : unranked_mark;
    double scale = cell->scoring == SB_BY_QUERIES && mark > 0 ? 100 / mark : 1;
    for (size_t i = 0; i < played->count; i++) {
        const entry *at = &played->items[i];
        credit(&scores->totals[at->entrant], column, at, at->merit * scale);
        if (at->best)
            scores->totals[at->entrant].spending += spending_of(cell, &at->best->counts);
    }
    scores->tasks[column]++;
}

/* By slot. Most teams may have played few of the tasks, so only those who have get an entry. */
static entries *best_attempts(const sb_contest *contest, const sb_scorebook *book, uint32_t phase,
                              sb_moment cutoff) {
    const sb_definition *definition = &contest->definition;
    entries *by_slot = sb_alloc(definition->slots.count, sizeof *by_slot);
    sb_map places = {0};
    for (size_t i = 0; i < book->results.count; i++) {
        const sb_result *result = &book->results.items[i];
        if (!sb_result_counts(contest, result, phase))
            continue;
        entries *played = &by_slot[result->slot];
        uint32_t *place = sb_map_at(&places, sb_pair(result->slot, result->entrant));
        if (*place == SB_NONE) {
            *place = (uint32_t)played->count;
            sb_vec_push(played, (entry){result->entrant});
        }
        entry *at = &played->items[*place];
        const sb_cell *cell = &definition->cells.items[definition->slots.items[result->slot].cell];
        double worth = merit(cell, result);
        if (result->ended > cutoff)
            at->pending = true;
        else if (worth > at->merit || (!at->best && cell->scoring == SB_BY_ACCURACY))
            *at = (entry){at->entrant, result, worth, at->pending};
    }
    sb_map_free(&places);
    return by_slot;
}

static void weigh_cells(const sb_definition *definition, const sb_ids *cells, sb_scores *scores) {
    for (sb_total *total = scores->totals; total < scores->totals + scores->count; total++) {
        double sum = 0, weights = 0;
        for (size_t i = 0; i < cells->count; i++) {
            if (!scores->tasks[i])
                continue;
            double weight = (double)definition->cells.items[cells->items[i]].weight;
            sum += weight * total->cells[i].points / scores->tasks[i];
            weights += weight;
        }
        total->score = weights > 0 ? sb_score_round(sum / weights) : 0;
    }
}

static sb_scores blank_scores(const sb_scorebook *book, size_t cell_count) {
    size_t count = book->entrants.count;
    sb_scores scores = {count, cell_count, sb_alloc(count, sizeof(sb_total)),
                        sb_alloc(cell_count, sizeof(uint32_t)),
                        sb_alloc(count * cell_count, sizeof(sb_cell_score))};
    for (size_t i = 0; i < count; i++)
        scores.totals[i] = (sb_total){.entrant = &book->entrants.items[i],
                                      .last = SB_ALWAYS,
                                      .cells = scores.cell_scores + i * cell_count};
    return scores;
}

sb_scores sb_scores_compute(const sb_contest *contest, const sb_scorebook *book, uint32_t phase,
                            sb_moment cutoff) {
    const sb_definition *definition = &contest->definition;
    const sb_ids *cells = &definition->phases.items[phase].cells;
    sb_scores scores = blank_scores(book, cells->count);
    entries *by_slot = best_attempts(contest, book, phase, cutoff);
    size_t column = 0;
    for (size_t i = 0; i < definition->slots.count; i++) {
        const sb_slot *slot = &definition->slots.items[i];
        if (slot->phase != phase || contest->voided.items[i])
            continue;
        while (cells->items[column] != slot->cell)
            column++;
        score_task(&definition->cells.items[slot->cell], &by_slot[i], column, &scores);
        sb_vec_free(&by_slot[i]);
    }
    free(by_slot);
    weigh_cells(definition, cells, &scores);
    return scores;
}

void sb_scores_free(sb_scores *scores) {
    free(scores->totals);
    free(scores->tasks);
    free(scores->cell_scores);
}
