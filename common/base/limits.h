/* Limits on models and words. Any other limit is declared beside the code that checks it.
 * `./run generate` makes docs/reference/limits.md from the comments that start with `Limit`. */
#pragma once

/* Limit (models): a model's states or nodes. */
#define SB_MAX_STATES 1000000U
/* Limit (models): a model's states times its symbols. */
#define SB_MAX_TRANSITIONS 32000000U
/* Limit (models): input symbols, and a Mealy or Moore machine's outputs. */
#define SB_MAX_SYMBOLS 65535U
/* Limit (models): an OBDD's variables. */
#define SB_MAX_VARIABLES 100000U
/* Limit (models): symbols since the last reset. */
#define SB_MAX_WORD 1000000U
/* Limit (models): bytes in the name of a symbol or variable. */
#define SB_MAX_NAME 4096U
/* Limit (files): bytes in a file that is read whole. */
#define SB_MAX_FILE (1024U << 20)
