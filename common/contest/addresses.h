/* Who has given which mail address, so that the organiser hears of one that two teams share. */
#pragma once

#include <jansson.h>

/* Adds whatever looks like an address in the values of `details`. A directory starts as {}. */
void sb_addresses_add(json_t *directory, const char *team, json_t *details);

/* Lends the name of another team that has one of these addresses; NULL if there is none. */
const char *sb_addresses_sharer(json_t *directory, const char *team, json_t *details);
