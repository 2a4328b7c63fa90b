/* From a SOURCE on the command line to a model, and from a model to a file. */
#pragma once

#include "common/base/random.h"
#include "common/base/text.h"
#include "common/model/model.h"
#include "common/rules/rules.h"

typedef struct {
    sb_key key;         /* for a source that has no `seed=` of its own */
    const char *output; /* a circuit's output, by name or as "#k"; NULL if none is picked */
    const char *order;  /* a variable order; NULL for the declared one */
    bool shared; /* they serve several sources, so `output` binds only where there is a choice */
    const char *labels; /* how to read a DOT file's labels, as `--labels` takes it; or NULL */
    const char *start;  /* a DOT file's start state; NULL for the one that it shows */
} sb_source_options;

typedef struct {
    sb_model model;        /* normalised */
    sb_key key;            /* sb_key_from_seed of its own seed, or else the options' key */
    bool has_care;         /* the file marks don't-cares */
    sb_machine care;       /* if so, the OBDD that is 1 outside them */
    sb_text notes;         /* what the reader chose or completed, a line each, safe to print */
    const char *generator; /* what made a random target; NULL for any other */
} sb_source;

/* On failure there is nothing to free. */
sb_status sb_source_load(const char *source, const sb_source_options *options, sb_source *loaded,
                         sb_error *error);
void sb_source_free(sb_source *source);

/* The rules, with the test that goes with the source's origin. */
sb_rules sb_source_rules(const sb_source *source, sb_rules rules);

/* Brings a source onto a task's inputs, where that keeps its meaning, so that sb_model_translate
 * takes it: a DFA rejects words with symbols that it lacks, and an OBDD whose variables are all
 * among the task's, by name, is rebuilt over those. Adds to the notes. */
sb_status sb_source_fit(sb_source *source, const sb_signature *task, sb_error *error);

/* Refuses an extension that names no format for this kind, before a long run is spent on it. */
sb_status sb_export_check(const char *path, sb_kind kind, sb_error *error);

/* Writes the machine in the format that the extension picks. */
sb_status sb_export(const char *path, const sb_signature *signature, const sb_machine *machine,
                    sb_error *error);
/* Appends what that would write. */
sb_status sb_export_text(const char *path, const sb_signature *signature, const sb_machine *machine,
                         sb_text *text, sb_error *error);
