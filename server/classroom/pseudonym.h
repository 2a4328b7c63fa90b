/* Names for the projector, such as "Amber Heron". */
#pragma once

#include "common/base/random.h"

#include <jansson.h>

/* Each place has its own. They are shuffled by `key`, so none tells who joined when. */
json_t *sb_pseudonym(const sb_key *key, size_t place);
