/* Sources that give a DFA or a Mealy machine (docs/reference/formats.md). */
#pragma once

#include "client/import/reader.h"

/* A DOT file may also hold an OBDD that Sibyl wrote. */
sb_reader sb_read_dot, sb_read_jflap, sb_read_regex;
sb_writer sb_write_jflap;
