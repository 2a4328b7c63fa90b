/* cmocka, with the headers that it expects before it. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/base/status.h"

#include <string.h>

#define assert_ok(call, error)                                                                     \
    do {                                                                                           \
        if ((call) != SB_OK)                                                                       \
            fail_msg("%s", (error)->message);                                                      \
    } while (0)

#define assert_contains(text, piece)                                                               \
    do {                                                                                           \
        if (!strstr(text, piece))                                                                  \
            fail_msg("\"%s\" lacks \"%s\"", text, piece);                                          \
    } while (0)
