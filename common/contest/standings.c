/* Ranks the scores, and writes standings, progress and results as JSON. */
#include "common/contest/standings.h"

#include "common/contest/scoring.h"
#include "common/rules/json.h"

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

void sb_scorebook_free(sb_scorebook *book) {
    sb_vec_free(&book->entrants);
    sb_vec_free(&book->results);
}

static int break_tie(sb_tie_break rule, const sb_total *a, const sb_total *b) {
    switch (rule) {
    case SB_TIE_FINISHED:
        return ORDER(b->finished, a->finished);
    case SB_TIE_MEMBERSHIP:
        return ORDER(a->spending, b->spending);
    case SB_TIE_EQUIVALENCE:
        return ORDER(a->counts.equivalence, b->counts.equivalence);
    case SB_TIE_SYMBOLS:
        return ORDER(a->counts.symbols, b->counts.symbols);
    case SB_TIE_COST:
        return ORDER(sb_counts_cost(&a->counts), sb_counts_cost(&b->counts));
    default:
        return ORDER(a->last, b->last);
    }
}

/* Negative if `a` is ahead; 0 if they share a place. */
static int compare_places(const sb_total *a, const sb_total *b, const sb_ids *tie_breaks) {
    int order = ORDER(b->score, a->score);
    for (size_t i = 0; !order && i < tie_breaks->count; i++)
        order = break_tie(tie_breaks->items[i], a, b);
    return order;
}

static int compare_rows(const void *first, const void *second, void *tie_breaks) {
    const sb_total *a = first, *b = second;
    int order = compare_places(a, b, tie_breaks);
    return order ? order : strcmp(a->entrant->name, b->entrant->name);
}

static json_t *cells_to_json(const sb_scores *scores, const sb_total *total) {
    json_t *cells = json_array();
    for (size_t i = 0; i < scores->cell_count; i++) {
        const sb_cell_score *cell = &total->cells[i];
        json_t *score =
            scores->tasks[i] ? json_real(sb_score_round(cell->points / scores->tasks[i])) : NULL;
        json_array_append_new(cells, json_pack("{so? si si}", "score", score, "finished",
                                               (int)cell->finished, "pending", (int)cell->pending));
    }
    return cells;
}

static json_t *row_to_json(const sb_scores *scores, const sb_total *total, json_int_t rank) {
    json_t *row = json_pack("{so? ss sf si si so so}", "rank",
                            total->entrant->ranked ? json_integer(rank) : NULL, "team",
                            total->entrant->name, "score", total->score, "finished",
                            (int)total->finished, "pending", (int)total->pending, "last",
                            sb_moment_to_json(total->last), "cells", cells_to_json(scores, total));
    sb_counts_write(row, &total->counts);
    json_object_del(row, "resets"); /* an audit compares rows with an archive's, which have none */
    return row;
}

static json_t *rows_to_json(sb_scores *scores, const sb_ids *tie_breaks) {
    qsort_r(scores->totals, scores->count, sizeof *scores->totals, compare_rows,
            (void *)tie_breaks);
    json_t *rows = json_array();
    const sb_total *above = NULL;
    json_int_t ranked = 0, rank = 0;
    for (const sb_total *total = scores->totals; total < scores->totals + scores->count; total++) {
        if (total->entrant->ranked) {
            ranked++;
            if (!above || compare_places(above, total, tie_breaks))
                rank = ranked;
            above = total;
        }
        if (*total->entrant->name != *SB_ABSENT)
            json_array_append_new(rows, row_to_json(scores, total, rank));
    }
    return rows;
}

/* Only where a team has named one: an audit compares rows with older archives', which have none. */
static json_t *with_learners(const sb_contest *contest, json_t *rows) {
    json_t *row;
    size_t i;
    json_array_foreach(rows, i, row) {
        const char *learner = sb_contest_learner(contest, sb_json_text(row, "team"));
        if (learner)
            json_object_set_new(row, "learner", json_string(learner));
    }
    return rows;
}

static json_t *heading(const sb_contest *contest, uint32_t phase, sb_moment cutoff) {
    return json_pack("{ss ss so sb}", "contest", contest->definition.name, "phase",
                     contest->definition.phases.items[phase].name, "frozen",
                     sb_moment_to_json(cutoff), "withheld", cutoff == SB_ALWAYS);
}

