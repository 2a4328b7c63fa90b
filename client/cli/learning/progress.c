/* Redraws the line of live counts. */
#include "client/cli/learning/progress.h"

#include "common/base/clock.h"
#include "common/base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

static const double interval = 0.1; /* seconds */

static uint64_t tests_after(const sb_plan *plan, const sb_task *task) {
    if (!sb_kind_is_automaton(task->signature.kind))
        return SB_UNLIMITED;
    return plan->tester || plan->learner->tests_itself ? 0 : task->rules.equivalence_budget;
}

sb_progress_line sb_progress_line_new(const sb_plan *plan, const sb_task *task) {
    double now = sb_seconds();
    return (sb_progress_line){.enabled = isatty(STDERR_FILENO),
                              .name = plan->learner->name,
                              .tests_after = tests_after(plan, task),
                              .start = now,
                              .next = now + interval};
}

void sb_progress_line_note(sb_progress_line *progress, const sb_machine *hypothesis,
                           const sb_tally *tally) {
    if (hypothesis->size != progress->size || tally->finds != progress->finds)
        progress->found_at = sb_counts_cost(&tally->counts);
    progress->size = hypothesis->size;
    progress->finds = tally->finds;
}

void sb_progress_line_show(sb_progress_line *progress, const sb_tally *tally) {
    double now = progress->enabled ? sb_seconds() : 0;
    if (now < progress->next)
        return;
    progress->next = now + interval;
    progress->visible = true;
    uint64_t cost = sb_counts_cost(&tally->counts);
    if (tally->counts.equivalence >= progress->tests_after)
        fprintf(stderr,
                "\r\033[K%s: %u state%s, cost %" PRIu64 ", %" PRIu64 " since the last find, %.1f s",
                progress->name, progress->size, sb_plural(progress->size), cost,
                cost - progress->found_at, now - progress->start);
    else
        fprintf(stderr,
                "\r\033[K%s: size %u, %" PRIu64 " membership, %" PRIu64 " equivalence, %.1f s",
                progress->name, progress->size, tally->counts.membership, tally->counts.equivalence,
                now - progress->start);
}

void sb_progress_line_clear(sb_progress_line *progress) {
    if (progress->visible)
        fputs("\r\033[K", stderr);
    progress->visible = false;
}
