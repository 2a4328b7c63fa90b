/* A listening socket. */
#pragma once

#include "common/base/status.h"

#include <stdbool.h>

typedef struct {
    int socket;
    bool loopback;
    char host[256];    /* as it was given */
    char address[128]; /* "HOST:PORT" in numbers, with the port that was picked */
} sb_endpoint;

/* Binds "HOST:PORT" or "[IPV6]:PORT" and listens; the socket does not block. */
sb_status sb_endpoint_open(const char *address, sb_endpoint *endpoint, sb_error *error);
