/* What the server does for its data unasked: checkpoints, and checking old records. */
#pragma once

#include "server/play/server.h"

typedef struct sb_upkeep sb_upkeep;

sb_upkeep *sb_upkeep_new(sb_server *server);
/* Saves a last checkpoint, and frees it. */
sb_status sb_upkeep_finish(sb_upkeep *upkeep, sb_error *error);

/* Starts whatever is due. */
void sb_upkeep_turn(sb_server *server);

/* Saves a checkpoint in the store's lane, ahead of any job that is submitted to it afterwards. If
 * one is under way already, that one serves. */
void sb_upkeep_save(sb_server *server);

/* What is wrong with the data folder, if anything. */
sb_status sb_upkeep_health(const sb_server *server, sb_error *error);
