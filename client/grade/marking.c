/* Turns submissions into a suite's learners, and its rows into points. */
#include "client/grade/marking.h"

#include "common/base/file.h"
#include "common/base/hash.h"

#include <math.h>

enum {
    SEED_BITS = 52 /* the most that a suite's seed has; far too many for a program to search */
};

/* Changed files or limits give another hash, and so are marked again. */
static sb_suite_learner as_learner(const sb_submission *submission, const char *run,
                                   const sb_experiment *check) {
    const sb_owner *owner = &submission->owner;
    char *facts = sb_format("%s\n%g %ju", run, check->time_limit, (uintmax_t)check->memory_limit);
    sb_suite_learner learner = {.name = sb_format("%s %s", owner->name, owner->id),
                                .program = run,
                                .folder = submission->folder,
                                .hash =
                                    XXH3_64bits_withSeed(facts, strlen(facts), submission->hash)};
    free(facts);
    return learner;
}

sb_status sb_marking_plan(sb_assignment *assignment, const sb_hand_in *hand_in, const sb_key *key,
                          sb_error *error) {
    sb_suite *suite = &assignment->suite;
    for (size_t i = 0; i < suite->experiments.count; i++) {
        sb_experiment *check = &suite->experiments.items[i];
        uint64_t name = XXH3_64bits(check->title, strlen(check->title));
        sb_random random = sb_random_from(sb_key_derive(key, "check", name));
        for (uint64_t run = 0; run < assignment->checks.items[i].runs; run++)
            sb_vec_push(&check->seeds, sb_random_bits(&random) >> (64 - SEED_BITS));
        for (size_t j = 0; j < hand_in->submissions.count; j++)
            if (!hand_in->submissions.items[j].fault)
                sb_vec_push(&check->learners,
                            as_learner(&hand_in->submissions.items[j], assignment->run, check));
        check->first_run = suite->runs;
        suite->runs += check->targets.count * check->seeds.count * check->learners.count;
        if (suite->runs > SB_MAX_RUNS)
            return sb_fail(error, SB_LIMIT, "the class's checks come to over %d runs", SB_MAX_RUNS);
    }
    return SB_OK;
}

sb_status sb_marking_key(const char *folder, sb_key *key, sb_error *error) {
    char *path = sb_format("%s/targets.key", folder);
    sb_text text = {0};
    sb_status status = sb_make_parents(path, 0777, error);
    if (status == SB_OK)
        status = sb_file_read(path, &text, error);
    if (status == SB_NOT_FOUND) {
        *key = sb_key_fresh();
        sb_hex hex = sb_key_to_hex(key);
        status = sb_file_write(path, hex.text, strlen(hex.text), 0600, error);
    } else if (status == SB_OK && !sb_key_from_hex(sb_text_string(&text), key)) {
        status =
            sb_fail(error, SB_INVALID, "%s is damaged; remove it to mark on new targets", path);
    }
    sb_vec_free(&text);
    free(path);
    return status;
}

sb_check_runs sb_check_runs_of(const sb_assignment *assignment, const sb_rows *rows, size_t check,
                               size_t learner) {
    const sb_experiment *experiment = &assignment->suite.experiments.items[check];
    return (sb_check_runs){rows->items + experiment->first_run + learner,
                           experiment->targets.count * experiment->seeds.count,
                           experiment->learners.count};
}

/* A model that the teacher has accepted outlives a failure, such as a last "Done!" on standard
 * output. */
bool sb_check_run_is_right(const sb_row *row) {
    return sb_row_is_right(row) || (sb_row_exists(row) && !strcmp(row->cells[SB_C_EXACT], "true") &&
                                    sb_row_number(row, SB_C_EQUIVALENCE) > 0);
}

size_t sb_check_runs_right(const sb_check_runs *runs) {
    size_t right = 0;
    for (size_t i = 0; i < runs->count; i++)
        right += sb_check_run_is_right(sb_check_run(runs, i));
    return right;
}

double sb_check_points(const sb_check *check, const sb_check_runs *runs) {
    double earned = 0;
    for (size_t i = 0; i < runs->count; i++) {
        const sb_row *row = sb_check_run(runs, i);
        if (sb_check_run_is_right(row))
            earned++;
        else if (check->by_score && sb_row_succeeded(row))
            earned += fmax(0, sb_row_number(row, SB_C_SCORE));
    }
    if (earned == (double)runs->count)
        return check->points;
    double hundredths = round(100 * check->points * earned / (double)runs->count);
    return fmax(0, fmin(hundredths, ceil(100 * check->points) - 1)) / 100;
}
