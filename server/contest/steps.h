/* The parts of the contest's extension, each defined beside its kin. */
#pragma once

#include "server/play/extension.h"

sb_status sb_contest_start(sb_server *server, void **state, sb_error *error);
void sb_contest_stop(void *state);

extern const sb_call sb_contest_calls[];

sb_step sb_call_contest, sb_call_standings, sb_call_progress;        /* board.c */
sb_step sb_call_board, sb_call_board_team, sb_call_board_page;       /* board.c */
sb_step sb_call_contest_export;                                      /* export.c */
sb_step sb_call_freeze, sb_call_unfreeze;                            /* freezes.c */
sb_step sb_call_team_import, sb_call_team_rank, sb_call_team_unrank; /* roster.c */
