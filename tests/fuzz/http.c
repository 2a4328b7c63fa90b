/* Requests to the HTTP port, through libmicrohttpd, each on a connection of its own. In the input,
 * a few bytes stand for what a mutation could not guess. */
#include "server/http/port.h"
#include "server/registry.h"
#include "tests/fuzz/tokens.h"
#include "tests/support/host.h"

#include <netinet/in.h>
#include <stdio.h>

enum {
    ORGANISER_TOKEN = 1,
    TEAM_TOKEN,
    FIRST_TOKEN, /* of those that replies held, as a lecturer's is */
    LAST_TOKEN,
    ZULU_KEY,
    LAB_CODE,
    OWN_CODE,    /* of a roster's first student */
    BODY_LENGTH, /* of what follows the blank line */
    NEXT_REQUEST = '\f',
    TURNS = 4
};

typedef struct {
    sb_test_host host;
    uv_loop_t loop;
    sb_http *http;
    char secrets[BODY_LENGTH][SB_TOKEN_SIZE];
} site;

static void set_up(site *self) {
    sb_error error;
    sb_test_host_init(&self->host);
    sb_fuzz_require(sb_test_host_open(&self->host, &error) == SB_OK);
    sb_server *server = self->host.server;
    server->listen_address = server->http_address = "127.0.0.1:1";
    sb_ledger_reissue(&server->ledger, server->ledger.teams.items[0],
                      self->secrets[ORGANISER_TOKEN], &error);
    sb_test_host_enrol(&self->host, "t", self->secrets[TEAM_TOKEN]);
    sb_test_host_add(&self->host, "d", "dfa:n=3,k=2", sb_rules_default());
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
    sb_fuzz_require(
        !bind(listener, &(struct sockaddr){AF_UNIX}, sizeof(sa_family_t)) && !listen(listener, 1) &&
        !uv_loop_init(&self->loop) &&
        !sb_http_start(server, &self->loop, listener, NULL, sb_all_routes, &self->http, &error));
}

static sb_text expand(const site *self, const uint8_t *at, const uint8_t *end, size_t body_length) {
    sb_text text = {0};
    for (; at < end; at++)
        if (*at && *at < BODY_LENGTH)
            sb_text_add(&text, self->secrets[*at]);
        else if (*at == BODY_LENGTH)
            sb_text_add_number(&text, body_length);
        else
            sb_text_add_bytes(&text, at, 1);
    return text;
}

static sb_text spell_request(const site *self, const uint8_t *at, const uint8_t *end) {
    const uint8_t *blank = memmem(at, (size_t)(end - at), "\r\n\r\n", 4);
    sb_text body = expand(self, blank ? blank + 4 : end, end, 0);
    sb_text request = expand(self, at, end, body.count);
    sb_vec_free(&body);
    return request;
}

static void remember(const json_t *reply, const char *key, char secret[SB_TOKEN_SIZE]) {
    const char *told = sb_json_text(reply, key);
    if (told)
        snprintf(secret, SB_TOKEN_SIZE, "%s", told);
}

static void read_reply(site *self, int client) {
    char text[4096] = "";
    recv(client, text, sizeof text - 1, 0);
    json_t *reply = json_loads(strchrnul(text, '{'), 0, NULL);
    remember(reply, "token", self->secrets[*self->secrets[FIRST_TOKEN] ? LAST_TOKEN : FIRST_TOKEN]);
    remember(reply, "key", self->secrets[ZULU_KEY]);
    remember(reply, "code", self->secrets[LAB_CODE]);
    remember(json_array_get(json_object_get(reply, "students"), 0), "code",
             self->secrets[OWN_CODE]);
    json_decref(reply);
}

static void send_request(site *self, const sb_text *request) {
    int ends[2];
    struct sockaddr_in peer = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    sb_fuzz_require(!socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends));
    send(ends[0], request->items, request->count, 0);
    MHD_add_connection(self->http->daemon, ends[1], (struct sockaddr *)&peer, sizeof peer);
    for (int turn = 0; turn < TURNS; turn++) {
        uv_run(&self->loop, UV_RUN_NOWAIT);
        sb_test_host_settle(&self->host);
    }
    read_reply(self, ends[0]);
    close(ends[0]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    site self = {0};
    signal(SIGPIPE, SIG_IGN);
    set_up(&self);
    for (const uint8_t *at = data, *end; at < data + size; at = end + 1) {
        end = memchr(at, NEXT_REQUEST, (size_t)(data + size - at));
        end = end ? end : data + size;
        sb_text request = spell_request(&self, at, end);
        send_request(&self, &request);
        sb_vec_free(&request);
    }
    sb_http_stop(self.http);
    sb_test_host_settle(&self.host);
    uv_run(&self.loop, UV_RUN_DEFAULT);
    sb_fuzz_require(uv_loop_close(&self.loop) == 0);
    sb_test_host_close(&self.host);
    sb_test_host_free(&self.host);
    return 0;
}
