/* Keeps one membership request in flight on each of many loopback connections, and prints the rate
 * and the delays as JSON.
 *
 *   load PORT TARGET CONNECTIONS WORDS REQUESTS SECONDS FINGERPRINT|- [TOKEN...]
 *
 * Words have 20 random symbols. It stops after REQUESTS or SECONDS. Connections take
 * the tokens in turn; with no token, the other end is taken for an echo. */
#include "common/base/clock.h"
#include "common/base/random.h"
#include "common/wire/tls.h"
#include "common/wire/words.h"

#include <arpa/inet.h>
#include <err.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    WORD_LENGTH = 20,
    FIRST_TOKEN = 8
};

typedef struct {
    int socket;
    sb_tls *tls;
    sb_bytes input;
    uint64_t position;
    double sent;
} peer;

typedef struct {
    bool echo;
    uint32_t symbols; /* of the target */
    sb_random random;
    sb_arena batch_arena, arena;
    Sibyl__Words *batch;
    sb_bytes frame, wire;
    SB_VEC(double) delays;
} load;

static void flush(const peer *to, sb_bytes *bytes) {
    if (bytes->count && write(to->socket, bytes->items, bytes->count) != (ssize_t)bytes->count)
        err(1, "write");
    bytes->count = 0;
}

static void send_request(load *self, peer *to, const Sibyl__Request *request) {
    sb_error error;
    to->sent = sb_seconds();
    sb_frame_add(&self->frame, &request->base);
    if (to->tls && sb_tls_send(to->tls, self->frame.items, self->frame.count, &self->wire, &error))
        errx(1, "%s", error.message);
    flush(to, to->tls ? &self->wire : &self->frame);
    self->frame.count = 0;
}

static void take_in(load *self, peer *from, const uint8_t *bytes, size_t size) {
    sb_error error;
    if (!from->tls)
        sb_vec_append(&from->input, bytes, size);
    else if (sb_tls_receive(from->tls, bytes, size, &from->input, &self->wire, &error))
        errx(1, "%s", error.message);
    flush(from, &self->wire);
}

static void read_some(load *self, peer *from) {
    uint8_t bytes[1 << 16];
    ssize_t size = read(from->socket, bytes, sizeof bytes);
    if (size <= 0)
        errx(1, "the server hung up");
    take_in(self, from, bytes, (size_t)size);
}

/* Whether a whole reply has come. */
static bool read_reply(load *self, peer *from) {
    sb_error error;
    size_t size;
    Sibyl__Reply *reply;
    read_some(self, from);
    if (!from->input.count ||
        sb_frame_measure(from->input.items, from->input.count, SB_MAX_FRAME, &size, &error) ||
        from->input.count < size)
        return false;
    from->input.count = 0;
    if (self->echo)
        return true;
    sb_arena_reset(&self->arena);
    if (sb_frame_read_reply(&self->arena, from->input.items, size, &reply, &error))
        errx(1, "%s", error.message);
    if (reply->body_case == SIBYL__REPLY__BODY_ERROR)
        errx(1, "%s", reply->error->message);
    if (reply->body_case == SIBYL__REPLY__BODY_OPENED)
        self->symbols = reply->opened->status->task->signature->inputs;
    if (reply->body_case == SIBYL__REPLY__BODY_ANSWERS)
        from->position += reply->answers->count;
    return true;
}

static void exchange(load *self, peer *with, const Sibyl__Request *request) {
    send_request(self, with, request);
    while (!read_reply(self, with)) {
    }
}

static void open_attempt(load *self, peer *with, char *token, char *target) {
    Sibyl__Hello hello = SIBYL__HELLO__INIT;
    Sibyl__Open open = SIBYL__OPEN__INIT;
    Sibyl__Request request = SIBYL__REQUEST__INIT;
    hello.version = SB_PROTOCOL_VERSION;
    hello.token = token;
    request.body_case = SIBYL__REQUEST__BODY_HELLO;
    request.hello = &hello;
    exchange(self, with, &request);
    open.target = target;
    open.session = sb_random_bits(&self->random);
    request.body_case = SIBYL__REQUEST__BODY_OPEN;
    request.open = &open;
    exchange(self, with, &request);
}

