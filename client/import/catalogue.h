/* Built-in targets for lessons and first steps: the SOURCE `catalogue:NAME`. */
#pragma once

typedef struct {
    const char *name; /* NULL ends the list */
    const char *summary;
    const char *source; /* `regex:`, `formula:` or DOT text */
    const char *order;
} sb_catalogue_entry;

extern const sb_catalogue_entry sb_catalogue[];
