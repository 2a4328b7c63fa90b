/* Resolves an address, and connects to it within a deadline. */
#include "client/remote/socket.h"

#include "common/base/clock.h"
#include "common/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <unistd.h>

static const char default_port[] = "7411";

enum {
    PROBE_SECONDS = 10,   /* between keep-alive probes */
    DEAD_AFTER_MS = 40000 /* the time of three lost probes */
};

sb_status sb_deadline_check(sb_deadline *deadline, sb_error *error) {
    double now = sb_seconds();
    if (sb_stop_is_set(deadline->stop) && !deadline->stop_by)
        deadline->stop_by = now + SB_STOP_GRACE;
    if (deadline->stop_by && now > deadline->stop_by)
        return sb_fail(error, SB_INTERRUPTED, "interrupted while waiting for the server");
    if (deadline->answer_by && now > deadline->answer_by)
        return sb_fail(error, SB_IO, "it gave no answer in %d seconds", SB_GREETING_TIME);
    return SB_OK;
}

/* Cuts the address in place. */
static bool split_address(char *address, const char **host, const char **port) {
    bool bracketed = *address == '[';
    char *rest = address + strcspn(address, bracketed ? "]" : ":");
    if (bracketed && *rest != ']')
        return false;
    if (bracketed)
        *rest++ = '\0';
    if (*rest && *rest != ':')
        return false;
    *port = *rest ? rest + 1 : default_port;
    *rest = '\0';
    *host = address + bracketed;
    uint64_t number;
    return **host && sb_parse_number(*port, &number) && number && number <= UINT16_MAX;
}

bool sb_address_valid(const char *address) {
    char *copy = sb_strdup(address);
    const char *host, *port;
    bool valid = split_address(copy, &host, &port);
    free(copy);
    return valid;
}

char *sb_address_site(const char *reached, const char *http, bool secure) {
    if (sb_starts_with(reached, "0.0.0.0") || sb_starts_with(reached, "[::]"))
        reached = "127.0.0.1";
    size_t host = *reached == '[' ? strcspn(reached, "]") + 1 : strcspn(reached, ":");
    const char *port = strrchr(http, ':');
    return sb_format("%s://%.*s%s", secure ? "https" : "http", (int)host, reached,
                     port ? port : "");
}

static sb_status resolve(const char *address, struct addrinfo **found, sb_error *error) {
    char *copy = sb_strdup(address);
    const char *host, *port;
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    bool well_formed = split_address(copy, &host, &port);
    int failure = well_formed ? getaddrinfo(host, port, &hints, found) : 0;
    free(copy);
    if (!well_formed)
        return sb_fail(error, SB_USAGE, "an address is HOST:PORT, with a port from 1 to 65535");
    return failure ? sb_fail(error, SB_IO, "%s", gai_strerror(failure)) : SB_OK;
}

static sb_status reach(int fd, const struct addrinfo *peer, sb_deadline *deadline,
                       sb_error *error) {
    if (connect(fd, peer->ai_addr, peer->ai_addrlen) != 0 && errno != EINPROGRESS)
        return sb_fail(error, SB_IO, "%s", strerror(errno));
    struct pollfd ready = {.fd = fd, .events = POLLOUT};
    while (poll(&ready, 1, SB_TICK_MS) <= 0)
        SB_TRY(sb_deadline_check(deadline, error));
    int failure = 0;
    getsockopt(fd, SOL_SOCKET, SO_ERROR, &failure, &(socklen_t){sizeof failure});
    return failure ? sb_fail(error, SB_IO, "%s", strerror(failure)) : SB_OK;
}

static void set_option(int fd, int level, int name, int value) {
    setsockopt(fd, level, name, &value, sizeof value);
}

/* Reads block, for a tick at most: that spares each round trip a call to poll. */
static void tune(int fd) {
    const struct timeval tick = {.tv_usec = SB_TICK_MS * 1000L};
    fcntl(fd, F_SETFL, 0);
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &tick, sizeof tick);
    set_option(fd, IPPROTO_TCP, TCP_NODELAY, true);
    set_option(fd, SOL_SOCKET, SO_KEEPALIVE, true);
    set_option(fd, IPPROTO_TCP, TCP_KEEPIDLE, PROBE_SECONDS);
    set_option(fd, IPPROTO_TCP, TCP_KEEPINTVL, PROBE_SECONDS);
    set_option(fd, IPPROTO_TCP, TCP_USER_TIMEOUT, DEAD_AFTER_MS);
}

bool sb_socket_is_local(const struct sockaddr *peer) {
    if (peer->sa_family == AF_INET6) {
        const struct in6_addr *address = &((const struct sockaddr_in6 *)peer)->sin6_addr;
        return IN6_IS_ADDR_LOOPBACK(address) || IN6_IS_ADDR_UNSPECIFIED(address);
    }
    in_addr_t address = ntohl(((const struct sockaddr_in *)peer)->sin_addr.s_addr);
    return address >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET || address == INADDR_ANY;
}

static sb_status connect_to(const struct addrinfo *peer, sb_deadline *deadline, int *socket_out,
                            sb_error *error) {
    int fd = socket(peer->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return sb_fail(error, SB_IO, "%s", strerror(errno));
    deadline->answer_by = sb_seconds() + SB_GREETING_TIME;
    sb_status status = reach(fd, peer, deadline, error);
    deadline->answer_by = 0;
    if (status != SB_OK) {
        close(fd);
        return status;
    }
    tune(fd);
    *socket_out = fd;
    return SB_OK;
}

sb_status sb_socket_connect(const char *address, bool local, sb_deadline *deadline, int *socket_out,
                            sb_error *error) {
    struct addrinfo *found = NULL;
    SB_TRY(resolve(address, &found, error));
    sb_status status = SB_IO;
    for (const struct addrinfo *peer = found; peer && status == SB_IO; peer = peer->ai_next)
        status = !local || sb_socket_is_local(peer->ai_addr)
                     ? connect_to(peer, deadline, socket_out, error)
                     : sb_fail(error, SB_DENIED,
                               "the token would cross the network unencrypted. Use `sibyl join "
                               "INVITATION` or --fingerprint, or on a closed network --plaintext");
    freeaddrinfo(found);
    return status;
}
