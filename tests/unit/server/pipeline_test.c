/* The server with the test as its host, which so decides when syncs and jobs end. */
#include "common/wire/words.h"
#include "server/net/pipeline.h"
#include "server/store/journal.h"
#include "tests/support/host.h"
#include "tests/support/test.h"

#include <errno.h>

typedef struct {
    sb_test_host host;
    sb_server *server;
    sb_arena arena;
    sb_bytes output;
    size_t read; /* of `output` */
    char tokens[2][SB_TOKEN_SIZE];
} rig;

static void notify(void *context) {
    (void)context;
}

static void say(rig *self, sb_pipeline *pipeline, Sibyl__Request__BodyCase type, void *body) {
    Sibyl__Request request = SIBYL__REQUEST__INIT;
    request.id = 1;
    request.body_case = type;
    request.hello = body; /* the bodies share their place */
    sb_bytes frame = {0};
    sb_frame_add(&frame, &request.base);
    sb_pipeline_receive(pipeline, frame.items, frame.count);
    sb_vec_free(&frame);
    sb_test_host_take_turns(&self->host);
}

/* NULL if none may be sent yet. */
static Sibyl__Reply *next_reply(rig *self, sb_pipeline *pipeline) {
    size_t before = self->output.count, size;
    sb_pipeline_take(pipeline, &self->output);
    sb_pipeline_delivered(pipeline, self->output.count - before);
    if (self->read == self->output.count)
        return NULL;
    sb_error error;
    Sibyl__Reply *reply;
    const uint8_t *frame = self->output.items + self->read;
    assert_ok(sb_frame_measure(frame, self->output.count - self->read, SIZE_MAX, &size, &error),
              &error);
    assert_ok(sb_frame_read_reply(&self->arena, frame, size, &reply, &error), &error);
    self->read += size;
    return reply;
}

static Sibyl__Reply *expect(rig *self, sb_pipeline *pipeline, Sibyl__Reply__BodyCase type) {
    Sibyl__Reply *reply = next_reply(self, pipeline);
    assert_non_null(reply);
    assert_int_equal(reply ? reply->body_case : 0, type);
    return reply;
}

static sb_pipeline *join(rig *self, size_t team, char *target, uint64_t session) {
    sb_pipeline *pipeline = sb_pipeline_new(self->server, notify, self);
    Sibyl__Hello hello = SIBYL__HELLO__INIT;
    hello.version = SB_PROTOCOL_VERSION;
    hello.token = self->tokens[team];
    say(self, pipeline, SIBYL__REQUEST__BODY_HELLO, &hello);
    Sibyl__Open open = SIBYL__OPEN__INIT;
    open.target = target;
    open.session = session;
    say(self, pipeline, SIBYL__REQUEST__BODY_OPEN, &open);
    sb_test_host_sync(&self->host, 0);
    expect(self, pipeline, SIBYL__REPLY__BODY_WELCOME);
    expect(self, pipeline, SIBYL__REPLY__BODY_OPENED);
    return pipeline;
}

static void ask(rig *self, sb_pipeline *pipeline, uint64_t position, size_t length) {
    sb_words words = {0};
    sb_vec_resize(&words.symbols, length);
    sb_words_end(&words);
    Sibyl__Membership query = SIBYL__MEMBERSHIP__INIT;
    query.position = position;
    query.words = sb_wire_words(&self->arena, &(sb_signature){SB_DFA, 1}, sb_slice_all(&words));
    say(self, pipeline, SIBYL__REQUEST__BODY_MEMBERSHIP, &query);
    sb_words_free(&words);
}

static uint64_t charged(const rig *self, uint32_t attempt) {
    return sb_ledger_attempt(&self->server->ledger, attempt)->counts.membership;
}

static int set_up(void **state) {
    rig *self = *state = sb_alloc(1, sizeof *self);
    sb_error error;
    sb_test_host_init(&self->host);
    assert_ok(sb_test_host_open(&self->host, &error), &error);
    self->server = self->host.server;
    sb_test_host_enrol(&self->host, "ants", self->tokens[0]);
    sb_test_host_enrol(&self->host, "bees", self->tokens[1]);
    sb_rules rules = sb_rules_default();
    sb_test_host_add(&self->host, "free", "dfa:n=2,k=1", rules);
    rules.budget = 3;
    sb_test_host_add(&self->host, "rationed", "dfa:n=2,k=1", rules);
    return 0;
}

static int tear_down(void **state) {
    rig *self = *state;
    sb_test_host_close(&self->host);
    sb_test_host_free(&self->host);
    sb_vec_free(&self->output);
    sb_arena_free(&self->arena);
    free(self);
    return 0;
}

static void only_budgeted_answers_wait_for_the_disk(void **state) {
    rig *self = *state;
    sb_pipeline *rationed = join(self, 0, "rationed", 1), *unlimited = join(self, 1, "free", 1);
    ask(self, rationed, 0, 1);
    uint64_t after_first = self->server->ledger.journal->end;
    ask(self, rationed, 1, 1);
    ask(self, unlimited, 0, 1);
    expect(self, unlimited, SIBYL__REPLY__BODY_ANSWERS);
    assert_null(next_reply(self, rationed));
    assert_true(sb_server_wants_sync(self->server));
    sb_server_synced(self->server, after_first, 0);
    expect(self, rationed, SIBYL__REPLY__BODY_ANSWERS);
    assert_null(next_reply(self, rationed));
    sb_test_host_sync(&self->host, 0);
    expect(self, rationed, SIBYL__REPLY__BODY_ANSWERS);
    sb_pipeline_release(rationed);
    sb_pipeline_release(unlimited);
}

