#include "common/base/random.h"
#include "common/wire/tls.h"
#include "tests/support/test.h"

typedef struct {
    sb_tls *tls;
    sb_bytes plain, wire; /* received, and yet to be carried */
} end;

static sb_tls_identity new_identity(void) {
    sb_text certificate = {0}, key = {0};
    sb_tls_identity identity;
    sb_error error;
    assert_ok(sb_certificate_make("example.org", &certificate, &key, &error), &error);
    assert_ok(sb_tls_identity_load(certificate.items, key.items, &identity, &error), &error);
    sb_vec_free(&certificate);
    sb_vec_free(&key);
    return identity;
}

static void free_end(end *side) {
    sb_tls_free(side->tls);
    sb_vec_free(&side->plain);
    sb_vec_free(&side->wire);
}

/* In pieces of up to `most` bytes, as a network might. */
static sb_status carry(end *from, end *to, sb_random *random, size_t most, sb_error *error) {
    size_t size = from->wire.count;
    from->wire.count = 0;
    for (size_t at = 0, piece; at < size; at += piece) {
        piece = 1 + sb_random_below(random, SB_MIN(most, size - at));
        SB_TRY(sb_tls_receive(to->tls, from->wire.items + at, piece, &to->plain, &to->wire, error));
    }
    return SB_OK;
}

static sb_status shake_hands(end *client, end *server, sb_random *random, size_t most,
                             sb_error *error) {
    SB_TRY(sb_tls_receive(client->tls, NULL, 0, &client->plain, &client->wire, error));
    assert_true(sb_tls_starts(client->wire.items[0]));
    while (client->wire.count) {
        SB_TRY(carry(client, server, random, most, error));
        SB_TRY(carry(server, client, random, most, error));
    }
    return SB_OK;
}

static void bytes_cross_however_they_are_cut_but_not_once_changed(void **state) {
    (void)state;
    sb_tls_identity identity = new_identity();
    sb_random random = sb_random_from(sb_key_from_seed(1));
    sb_bytes sent = {0};
    while (sent.count < 50000)
        sb_vec_push(&sent, (uint8_t)sb_random_bits(&random));
    for (size_t most = 1; most < 200000; most *= 10) {
        end client = {sb_tls_connect(&identity.fingerprint)}, server = {sb_tls_accept(&identity)};
        sb_error error;
        assert_ok(shake_hands(&client, &server, &random, most, &error), &error);
        assert_ok(sb_tls_send(client.tls, sent.items, sent.count, &client.wire, &error), &error);
        assert_ok(carry(&client, &server, &random, most, &error), &error);
        assert_int_equal(server.plain.count, sent.count);
        assert_memory_equal(server.plain.items, sent.items, sent.count);

        assert_ok(sb_tls_send(server.tls, sent.items, 100, &server.wire, &error), &error);
        server.wire.items[50] ^= 1;
        assert_int_equal(carry(&server, &client, &random, most, &error), SB_IO);
        assert_int_equal(client.plain.count, 0);
        free_end(&client);
        free_end(&server);
    }
    sb_vec_free(&sent);
    sb_tls_identity_free(&identity);
}

static void another_certificate_or_key_is_refused(void **state) {
    (void)state;
    sb_tls_identity expected = new_identity(), other = new_identity(), mixed;
    sb_random random = sb_random_from(sb_key_from_seed(1));
    end client = {sb_tls_connect(&expected.fingerprint)}, server = {sb_tls_accept(&other)};
    sb_error error;
    assert_int_equal(shake_hands(&client, &server, &random, SIZE_MAX, &error), SB_DENIED);
    assert_contains(error.message, other.fingerprint.hex);
    assert_false(sb_tls_ready(client.tls));
    assert_int_equal(sb_tls_identity_load(expected.certificate, other.key, &mixed, &error),
                     SB_INVALID);
    free_end(&client);
    free_end(&server);
    sb_tls_identity_free(&expected);
    sb_tls_identity_free(&other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_cross_however_they_are_cut_but_not_once_changed),
        cmocka_unit_test(another_certificate_or_key_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
