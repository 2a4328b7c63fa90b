/* Limits on models and words; docs/limits.md lists them with the server's own. */
#pragma once

#define SB_MAX_STATES 1000000U /* states or nodes */
#define SB_MAX_TRANSITIONS 32000000U
#define SB_MAX_SYMBOLS 65535U /* inputs, and a Mealy machine's outputs */
#define SB_MAX_VARIABLES 100000U
#define SB_MAX_WORD 1000000U /* symbols since the last reset */
#define SB_MAX_NAME 4096U    /* bytes in the name of a symbol or variable */
#define SB_MAX_FILE (1024U << 20)
