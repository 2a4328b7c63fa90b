/* The calls behind "Watch a learner" (docs/guide/teach.md). */
#include "common/generate/generate.h"
#include "common/learn/explain/replay.h"
#include "server/classroom/classroom.h"
#include "server/replay/cache.h"

/* What `sibyl catalogue --json` prints, since the server holds no reader of formulas or DOT. */
#include "catalogue.json.inc"

extern const sb_extension sb_replay_extension;

typedef struct {
    json_t *catalogue;     /* never changes */
    sb_replay_cache cache; /* belongs to SB_LANE_STRANGERS */
} replays;

typedef struct {
    sb_replay_order order;
    sb_replay_cache *cache;
} replay_job;

static replays *replays_of(const sb_request *request) {
    return sb_server_state(request->server, &sb_replay_extension);
}

static bool is_replayable(const json_t *entry) {
    return sb_json_integer(entry, "size") <= SB_MAX_REPLAY_SIZE;
}

/* To refuse just a lab's own target would be to name it, so all of its kind are refused. */
static bool is_closed(const sb_request *request, const json_t *entry) {
    sb_kind kind;
    return sb_kind_parse(sb_json_text(entry, "kind"), &kind) &&
           sb_classroom_hides(sb_classroom_of(request), kind);
}

static sb_status list_targets(sb_request *request) {
    size_t i;
    json_t *entry;
    request->result = json_array();
    json_array_foreach(replays_of(request)->catalogue, i, entry) {
        if (!is_replayable(entry) || is_closed(request, entry))
            continue;
        json_t *row = json_copy(entry);
        json_object_del(row, "model");
        json_array_append_new(request->result, row);
    }
    return SB_OK;
}

static sb_status find_entry(sb_request *request, sb_replay_order *order) {
    size_t i;
    json_t *entry;
    json_array_foreach(replays_of(request)->catalogue, i, entry) {
        if (strcmp(sb_json_text(entry, "source"), order->source) != 0)
            continue;
        if (is_closed(request, entry))
            return sb_fail(&request->error, SB_CONFLICT,
                           "a lab is running, so the catalogue's targets of its kind are closed "
                           "until it ends; choose a generated one");
        order->model = json_object_get(entry, "model");
        return SB_OK;
    }
    return sb_fail(&request->error, SB_NOT_FOUND,
                   "a replay takes a target from the catalogue, or a generated one such as "
                   "dfa:n=5,k=2,seed=1; `%s` is neither",
                   order->source);
}

static sb_status read_part(sb_request *request) {
    replay_job *job = request->context;
    return sb_replay_cache_read(job->cache, &job->order, &request->result, &request->error);
}

static sb_status finish(sb_request *request, sb_status status) {
    free(request->context);
    return status;
}

static sb_status replay(sb_request *request) {
    replay_job job = {.cache = &replays_of(request)->cache};
    SB_TRY(sb_call_unpack(request, "{ss ss s?I !}", "algorithm", &job.order.algorithm, "source",
                          &job.order.source, "part", &job.order.part));
    if (!sb_shape_recognised(job.order.source))
        SB_TRY(find_entry(request, &job.order));
    request->context = sb_duplicate(&job, 1, sizeof job);
    return sb_request_defer_in(request, SB_LANE_STRANGERS, read_part, finish);
}

static sb_status start(void *state, sb_server *server, sb_error *error) {
    (void)server;
    return sb_json_parse((const char *)catalogue_json, sizeof catalogue_json - 1,
                         &((replays *)state)->catalogue, error);
}

static void stop(void *state) {
    replays *self = state;
    sb_replay_cache_free(&self->cache);
    json_decref(self->catalogue);
}

/* `replay` takes no GET, so that no event stream can repeat it. */
const sb_call sb_replay_calls[] = {
    /* Call (algorithm, source, [part]): a learner's run: the `target`, the number of `parts`, and
     * that part's `steps`. */
    {"replay", SB_ANYONE, replay},
    /* Call (): the catalogue's targets that can be replayed now. */
    {"replay.targets", SB_ANYONE, list_targets, .read_only = true},
    {0},
};

const sb_extension sb_replay_extension = {
    .name = "replay", .state_size = sizeof(replays), .start = start, .stop = stop};
