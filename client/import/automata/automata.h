/* Sources that give an automaton (docs/reference/formats.md). */
#pragma once

#include "client/import/reader.h"

/* A DOT file may also hold an OBDD that Sibyl wrote. */
sb_reader sb_read_dot, sb_read_jflap, sb_read_regex;
sb_writer sb_write_jflap;

/* As sb_read_regex, where these symbols of several characters may stand too. */
sb_status sb_read_regex_over(const char *text, const sb_names *long_symbols, sb_source *loaded,
                             sb_error *error);
