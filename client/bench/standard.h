/* The standard suites, built into the program. */
#pragma once

#include <stddef.h>

/* NULL past the last. */
const char *sb_standard_suite_name(size_t index);

/* Lends its JSON text; NULL if there is none of that name. */
const char *sb_standard_suite(const char *name);
