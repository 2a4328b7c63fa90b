/* Built-in targets for lessons and first steps: the SOURCE `catalogue:NAME`. */
#pragma once

typedef struct {
    const char *name; /* NULL ends the list */
    const char *summary;
    const char *source; /* `regex:`, `formula:` or DOT text */
    const char *order;
} sb_exhibit;

extern const sb_exhibit sb_catalogue[];
