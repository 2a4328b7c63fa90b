/* Model JSON (docs/reference/models.md). */
#pragma once

#include "common/base/json.h"
#include "common/model/model.h"

/* A valid model, as written: not minimised or sorted. On failure there is nothing to free. */
sb_status sb_model_from_json(const json_t *json, sb_model *model, sb_error *error);

/* Appends the model on one line. */
void sb_model_write_json(const sb_signature *signature, const sb_machine *machine, sb_text *text);

/* The same as a value, which the caller releases. */
json_t *sb_model_to_json(const sb_signature *signature, const sb_machine *machine);
