/* The scoreboard as one file, which needs no server. */
#pragma once

#include "common/base/json.h"

/* Appends the page. It takes over `boards`, the data that pages/board/snapshot.js reads. */
void sb_snapshot_write(json_t *boards, sb_text *html);
