/* Runs a learner, and runs it again for as long as answers that it had seen turn out wrong. */
#include "client/system/live.h"

#include "client/log/log.h"
#include "client/system/checks.h"
#include "client/system/dispute.h"
#include "client/system/referee.h"
#include "common/base/clock.h"
#include "common/model/notation.h"

enum {
    /* A broken reset overturns some of the very first labels. Checking starts the system again, so
     * later ones are taken for noise. */
    EARLY_NODES = 256,
    CONFIRMING_VOTES = 2, /* of a suspect; more under noise, and most at the end */
    AUDIT_GROWTH = 4, /* an audit reads all answers, so it waits until they have grown by 1/this */
};

struct sb_live {
    sb_asker asker;
    sb_referee referee;
    sb_live_options options;
    const sb_plan *plan;
    sb_status audit_status; /* of one that stopped the learner */
    uint64_t audit_at;      /* labels shown */
    uint64_t restarts;
    uint32_t reset_checked_at; /* only an older node calls for another check */
    bool has_changed;
    sb_dispute dispute;
    sb_words words;
};

static sb_status keep_in_usual_place(sb_asker *asker) {
    sb_status status = SB_CONFLICT;
    for (unsigned copy = 1; status == SB_CONFLICT; copy++) {
        char *path;
        SB_TRY(sb_answer_file_path(asker->settings, copy, &path, asker->error));
        status = sb_asker_keep(asker, path);
        free(path);
    }
    return status;
}

sb_status sb_live_open(const sb_system_settings *settings, const sb_rules *rules,
                       const sb_live_options *options, sb_live **opened, sb_error *error) {
    sb_live *live = *opened = sb_alloc(1, sizeof *live);
    live->options = *options;
    live->reset_checked_at = EARLY_NODES;
    sb_asker_open(&live->asker, settings, rules, error);
    live->referee = sb_referee_new(&live->asker, options->no_cache);
    if (options->path)
        return sb_asker_keep(&live->asker, options->path);
    sb_status status = options->no_cache ? SB_OK : keep_in_usual_place(&live->asker);
    if (status != SB_OK)
        sb_error_set(error, "%s; give --answers FILE", error->message);
    return status;
}

void sb_live_free(sb_live *live) {
    if (!live)
        return;
    sb_referee_free(&live->referee);
    sb_asker_close(&live->asker);
    sb_dispute_free(&live->dispute);
    sb_words_free(&live->words);
    free(live);
}

sb_oracle *sb_live_oracle(sb_live *live) {
    return &live->referee.oracle;
}

sb_names *sb_live_outputs(sb_live *live) {
    return sb_system_outputs(live->asker.system);
}

static sb_status forget_changed(sb_live *live) {
    const sb_votes *votes = &live->asker.votes;
    sb_symbols word = {0};
    sb_text text = {0};
    sb_votes_spell(votes, votes->changed, &word);
    sb_text_add(&text, "the system has changed: it no longer answers `");
    sb_word_format(&live->asker.task->signature, sb_word_of(&word), &text);
    sb_text_add(&text, "` as it did, so this run starts afresh");
    char *kept;
    sb_status status = sb_asker_forget(&live->asker, &kept);
    if (kept)
        sb_text_printf(&text, ". The old answers are in %s", kept);
    live->options.note(text.items);
    live->has_changed = true;
    live->reset_checked_at = EARLY_NODES;
    free(kept);
    sb_vec_free(&word);
    sb_vec_free(&text);
    return status;
}

static sb_status check_sample(sb_live *live) {
    sb_words_clear(&live->words);
    sb_choose_sample(&live->asker.votes, &live->words);
    sb_status status = sb_referee_repeat(&live->referee, &live->words);
    return live->asker.votes.changed != SB_NONE ? forget_changed(live) : status;
}

static sb_status audit(sb_live *live, const sb_machine *model, bool is_final) {
    if (live->asker.votes.shape != SB_ANSWER_VERDICT)
        return SB_OK;
    live->audit_at = live->referee.shown + live->referee.shown / AUDIT_GROWTH;
    sb_words_clear(&live->words);
    sb_choose_suspects(&live->asker.votes, model, is_final || live->referee.is_wary, &live->words);
    return sb_referee_confirm(&live->referee, &live->words,
                              CONFIRMING_VOTES + (live->referee.is_wary ? 1 + is_final : 0));
}

static bool on_hypothesis(void *context, const sb_machine *hypothesis, const sb_tally *tally) {
    sb_live *live = context;
    live->asker.tally.finds = tally->finds;
    const sb_plan *plan = live->plan;
    sb_referee_expect(&live->referee, hypothesis);
    if (live->referee.shown > live->audit_at)
        live->audit_status = audit(live, hypothesis, false);
    return live->audit_status == SB_OK &&
           (!plan->on_hypothesis ||
            plan->on_hypothesis(plan->watch.context, hypothesis, &live->asker.tally));
}

static sb_status on_progress(void *context, const sb_tally *tally) {
    (void)tally;
    const sb_live *live = context;
    const sb_watch *watch = &live->plan->watch;
    return watch->progress ? watch->progress(watch->context, &live->asker.tally) : SB_OK;
}

