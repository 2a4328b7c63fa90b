/* Options that several commands share. */
#pragma once

#include "client/arguments/args.h"
#include "client/import/source.h"
#include "common/teacher/teacher.h"

/* --budget, --no-equivalence, --counterexamples, --attempts and the rest. */
extern const sb_option sb_rule_options[];
sb_status sb_args_rules(const sb_args *args, sb_rules *rules, sb_error *error);

/* --output and --order. */
extern const sb_option sb_source_option_list[];

/* The seed of a run or a local source that is given none. */
enum {
    SB_DEFAULT_SEED = 1
};

/* Says what the reader completed or chose. `about` names the source where there are several. */
void sb_print_notes(const char *about, const sb_source *source);

/* What the source options say. */
sb_source_options sb_args_source_options(const sb_args *args, sb_key key);

/* Loads a SOURCE under those options and prints its notes. `key` serves a source with no seed. */
sb_status sb_args_source(const sb_args *args, const char *source, sb_key key, sb_source *loaded,
                         sb_error *error);

/* Refuses an output that is the source's own file. Either may be NULL. */
sb_status sb_check_source_kept(const char *source, const char *output, sb_error *error);

/* For --local: the SOURCE under the rules given, and its own key. */
sb_status sb_args_target(const sb_args *args, const char *source, sb_key key, sb_target **target,
                         sb_key *target_key, sb_error *error);

/* For a server's target: refuses what makes sense only with --local. */
sb_status sb_args_refuse_local(const sb_args *args, sb_error *error);
