/* xxHash, inlined: most keys are a few bytes, where the call would cost more than the hash. */
#pragma once

#ifndef __clang_analyzer__ /* the linter is to check our code, not xxHash's */
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>