static void a_resent_query_waits_for_the_disk_too(void **state) {
    rig *self = *state;
    sb_pipeline *old = join(self, 0, "rationed", 1), *new = join(self, 0, "rationed", 1);
    ask(self, old, 0, 1);
    sb_pipeline_release(old);
    ask(self, new, 0, 1);
    sb_test_host_run_jobs(&self->host);
    assert_null(next_reply(self, new));
    sb_test_host_sync(&self->host, 0);
    expect(self, new, SIBYL__REPLY__BODY_ANSWERS);
    assert_int_equal(charged(self, 1), 1);
    sb_pipeline_release(new);
}

static void a_failed_sync_lets_no_answer_out(void **state) {
    rig *self = *state;
    sb_pipeline *waiting = join(self, 0, "rationed", 1), *later = join(self, 1, "free", 1);
    ask(self, waiting, 0, 1);
    sb_test_host_sync(&self->host, EIO);
    assert_contains(expect(self, waiting, SIBYL__REPLY__BODY_ERROR)->error->message, "disk");
    assert_true(sb_pipeline_is_over(waiting));
    sb_test_host_sync(&self->host, 0); /* the kernel reports a failure only once */
    ask(self, later, 0, 1);
    expect(self, later, SIBYL__REPLY__BODY_ERROR);
    sb_pipeline_release(waiting);
    sb_pipeline_release(later);
}

/* Gives the connection, with a large batch answered by a worker but not yet charged. */
static sb_pipeline *stall_before_charging(rig *self, sb_job **pending) {
    sb_pipeline *slow = join(self, 0, "rationed", 1);
    ask(self, slow, 0, 100000);
    for (int hop = 0; hop < 2; hop++) { /* the frame, then the words */
        sb_job *job = sb_vec_pop(&self->host.jobs);
        job->work(job);
        job->finish(job);
    }
    *pending = sb_vec_pop(&self->host.jobs);
    (*pending)->work(*pending);
    return slow;
}

static void a_batch_overtaken_on_a_worker_finds_the_budget_spent(void **state) {
    rig *self = *state;
    sb_job *pending;
    sb_pipeline *slow = stall_before_charging(self, &pending);
    sb_pipeline *quick = join(self, 0, "rationed", 2);
    for (uint64_t position = 0; position < 3; position++)
        ask(self, quick, position, 1);
    pending->finish(pending);
    sb_test_host_run_jobs(&self->host);
    sb_test_host_sync(&self->host, 0);
    assert_int_equal(expect(self, slow, SIBYL__REPLY__BODY_ANSWERS)->answers->count, 0);
    assert_int_equal(charged(self, 1), 3);
    sb_pipeline_release(slow);
    sb_pipeline_release(quick);
}

static void a_batch_overtaken_on_a_worker_finds_the_attempt_locked(void **state) {
    rig *self = *state;
    sb_job *pending;
    sb_pipeline *slow = stall_before_charging(self, &pending);
    sb_pipeline *quick = join(self, 0, "rationed", 2);
    say(self, quick, SIBYL__REQUEST__BODY_TEST, &(Sibyl__Empty)SIBYL__EMPTY__INIT);
    sb_test_host_run_jobs(&self->host);
    pending->finish(pending);
    assert_contains(expect(self, slow, SIBYL__REPLY__BODY_ERROR)->error->message, "locked");
    assert_int_equal(charged(self, 1), 0);
    sb_pipeline_release(slow);
    sb_pipeline_release(quick);
}

static void a_flood_adds_little_to_a_sync_that_others_wait_for(void **state) {
    rig *self = *state;
    sb_pipeline *waiting = join(self, 0, "rationed", 1), *flood = join(self, 1, "free", 1);
    ask(self, waiting, 0, 1);
    for (uint64_t position = 0; position < 60; position++)
        ask(self, flood, position, 50000); /* 6,250 bytes and a little; 42 pass 256 KiB */
    assert_int_equal(charged(self, 2), 42);
    sb_test_host_sync(&self->host, 0);
    sb_test_host_take_turns(&self->host);
    assert_int_equal(charged(self, 2), 60);
    sb_pipeline_release(waiting);
    sb_pipeline_release(flood);
}

int main(void) {
#define RIGGED(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        RIGGED(only_budgeted_answers_wait_for_the_disk),
        RIGGED(a_resent_query_waits_for_the_disk_too),
        RIGGED(a_failed_sync_lets_no_answer_out),
        RIGGED(a_batch_overtaken_on_a_worker_finds_the_budget_spent),
        RIGGED(a_batch_overtaken_on_a_worker_finds_the_attempt_locked),
        RIGGED(a_flood_adds_little_to_a_sync_that_others_wait_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
