/* Opening a server, turning it and closing it: what its host calls. */
#pragma once

#include "server/play/server.h"

/* Locks the data folder, making it if need be, and recovers its state. */
sb_status sb_server_open(const char *folder, const sb_limits *limits, const sb_features *features,
                         sb_host *host, sb_server **opened, sb_error *error);

/* The host calls this before it waits for events. It resumes requests whose turn has come, and
 * gives the seconds within which to call it again. */
double sb_server_turn(sb_server *server);

/* Saves a checkpoint and frees the server. No job or request may be under way. */
sb_status sb_server_close(sb_server *server, sb_error *error);
