/* Frames on three connections to one server, with jobs, syncs and hang-ups in any order. Afterwards
 * a restart, from the checkpoint or from the journal alone, must bring back exactly the same
 * attempts.
 *
 * The input is a run of moves: a byte for the connection and what else happens, a byte of length,
 * and a message of that length. */
#include "common/record/framing.h"
#include "server/ledger/checkpoint.h"
#include "server/store/store.h"
#include "tests/fuzz/caller.h"
#include "tests/fuzz/fuzz.h"

#include <unistd.h>

enum {
    CONNECTIONS = 3, /* the organiser's, then two of one team */
    UNFRAMED = 1 << 2,
    HOLD_JOBS = 1 << 3,
    HOLD_SYNC = 1 << 4,
    HANG_UP = 1 << 5,
    END_INPUT = 1 << 6,
    PADDED = 1 << 7
};

typedef struct {
    sb_test_host host;
    char tokens[2][SB_TOKEN_SIZE];
    sb_pipeline *pipelines[CONNECTIONS];
    sb_bytes bytes;
} game;

static void connect_anew(game *self, size_t index) {
    if (self->pipelines[index])
        sb_pipeline_release(self->pipelines[index]);
    self->pipelines[index] = greet(&self->host, self->tokens[index > 0]);
}

/* Its stamp is then its id alone, which an input can name. */
static void add_live(game *self, const char *name, const char *shape, sb_liveness live) {
    sb_rules rules = sb_rules_default();
    rules.live = live;
    sb_test_host_add(&self->host, name, shape, rules);
    sb_ledger_target(&self->host.server->ledger, name)->added = 0;
}

static void set_up(game *self) {
    sb_error error;
    sb_test_host_init(&self->host);
    sb_fuzz_require(sb_test_host_open(&self->host, &error) == SB_OK);
    sb_ledger *ledger = &self->host.server->ledger;
    sb_ledger_reissue(ledger, ledger->teams.items[0], self->tokens[0], &error);
    sb_test_host_enrol(&self->host, "t", self->tokens[1]);
    sb_rules rules = sb_rules_default();
    sb_test_host_add(&self->host, "o", "obdd:n=5,m=4", rules);
    rules.counterexamples = SB_POLICY_SHORTEST;
    sb_test_host_add(&self->host, "d", "dfa:n=3,k=2", rules);
    rules.budget = rules.equivalence_budget = rules.attempts = 3;
    sb_test_host_add(&self->host, "m", "mealy:n=2,k=2,outputs=2", rules);
    add_live(self, "l", "mealy:n=2,k=2,outputs=2", SB_LIVE_MODELLED);
    add_live(self, "u", "dfa:n=1,k=2", SB_LIVE_UNMODELLED);
    for (size_t i = 0; i < CONNECTIONS; i++)
        connect_anew(self, i);
}

/* Padding is an unknown field of 64 KiB, with which a request is read on a worker. */
static void send_message(sb_pipeline *pipeline, uint8_t flags, const uint8_t *message,
                         uint8_t size) {
    static const uint8_t padding[1 << 16] = {0xFA, 0x7F, 0xFB, 0xFF, 0x03};
    bool padded = flags & PADDED;
    if (!(flags & UNFRAMED))
        sb_pipeline_receive(pipeline, (uint8_t[]){0, padded, 0, size}, SB_FRAME_HEADER);
    sb_pipeline_receive(pipeline, message, size);
    if (padded)
        sb_pipeline_receive(pipeline, padding, sizeof padding);
}

static void move(game *self, uint8_t flags, const uint8_t *message, uint8_t size) {
    size_t index = flags % UNFRAMED % CONNECTIONS;
    sb_pipeline *pipeline = self->pipelines[index];
    send_message(pipeline, flags, message, size);
    if (flags & END_INPUT)
        sb_pipeline_end_input(pipeline);
    sb_test_host_take_turns(&self->host);
    if (!(flags & HOLD_JOBS))
        sb_test_host_run_jobs(&self->host);
    if (!(flags & HOLD_SYNC))
        sb_test_host_sync(&self->host, 0);
    drop_replies(pipeline);
    if (flags & HANG_UP || sb_pipeline_is_over(pipeline))
        connect_anew(self, index);
}

static void describe_attempts(const sb_ledger *ledger, sb_bytes *bytes) {
    for (size_t i = 0; i < ledger->attempts.count; i++)
        sb_progress_encode(ledger->attempts.items[i], bytes);
}

static void check_restart(game *self) {
    sb_bytes after = {0};
    sb_fuzz_require(sb_test_host_open(&self->host, &(sb_error){0}) == SB_OK);
    describe_attempts(&self->host.server->ledger, &after);
    sb_fuzz_require(sb_fuzz_same(&after, &self->bytes));
    sb_vec_free(&after);
    sb_test_host_close(&self->host);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    game self = {0};
    set_up(&self);
    for (size_t at = 0; at + 2 <= size && at + 2 + data[at + 1] <= size; at += 2 + data[at + 1])
        move(&self, data[at], data + at + 2, data[at + 1]);
    for (size_t i = 0; i < CONNECTIONS; i++)
        sb_pipeline_release(self.pipelines[i]);
    self.host.server->stopping = true; /* so that nothing goes on waiting for a lender */
    sb_test_host_settle(&self.host);
    describe_attempts(&self.host.server->ledger, &self.bytes);
    bool pruned = self.host.server->ledger.journal->floor > SB_JOURNAL_HEADER;
    sb_test_host_close(&self.host);
    char *database = sb_format("%s/" SB_DATABASE_FILE, self.host.folder);
    if (!pruned && size % 2)
        unlink(database);
    check_restart(&self);
    free(database);
    sb_vec_free(&self.bytes);
    sb_test_host_free(&self.host);
    return 0;
}