static sb_status learn_once(sb_live *live, sb_outcome *outcome) {
    sb_plan plan = *live->plan;
    plan.jobs = live->asker.settings->jobs;
    plan.on_hypothesis = on_hypothesis;
    plan.watch.progress = on_progress;
    plan.watch.context = live;
    live->audit_status = SB_OK;
    live->audit_at = 0;
    sb_referee_begin(&live->referee);
    sb_machine_free(&outcome->hypothesis);
    SB_TRY(sb_learn(&plan, &live->referee.oracle, outcome));
    SB_TRY(live->audit_status);
    return outcome->ending == SB_END_TESTED ? audit(live, &outcome->hypothesis, true) : SB_OK;
}

static sb_status check_reset(sb_live *live) {
    uint32_t node = live->asker.votes.first_overturned;
    if (!live->asker.settings->reset || node >= live->reset_checked_at)
        return SB_OK;
    live->reset_checked_at = node;
    sb_status status = sb_dispute_reset(&live->asker, node, &live->dispute);
    return status == SB_BUDGET ? SB_OK : status;
}

/* The answers are set aside, since they would end the next run too, though the fault were mended.
 */
static sb_status end_in_dispute(sb_live *live, const sb_machine *model) {
    if (!live->dispute.replies.count)
        sb_dispute_split(&live->asker, model, &live->dispute);
    char *kept;
    sb_answer_file_set_aside(&live->asker.file, &kept);
    if (kept)
        live->options.note("the answers are set aside, so the next run starts afresh");
    free(kept);
    return sb_dispute_explain(&live->dispute, &live->asker);
}

static sb_status learn_until_settled(sb_live *live, sb_outcome *outcome) {
    const sb_votes *votes = &live->asker.votes;
    sb_status status = check_sample(live);
    if (status != SB_OK && status != SB_BUDGET && status != SB_CONFLICT)
        return status;
    for (;; live->restarts++) {
        status = learn_once(live, outcome);
        if (status != SB_OK && status != SB_CONFLICT)
            return status;
        if (votes->changed != SB_NONE) {
            SB_TRY(forget_changed(live));
            continue;
        }
        if (votes->split == SB_NONE)
            SB_TRY(check_reset(live));
        if (votes->split != SB_NONE || live->dispute.replies.count)
            return end_in_dispute(live, &outcome->hypothesis);
        if (!live->referee.must_restart)
            return status;
    }
}

static uint64_t in_proportion(uint64_t part, uint64_t whole, uint64_t new_whole) {
    return whole ? (uint64_t)((double)part / (double)whole * (double)new_whole + 0.5) : 0;
}

/* The driver has counted the learner's last start, stored answers and all. What the system was
 * really asked is divided between learning and testing in the same proportion. */
static void put_real_counts(const sb_tally *real, sb_outcome *outcome) {
    const sb_counts *seen = &outcome->tally.counts;
    outcome->testing = in_proportion(outcome->testing, seen->membership, real->counts.membership);
    outcome->testing_cost =
        in_proportion(outcome->testing_cost, sb_counts_cost(seen), sb_counts_cost(&real->counts));
    outcome->tally = *real;
}

static bool has_answers(const sb_asker *asker) {
    for (size_t id = 0; id < asker->votes.nodes.count; id++)
        if (asker->votes.nodes.items[id].votes)
            return true;
    return false;
}

sb_status sb_live_learn(sb_live *live, const sb_plan *plan, const char *log_path,
                        sb_outcome *outcome) {
    sb_asker *asker = &live->asker;
    *outcome = (sb_outcome){.ending = SB_END_FAILED};
    if (log_path)
        SB_TRY(sb_log_open(log_path, sb_system_oracle(asker->system), &asker->log, asker->error));
    live->plan = plan;
    double start = sb_seconds();
    sb_status status = learn_until_settled(live, outcome);
    outcome->seconds = sb_seconds() - start;
    sb_asker_restart(asker);
    put_real_counts(&asker->tally, outcome);
    if (status != SB_OK)
        outcome->ending = status == SB_BUDGET        ? SB_END_BUDGET
                          : status == SB_INTERRUPTED ? SB_END_STOPPED
                                                     : SB_END_FAILED;
    if (!has_answers(asker) && status != SB_OK)
        sb_machine_free(&outcome->hypothesis);
    else if (!asker->task->signature.output_names.count &&
             sb_kind_has_outputs(outcome->hypothesis.kind))
        sb_names_add(sb_system_outputs(asker->system), SB_NO_OUTPUT_NAME);
    sb_status flushed = asker->log ? sb_log_flush(asker->log) : SB_OK;
    if (asker->log)
        asker->log->free(asker->log);
    asker->log = NULL;
    return flushed != SB_OK || status == SB_BUDGET ? flushed : status;
}

void sb_live_add_result(const sb_live *live, json_t *result) {
    const sb_asker *asker = &live->asker;
    if (sb_append_file_size(&asker->file.file)) {
        char *path = sb_strdup(asker->file.file.path);
        sb_string_defuse(path);
        json_object_set_new(result, "answers", json_string(path));
        free(path);
    }
    if (live->referee.reused)
        sb_json_set_count(result, "reused", live->referee.reused);
    if (live->has_changed)
        json_object_set_new(result, "changed", json_true());
    if (live->dispute.replies.count) {
        json_object_set_new(result, "nondeterminism",
                            sb_dispute_json(&live->dispute, &asker->task->signature));
    } else if (asker->votes.outvoted) {
        sb_json_set_count(result, "outvoted", asker->votes.outvoted);
        sb_json_set_count(result, "restarts", live->restarts);
    }
}
