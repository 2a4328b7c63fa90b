/* Named time zones. Only the client knows them, so neither a server nor an audit depends on a zone
 * database. */
#pragma once

#include "common/base/json.h"

/* Adds the offset of a contest file's `zone` to each of its phases' times that has none. A time
 * that the clocks skip or repeat is refused. It sets TZ for the whole process. */
sb_status sb_zone_resolve(json_t *file, sb_error *error);
