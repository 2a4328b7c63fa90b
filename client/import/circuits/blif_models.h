/* A BLIF file as statements, grouped into its models. */
#pragma once

#include "client/import/reader.h"

typedef struct {
    size_t first, count; /* in `words` */
    uint32_t line;
} sb_blif_statement;

typedef struct {
    const char *name;
    size_t first, end; /* in `statements` */
    size_t words;
    sb_names inputs, outputs;
    uint32_t table_line; /* of a KISS2 state table; 0 if it has none */
    bool used;           /* by a `.subckt` */
} sb_blif_model;

typedef struct {
    SB_VEC(char *) words;
    SB_VEC(sb_blif_statement) statements;
    SB_VEC(sb_blif_model) models; /* at least one */
    sb_names names;               /* of the models, in step with them */
} sb_blif_file;

/* The words point into `text`, which is cut up. */
sb_blif_file sb_blif_split(char *text);
void sb_blif_file_free(sb_blif_file *file);

/* The first model that is no part of another. */
uint32_t sb_blif_top(const sb_blif_file *file, sb_source *loaded);
