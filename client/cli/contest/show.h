/* Contests and standings, for people. */
#pragma once

#include "client/cli/command.h"
#include "client/contest/findings.h"

/* --csv and --cells. */
extern const sb_option sb_standings_options[];

/* Each prints JSON instead if the options ask for it, and releases what it is given. */
void sb_show_contest(const sb_args *args, json_t *contest);
void sb_show_standings(const sb_args *args, json_t *standings);

/* Notes each mismatch, and fails if there is any. */
sb_status sb_show_findings(const sb_findings *findings, sb_error *error);
