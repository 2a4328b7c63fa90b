/* From HOST:PORT to a socket that listens. */
#include "server/net/endpoint.h"

#include "common/base/text.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <unistd.h>

static sb_status resolve(const char *address, sb_endpoint *endpoint, struct addrinfo **found,
                         sb_error *error) {
    const char *colon = strrchr(address, ':');
    uint64_t port;
    if (!colon || colon == address || !sb_parse_number(colon + 1, &port) || port > UINT16_MAX)
        return sb_fail(error, SB_USAGE, "`%s` is not HOST:PORT, such as 127.0.0.1:7411", address);
    int brackets = *address == '[' && colon[-1] == ']';
    snprintf(endpoint->host, sizeof endpoint->host, "%.*s", (int)(colon - address) - 2 * brackets,
             address + brackets);
    int code = getaddrinfo(endpoint->host, colon + 1,
                           &(struct addrinfo){.ai_socktype = SOCK_STREAM}, found);
    if (code)
        return sb_fail(error, SB_IO, "cannot listen on %s: %s", address, gai_strerror(code));
    return SB_OK;
}

static bool is_loopback(const struct sockaddr *address) {
    if (address->sa_family == AF_INET6)
        return IN6_IS_ADDR_LOOPBACK(&((const struct sockaddr_in6 *)address)->sin6_addr);
    return ntohl(((const struct sockaddr_in *)address)->sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
}

/* On failure, errno says why. */
static bool listen_on(const struct addrinfo *place, sb_endpoint *endpoint) {
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    char host[INET6_ADDRSTRLEN + 16], port[8];
    int on = 1, file = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    endpoint->socket = file;
    endpoint->loopback = is_loopback(place->ai_addr);
    if (file < 0 || setsockopt(file, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) ||
        bind(file, place->ai_addr, place->ai_addrlen) || listen(file, SOMAXCONN) ||
        getsockname(file, (struct sockaddr *)&bound, &size) ||
        getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV))
        return false;
    snprintf(endpoint->address, sizeof endpoint->address,
             place->ai_family == AF_INET6 ? "[%s]:%s" : "%s:%s", host, port);
    return true;
}

sb_status sb_endpoint_open(const char *address, sb_endpoint *endpoint, sb_error *error) {
    struct addrinfo *found;
    SB_TRY(resolve(address, endpoint, &found, error));
    sb_status status = SB_OK;
    if (!listen_on(found, endpoint)) {
        status = sb_fail(error, SB_IO, "cannot listen on %s: %s%s", address, strerror(errno),
                         errno == EADDRINUSE ? "; pick another port, or 0 for any free one" : "");
        if (endpoint->socket >= 0)
            close(endpoint->socket);
    }
    freeaddrinfo(found);
    return status;
}
