/* Running a learner for a replay, within a share of one core, and keeping its steps. */
#include "server/replay/cache.h"

#include "common/base/clock.h"
#include "common/generate/generate.h"
#include "common/learn/explain/replay.h"
#include "common/model/model_json.h"

static void free_run(sb_cached_run *run) {
    for (size_t i = 0; i < run->parts.count; i++)
        sb_vec_free(&run->parts.items[i]);
    sb_vec_free(&run->parts);
    sb_vec_free(&run->target);
    free(run->key);
    *run = (sb_cached_run){0};
}

void sb_replay_cache_free(sb_replay_cache *cache) {
    for (size_t i = 0; i < SB_CACHED_RUNS; i++)
        free_run(&cache->runs[i]);
}

static sb_status load(const sb_replay_order *order, sb_model *model, uint64_t *seed,
                      sb_error *error) {
    *seed = 1; /* the client's default too, so that `learn --explain` gives the same run */
    if (order->model)
        return sb_model_from_json(order->model, model, error);
    sb_shape shape;
    SB_TRY(sb_shape_parse(order->source, &shape, error));
    SB_TRY(sb_explain_check_size(shape.size, SB_MAX(shape.inputs, shape.outputs), error));
    if (shape.seeded)
        *seed = shape.seed;
    sb_key key = sb_key_from_seed(*seed);
    return sb_generate(&shape, &key, model, NULL, error);
}

static sb_status keep_step(void *context, json_t *step, sb_error *error) {
    sb_cached_run *run = context;
    if (!run->parts.count || sb_vec_last(&run->parts).count >= SB_REPLAY_PART_BYTES)
        sb_vec_push(&run->parts, (sb_text){0});
    sb_text *part = &sb_vec_last(&run->parts);
    size_t before = part->count;
    if (before)
        sb_vec_last(part) = ','; /* in place of the closing bracket */
    else
        sb_text_add(part, "[");
    sb_text_add_json(part, step);
    sb_text_add(part, "]");
    run->bytes += part->count - before;
    if (run->bytes > SB_MAX_REPLAY_BYTES)
        return sb_fail(error, SB_LIMIT,
                       "the run is over the limit of %d MiB for a replay; try a smaller target",
                       SB_MAX_REPLAY_BYTES >> 20);
    return SB_OK;
}

static sb_status perform(const sb_replay_order *order, sb_cached_run *run, sb_error *error) {
    sb_model model;
    uint64_t seed;
    SB_TRY(load(order, &model, &seed, error));
    sb_rules rules = sb_rules_default();
    sb_target *target = sb_target_new(&model, &rules);
    sb_model_write_json(&target->task.signature, &target->machine, &run->target);
    sb_status status = sb_explain_run(target, order->algorithm, seed, keep_step, run, error);
    sb_target_free(target);
    return status;
}

/* On success the run takes the place of `slot`'s. */
static sb_status perform_in_turn(sb_replay_cache *cache, const sb_replay_order *order,
                                 const char *key, sb_cached_run *slot, sb_error *error) {
    const double price = 100.0 / SB_REPLAY_PERCENT, start = sb_seconds();
    if (cache->paid_until > start + SB_REPLAY_BURST_SECONDS * price)
        return sb_fail(error, SB_UNAVAILABLE,
                       "the server is busy with other replays; try again in a moment");
    sb_cached_run run = {.key = sb_strdup(key)};
    sb_status status = perform(order, &run, error);
    cache->paid_until = SB_MAX(cache->paid_until, start) + (sb_seconds() - start) * price;
    free_run(status == SB_OK ? slot : &run);
    if (status == SB_OK)
        *slot = run;
    return status;
}

static bool holds(const sb_cached_run *run, const char *key) {
    return run->key && !strcmp(run->key, key);
}

/* The one that holds the run, or else the one that has lain unread the longest. */
static sb_cached_run *slot_for(sb_replay_cache *cache, const char *key) {
    sb_cached_run *stalest = cache->runs;
    for (sb_cached_run *run = cache->runs; run < cache->runs + SB_CACHED_RUNS; run++) {
        if (holds(run, key))
            return run;
        if (run->used < stalest->used)
            stalest = run;
    }
    return stalest;
}

static json_t *parsed(const sb_text *text) {
    return json_loadb(text->items, text->count, 0, NULL);
}

sb_status sb_replay_cache_read(sb_replay_cache *cache, const sb_replay_order *order, json_t **reply,
                               sb_error *error) {
    char *key = sb_format("%zu %s%s", strlen(order->algorithm), order->algorithm, order->source);
    sb_cached_run *run = slot_for(cache, key);
    sb_status status = holds(run, key) ? SB_OK : perform_in_turn(cache, order, key, run, error);
    free(key);
    SB_TRY(status);
    run->used = ++cache->uses;
    if (order->part < 0 || (size_t)order->part >= run->parts.count)
        return sb_fail(error, SB_NOT_FOUND, "this replay's parts are 0 to %zu",
                       run->parts.count - 1);
    *reply =
        json_pack("{so sI so}", "target", parsed(&run->target), "parts",
                  (json_int_t)run->parts.count, "steps", parsed(&run->parts.items[order->part]));
    return SB_OK;
}
