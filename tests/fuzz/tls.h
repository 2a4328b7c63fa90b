/* Both ends of a TLS connection, with the input as the network between them. Whatever it does, an
 * end receives only what the other sent; and if it only cuts the bytes into pieces, all of that. */
#pragma once

#include "common/wire/tls.h"
#include "tests/fuzz/fuzz.h"

typedef enum {
    DELIVER,
    SEND,
    FLIP,
    DROP,
    INJECT,
    ACTIONS
} action;

typedef struct {
    sb_tls *tls;
    sb_bytes wire; /* on its way to the other end */
    sb_bytes sent, received;
    bool failed;
} tls_end;

static void consume(sb_bytes *bytes, size_t size) {
    if (size)
        memmove(bytes->items, bytes->items + size, bytes->count -= size);
}

static void deliver(tls_end *from, tls_end *to, size_t size) {
    size = SB_MIN(size, from->wire.count);
    to->failed = to->failed || sb_tls_receive(to->tls, from->wire.items, size, &to->received,
                                              &to->wire, &(sb_error){0}) != SB_OK;
    consume(&from->wire, size);
    sb_bytes expected = {from->sent.items, SB_MIN(from->sent.count, to->received.count)};
    sb_fuzz_require(sb_fuzz_same(&expected, &to->received));
}

static void say(tls_end *from, size_t size) {
    if (from->failed || !sb_tls_ready(from->tls) || !size || from->sent.count > UINT16_MAX)
        return;
    size_t start = from->sent.count;
    sb_vec_resize(&from->sent, start + size);
    memset(from->sent.items + start, (int)size, size);
    from->failed = sb_tls_send(from->tls, from->sent.items + start, size, &from->wire,
                               &(sb_error){0}) != SB_OK;
}

/* A byte for the end and the action, and one for the amount. Gives whether it did harm. */
static bool act(tls_end ends[2], const uint8_t *move, size_t left) {
    tls_end *from = &ends[move[0] % 2], *to = &ends[1 - move[0] % 2];
    action chosen = move[0] / 2 % ACTIONS;
    if (chosen == DELIVER)
        deliver(from, to, 1U + move[1] * move[1]);
    else if (chosen == SEND)
        say(from, (size_t)move[1] * move[1]);
    else if (chosen == FLIP && move[1] < from->wire.count)
        from->wire.items[move[1]] ^= 1U << move[0] / 32;
    else if (chosen == DROP)
        consume(&from->wire, SB_MIN(move[1], from->wire.count));
    else if (chosen == INJECT)
        sb_vec_append(&from->wire, move + 2, SB_MIN(move[1], left));
    return chosen > SEND;
}

static const sb_tls_identity *server_identity(void) {
    static sb_tls_identity identity; /* slow to make, and never changed */
    sb_text certificate = {0}, key = {0};
    sb_error error;
    sb_fuzz_require(identity.key ||
                    (!sb_certificate_make(NULL, &certificate, &key, &error) &&
                     !sb_tls_identity_load(certificate.items, key.items, &identity, &error)));
    sb_vec_free(&certificate);
    sb_vec_free(&key);
    return &identity;
}

static void read_tls(const sb_fuzz_input *input) {
    bool pinned = input->text.count % 2 == 0, harmed = !pinned;
    tls_end ends[2] = {
        {sb_tls_connect(pinned ? &server_identity()->fingerprint : &(sb_fingerprint){"0"})},
        {sb_tls_accept(server_identity())}};
    deliver(&ends[1], &ends[0], 0);
    for (size_t at = 0; at + 2 <= input->text.count; at += 2)
        harmed |= act(ends, (const uint8_t *)input->text.items + at, input->text.count - at - 2);
    for (int turn = 0; turn < 4; turn++)
        deliver(&ends[turn % 2], &ends[1 - turn % 2], SIZE_MAX);
    sb_fuzz_require(pinned || !sb_tls_ready(ends[0].tls));
    for (int i = 0; i < 2; i++)
        sb_fuzz_require(harmed || (!ends[i].failed && sb_tls_ready(ends[i].tls) &&
                                   ends[i].received.count == ends[1 - i].sent.count));
    for (int i = 0; i < 2; i++) {
        sb_tls_free(ends[i].tls);
        sb_vec_free(&ends[i].wire);
        sb_vec_free(&ends[i].sent);
        sb_vec_free(&ends[i].received);
    }
}