static void connect_to(load *self, peer *with, uint64_t port, const char *fingerprint) {
    struct sockaddr_in address = {AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}};
    with->socket = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(with->socket, (struct sockaddr *)&address, sizeof address) != 0)
        err(1, "connect");
    setsockopt(with->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    sb_fingerprint pinned;
    if (sb_fingerprint_parse(fingerprint, &pinned, &(sb_error){0}) != SB_OK)
        return;
    with->tls = sb_tls_connect(&pinned);
    for (take_in(self, with, NULL, 0); !sb_tls_ready(with->tls);)
        read_some(self, with);
}

static void ask(load *self, peer *to) {
    Sibyl__Membership membership = SIBYL__MEMBERSHIP__INIT;
    Sibyl__Request request = SIBYL__REQUEST__INIT;
    membership.position = to->position;
    membership.words = self->batch;
    request.body_case = SIBYL__REQUEST__BODY_MEMBERSHIP;
    request.membership = &membership;
    send_request(self, to, &request);
}

static void draw_batch(load *self, size_t count) {
    sb_words words = {0};
    for (size_t i = 1; i <= count * WORD_LENGTH; i++) {
        sb_vec_push(&words.symbols, (sb_symbol)sb_random_below(&self->random, self->symbols));
        if (i % WORD_LENGTH == 0)
            sb_words_end(&words);
    }
    self->batch = sb_wire_words(&self->batch_arena, &(sb_signature){SB_DFA, self->symbols},
                                sb_slice_all(&words));
}

static void run(load *self, peer *peers, size_t count, uint64_t requests, double deadline) {
    int poller = epoll_create1(0);
    for (size_t i = 0; i < count; i++) {
        epoll_ctl(poller, EPOLL_CTL_ADD, peers[i].socket,
                  &(struct epoll_event){EPOLLIN, {.ptr = &peers[i]}});
        ask(self, &peers[i]);
    }
    for (size_t sent = count; self->delays.count < sent;) {
        struct epoll_event events[256];
        for (int i = 0, ready = epoll_wait(poller, events, SB_COUNT(events), -1); i < ready; i++) {
            peer *from = events[i].data.ptr;
            if (!read_reply(self, from))
                continue;
            double now = sb_seconds();
            sb_vec_push(&self->delays, now - from->sent);
            if (sent < requests && now < deadline) {
                sent++;
                ask(self, from);
            }
        }
    }
}

static int ascending(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static void report(load *self, double seconds) {
    double *delays = self->delays.items;
    size_t count = self->delays.count;
    if (!count)
        errx(1, "nothing was asked");
    qsort(delays, count, sizeof *delays, ascending);
    printf("{\"requests\": %zu, \"rate\": %f, \"median\": %g, \"p99\": %g, \"worst\": %g}\n", count,
           (double)(count * self->batch->n_lengths) / seconds, delays[count / 2],
           delays[count * 99 / 100], delays[count - 1]);
}

static uint64_t number(const char *text) {
    uint64_t value;
    if (!sb_parse_number(text, &value))
        errx(2, "`%s` is not a number", text);
    return value;
}

int main(int count, char **words) {
    if (count < FIRST_TOKEN)
        errx(2,
             "usage: load PORT TARGET CONNECTIONS WORDS REQUESTS SECONDS FINGERPRINT|- [TOKEN...]");
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    load self = {count == FIRST_TOKEN, .symbols = 2, .random = sb_random_from(sb_key_fresh())};
    size_t connections = number(words[3]);
    peer *peers = sb_alloc(connections, sizeof *peers);
    for (size_t i = 0; i < connections; i++) {
        connect_to(&self, &peers[i], number(words[1]), words[7]);
        if (count > FIRST_TOKEN)
            open_attempt(&self, &peers[i], words[FIRST_TOKEN + i % (size_t)(count - FIRST_TOKEN)],
                         words[2]);
    }
    draw_batch(&self, number(words[4]));
    double started = sb_seconds();
    run(&self, peers, connections, number(words[5]), started + (double)number(words[6]));
    report(&self, sb_seconds() - started);
    return 0;
}
