/* The pages and their scripts and styles, which are built into the server. */
#pragma once

#include "server/http/exchange.h"

typedef struct {
    const char *path; /* "/shared/style.css" */
    size_t size;
    const unsigned char *bytes;
} sb_asset;

/* NULL if there is none. */
const sb_asset *sb_asset_find(const char *path);

/* Serves /FOLDER/FILE, /FOLDER from its index.html, and / from the folder `home`. */
sb_route sb_assets_route;
