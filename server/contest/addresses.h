/* Who has given which mail address, so that the organiser hears of one that two teams share. */
#pragma once

#include "server/play/server.h"

/* A directory of every entrant's details. The caller releases it. */
json_t *sb_addresses_of_teams(const sb_server *server);

/* Adds whatever looks like an address in the values of `details`. */
void sb_addresses_add(json_t *directory, const char *team, json_t *details);

/* Lends the name of another team that has one of these addresses; NULL if there is none. */
const char *sb_addresses_sharer(json_t *directory, const char *team, json_t *details);
