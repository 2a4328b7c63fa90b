/* Sources that give an OBDD (docs/reference/formats.md).
 *
 * Every declared input is a variable. The outputs of latches are further variables, after the
 * inputs. */
#pragma once

#include "client/import/circuits/netlist.h"

sb_circuit_reader sb_read_aiger, sb_read_bench, sb_read_blif, sb_read_cnf, sb_read_formula,
    sb_read_pla;
sb_writer sb_write_blif;

/* Reads a netlist, and builds the OBDD of the output and under the order that the options pick. */
sb_status sb_circuit_load(sb_circuit_reader *read, const sb_input *input, sb_source *loaded,
                          sb_error *error);

/* Rebuilds a loaded OBDD under an order as `--order` takes it. */
sb_status sb_circuit_reorder(sb_source *loaded, const char *order, sb_error *error);

/* Rebuilds it over exactly these variables, among which are all its own. */
sb_status sb_circuit_rebase(sb_source *loaded, const sb_names *variables, sb_error *error);

/* The variables' names, with x0, x1 and so on where there are none. */
sb_names sb_variable_names(const sb_signature *signature);

/* What makes Yosys write only the gates and latches that BLIF itself has. */
#define SB_YOSYS_STEPS "synth -flatten -auto-top; async2sync; dffunmap"

/* Starts a first line of BLIF that maps inputs, in JSON, to names that the format cannot spell. */
#define SB_BLIF_TRUE_NAMES "# true names: "
