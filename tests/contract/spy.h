/* A filter that checks what reaches the teacher, and fails the test where it is wrong. */
#pragma once

#include "common/oracle/oracle.h"

typedef struct {
    sb_oracle oracle;
    uint64_t digest;   /* of every query so far, in order */
    uint64_t longest;  /* counterexample */
    sb_machine shadow; /* the hypothesis, rebuilt from its changes alone */
} spy;

/* Release it with its `free`. */
spy spy_over(sb_oracle *below);
