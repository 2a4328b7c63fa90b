/* What may be known of a machine without asking it anything: its kind and its alphabets. */
#pragma once

#include "common/base/names.h"
#include "common/base/status.h"
#include "common/model/machine.h"

typedef struct {
    sb_kind kind;
    uint32_t inputs;       /* symbols, or variables */
    sb_names input_names;  /* one an input; an OBDD may have none */
    sb_names output_names; /* a Mealy or Moore machine's */
} sb_signature;

sb_signature sb_signature_copy(const sb_signature *signature);
void sb_signature_free(sb_signature *signature);

/* Refuses counts past the limits and names that are not text, too long, or (of inputs) empty. */
sb_status sb_signature_check(const sb_signature *signature, sb_error *error);

/* Refuses a size that is past the limits, or too small to hold a start. Call it before allocating.
 */
sb_status sb_signature_check_size(const sb_signature *signature, uint64_t size, sb_error *error);

/* Checks one row as it would stand in a machine of `size` rows, all but an OBDD's order. */
sb_status sb_signature_check_row(const sb_signature *signature, uint32_t size, uint32_t row,
                                 const uint32_t *next, const uint32_t *labels, sb_error *error);

/* Checks a whole machine from outside. Every other function takes its machines as valid. */
sb_status sb_signature_check_machine(const sb_signature *signature, const sb_machine *machine,
                                     sb_error *error);

/* Refuses a symbol outside the alphabet, an assignment of the wrong size, or too long a word. */
sb_status sb_signature_check_word(const sb_signature *signature, sb_word word, sb_error *error);

/* The symbols that a word is charged for: its length, or an OBDD's variables. */
static inline size_t sb_signature_word_cost(const sb_signature *signature, sb_word word) {
    return sb_kind_reads_assignments(signature->kind) ? signature->inputs : word.length;
}

#define SB_NO_OUTPUT_NAME "?"

/* Lends an output's name, or SB_NO_OUTPUT_NAME. */
const char *sb_signature_output(const sb_signature *signature, uint32_t output);
