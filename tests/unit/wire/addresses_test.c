/* Only the judging of addresses: nothing here opens a socket. */
#include "client/remote/socket.h"
#include "tests/support/test.h"

#include <arpa/inet.h>
#include <stdlib.h>

static bool is_local(const char *text) {
    struct sockaddr_in narrow = {.sin_family = AF_INET};
    struct sockaddr_in6 wide = {.sin6_family = AF_INET6};
    if (inet_pton(AF_INET, text, &narrow.sin_addr) == 1)
        return sb_socket_is_local((struct sockaddr *)&narrow);
    assert_int_equal(inet_pton(AF_INET6, text, &wide.sin6_addr), 1);
    return sb_socket_is_local((struct sockaddr *)&wide);
}

static void only_this_machine_may_get_a_token_in_clear(void **state) {
    (void)state;
    assert_true(is_local("127.0.0.1") && is_local("127.9.9.9") && is_local("0.0.0.0"));
    assert_true(is_local("::1") && is_local("::"));
    assert_false(is_local("192.0.2.127") || is_local("2001:db8::1"));
    assert_false(is_local("::ffff:192.0.2.1"));
}

static void an_address_is_a_host_with_or_without_a_port(void **state) {
    (void)state;
    assert_true(sb_address_valid("host") && sb_address_valid("host:65535"));
    assert_true(sb_address_valid("[::1]") && sb_address_valid("[::1]:1"));
    assert_false(sb_address_valid("") || sb_address_valid("host:") || sb_address_valid("host:0"));
    assert_false(sb_address_valid("::1") || sb_address_valid("[::1]1") || sb_address_valid("[]"));
}

static void assert_site(const char *reached, bool secure, const char *expected) {
    char *site = sb_address_site(reached, "[::]:80", secure);
    assert_string_equal(site, expected);
    free(site);
}

static void a_site_has_the_host_that_was_reached_and_the_port_for_browsers(void **state) {
    (void)state;
    assert_site("host:1", true, "https://host:80");
    assert_site("host", false, "http://host:80");
    assert_site("[::1]:1", false, "http://[::1]:80");
    assert_site("[::1]", false, "http://[::1]:80");
    assert_site("0.0.0.0:1", false, "http://127.0.0.1:80");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_this_machine_may_get_a_token_in_clear),
        cmocka_unit_test(an_address_is_a_host_with_or_without_a_port),
        cmocka_unit_test(a_site_has_the_host_that_was_reached_and_the_port_for_browsers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
