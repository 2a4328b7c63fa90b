/* What people mean by the labels on their arrows, whichever tool they drew with. */
#pragma once

#include "client/import/automata/diagram.h"

typedef enum {
    SB_READ_AS_LIST,
    SB_READ_AS_EMPTY,
    SB_READ_AS_WORD,
    SB_READ_AS_LETTERS,
    SB_READ_AS_RANGE,
    SB_READ_AS_SYMBOL,
    SB_READ_AS_PAIRS,
    SB_READ_AS_OUTPUT,
} sb_reading;

typedef struct {
    sb_diagram diagram;
    sb_source *loaded;
    unsigned remarked; /* a bit a reading */
} sb_sketch;

/* Notes the first label that was read in this way. */
void sb_sketch_remark(sb_sketch *sketch, sb_reading reading, const char *label, uint32_t line);

/* Whether the symbol is one of the names that people give the empty word. */
bool sb_spells_empty(const char *symbol);

/* Adds the arc with this symbol, or as an empty move if the symbol spells the empty word. */
void sb_sketch_add(sb_sketch *sketch, sb_arc arc, const char *symbol);
/* The same, with no such reading. */
void sb_sketch_add_exact(sb_sketch *sketch, sb_arc arc, const char *symbol);

/* Adds an arc for each symbol of a label that was read as a list. */
void sb_sketch_add_all(sb_sketch *sketch, sb_arc arc, const sb_names *symbols);

/* If the label is two or more single characters with `separator` between them, adds them to
 * `symbols` and gives their number, repeats included. Otherwise gives 0, and adds some or none. */
size_t sb_label_list(const char *label, char separator, sb_names *symbols);

/* Whether the label is made of ranges and single characters, as in `0..9`, `[A-z]` or `a-f,_`, with
 * at least one range. If so, `symbols` gains what they cover. */
bool sb_label_ranges(const char *label, sb_names *symbols);

/* The bytes of the longest declared symbol that starts here, or else of one character. */
size_t sb_label_symbol_size(const char *at, const sb_names *declared);

/* Just past the bracket that closes the one at `open`; NULL if none does. */
const char *sb_label_past_brackets(const char *open);

/* The first `sign` that stands outside brackets, or NULL. */
const char *sb_label_find(const char *label, const char *sign);

/* Adds the trimmed pieces between such separators, but for empty ones. */
void sb_label_split(const char *label, const char *separator, sb_names *pieces);