json_t *sb_standings(const sb_contest *contest, const sb_scorebook *book, uint32_t phase,
                     sb_moment cutoff) {
    const sb_definition *definition = &contest->definition;
    sb_scores scores = sb_scores_compute(contest, book, phase, cutoff);
    json_t *json = heading(contest, phase, cutoff), *cells = json_array();
    for (size_t i = 0; i < scores.cell_count; i++) {
        uint32_t cell = definition->phases.items[phase].cells.items[i];
        json_array_append_new(cells,
                              json_pack("{ss si}", "name", definition->cells.items[cell].name,
                                        "tasks", (int)scores.tasks[i]));
    }
    json_object_set_new(json, "cells", cells);
    json_object_set_new(json, "teams",
                        with_learners(contest, rows_to_json(&scores, &definition->tie_breaks)));
    sb_scores_free(&scores);
    return json;
}

static int compare_moments(const void *a, const void *b) {
    return ORDER(*(const sb_moment *)a, *(const sb_moment *)b);
}

/* Every result's end or, of too many, the last in each of so many equal spans of time. The scores
 * are then right through any pause that is wide enough to see. Gives how many. */
static size_t pick_moments(const sb_contest *contest, const sb_scorebook *book, uint32_t phase,
                           sb_moment cutoff, sb_moment picked[SB_PROGRESS_POINTS]) {
    sb_moment *ends = sb_alloc(book->results.count, sizeof *ends);
    size_t count = 0, kept = 0;
    for (size_t i = 0; i < book->results.count; i++) {
        const sb_result *result = &book->results.items[i];
        if (sb_result_counts(contest, result, phase) && result->ended <= cutoff)
            ends[count++] = result->ended;
    }
    qsort(ends, count, sizeof *ends, compare_moments);
    sb_moment span =
        count > SB_PROGRESS_POINTS ? (ends[count - 1] - ends[0]) / SB_PROGRESS_POINTS + 1 : 1;
    for (size_t i = 0; i < count; i++)
        if (i + 1 == count || (ends[i] - ends[0]) / span != (ends[i + 1] - ends[0]) / span)
            picked[kept++] = ends[i];
    free(ends);
    return kept;
}

json_t *sb_progress(const sb_contest *contest, const sb_scorebook *book, uint32_t phase,
                    sb_moment cutoff) {
    sb_moment moments[SB_PROGRESS_POINTS];
    size_t count = pick_moments(contest, book, phase, cutoff, moments);
    json_t *json = heading(contest, phase, cutoff), *times = json_array(), *teams = json_array();
    for (size_t i = 0; i < book->entrants.count; i++)
        json_array_append_new(teams, json_pack("{ss sb s[]}", "team", book->entrants.items[i].name,
                                               "ranked", book->entrants.items[i].ranked, "scores"));
    for (size_t point = 0; point < count; point++) {
        sb_scores scores = sb_scores_compute(contest, book, phase, moments[point]);
        json_array_append_new(times, sb_moment_to_json(moments[point]));
        for (size_t i = 0; i < scores.count; i++)
            json_array_append_new(json_object_get(json_array_get(teams, i), "scores"),
                                  json_real(scores.totals[i].score));
        sb_scores_free(&scores);
    }
    for (size_t i = book->entrants.count; i--;)
        if (*book->entrants.items[i].name == *SB_ABSENT)
            json_array_remove(teams, i);
    json_object_set_new(json, "times", times);
    json_object_set_new(json, "teams", teams);
    return json;
}

static json_t *result_to_json(const sb_scorebook *book, const sb_result *result) {
    json_t *row = json_pack(
        "{ss ss sI so so so so sb so? so?}", "team", book->entrants.items[result->entrant].name,
        "task", result->task, "attempt", (json_int_t)result->number, "opened",
        sb_moment_to_json(result->opened), "ended",
        sb_moment_to_json(result->ended ? result->ended : SB_NEVER), "budget",
        sb_limit_to_json(result->budget), "cost_budget", sb_limit_to_json(result->cost_budget),
        "exact", result->exact, "right", result->submitted ? json_integer(result->right) : NULL,
        "total", result->submitted ? json_integer(result->total) : NULL);
    return sb_counts_write(row, &result->counts);
}

json_t *sb_results(const sb_contest *contest, const sb_scorebook *book, sb_moment now) {
    json_t *tables = json_array(), *attempts = json_array();
    for (uint32_t phase = 0; phase < contest->definition.phases.count; phase++)
        json_array_append_new(tables, sb_standings(contest, book, phase, SB_NEVER));
    for (size_t i = 0; i < book->results.count; i++)
        json_array_append_new(attempts, result_to_json(book, &book->results.items[i]));
    return json_pack("{si so so so}", "format", SB_ARCHIVE_FORMAT, "contest",
                     sb_contest_describe(contest, contest->closed ? contest->closed : now),
                     "standings", tables, "attempts", attempts);
}
