/* Learning a live system: its answers kept on disk, checked before they are trusted, and repaired
 * where noise got into them.
 *
 *     learner ── cache ── referee ── asker ── system ── instances
 *                             └─ votes ─┴─ file, log, counts */
#pragma once

#include "client/system/settings.h"
#include "common/learn/driver.h"

typedef struct sb_live sb_live;

typedef struct {
    const char *path;               /* of the answers; NULL for the usual place */
    bool no_cache;                  /* keep no answers on disk, and ask every word that comes */
    void (*note)(const char *text); /* tells the user of a system that has changed */
} sb_live_options;

/* Borrows the settings and the error, and starts nothing yet. Free `*opened` whatever the result.
 */
sb_status sb_live_open(const sb_system_settings *settings, const sb_rules *rules,
                       const sb_live_options *options, sb_live **opened, sb_error *error);
void sb_live_free(sb_live *live);

/* Lends what the learner will see. Its task's outputs grow as the system gives them. */
sb_oracle *sb_live_oracle(sb_live *live);

/* Lends those outputs, for a caller that knows some beforehand. */
sb_names *sb_live_outputs(sb_live *live);

/* As sb_learn, once, and with a log unless `log_path` is NULL. The counts are of what the system
 * was really asked. SB_CONFLICT if it is nondeterministic. */
sb_status sb_live_learn(sb_live *live, const sb_plan *plan, const char *log_path,
                        sb_outcome *outcome);

/* Adds `answers`, `reused`, `changed`, `outvoted`, `restarts` and `nondeterminism`, where they
 * apply. `reused` counts the learner's queries that earlier runs answered, which `membership`
 * leaves out. `outvoted` is over all runs that kept answers in the file. `nondeterminism` has the
 * `word`, and its `answers` with their counts. */
void sb_live_add_result(const sb_live *live, json_t *result);
