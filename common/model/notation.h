/* Words and answers as people type and read them, and as JSON (docs/reference/models.md). */
#pragma once

#include "common/base/json.h"
#include "common/model/signature.h"

/* Appends the word that `typed` spells. Errors name the symbol and its place. */
sb_status sb_word_parse(const sb_signature *signature, const char *typed, sb_symbols *word,
                        sb_error *error);

/* Appends the word as sb_word_parse reads it. Names are not escaped. */
void sb_word_format(const sb_signature *signature, sb_word word, sb_text *text);

/* Appends "1" or "0" (the verdict), or the outputs with spaces between them. */
void sb_answer_format(const sb_signature *signature, sb_word answer, sb_text *text);

/* An array of names, or an OBDD's string of 0 and 1. */
json_t *sb_word_to_json(const sb_signature *signature, sb_word word);
sb_status sb_word_from_json(const sb_signature *signature, const json_t *json, sb_symbols *word,
                            sb_error *error);

/* The verdict as a boolean, or the array of outputs. */
json_t *sb_answer_to_json(const sb_signature *signature, sb_word answer);

json_t *sb_names_to_json(const sb_names *names);
/* The first few, with commas between them. The caller frees it. */
char *sb_names_listed(const sb_names *names);
