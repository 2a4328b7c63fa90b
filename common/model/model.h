/* A machine with its names: what a model file holds. */
#pragma once

#include "common/model/signature.h"

typedef struct {
    sb_signature signature;
    sb_machine machine;
} sb_model;

sb_model sb_model_copy(const sb_model *model);
void sb_model_free(sb_model *model);

/* Minimises the machine, sorts the alphabets bytewise and drops unused outputs, so that equal
 * behaviour gives equal models. */
void sb_model_normalise(sb_model *model);

/* Drops an automaton's inputs that are not among `kept`, and normalises it. If that would leave
 * none, it changes nothing and gives false. */
bool sb_model_restrict(sb_model *model, const sb_names *kept);

/* The model's machine with its symbols renumbered as in `signature`, to stand as a hypothesis.
 * Outputs that `signature` lacks become SB_NO_OUTPUT. Another kind or input alphabet is refused,
 * naming the difference. */
sb_status sb_model_translate(const sb_model *model, const sb_signature *signature,
                             sb_machine *machine, sb_error *error);
