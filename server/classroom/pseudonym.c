/* The words of which pseudonyms are made, and their shuffle. */
#include "server/classroom/classroom.h"

static const char *const qualities[] = {
    "Amber",  "Arctic", "Azure",  "Bold",  "Brave",  "Bright", "Calm",   "Cedar",
    "Clever", "Cobalt", "Copper", "Coral", "Cosmic", "Daring", "Eager",  "Gentle",
    "Golden", "Hazel",  "Indigo", "Jade",  "Jolly",  "Keen",   "Lively", "Lucky",
    "Lunar",  "Maple",  "Merry",  "Misty", "Nimble", "Noble",  "Olive",  "Polar",
    "Rapid",  "Ruby",   "Silver", "Solar", "Sunny",  "Swift",  "Velvet", "Witty",
};

static const char *const creatures[] = {
    "Badger", "Beaver", "Bison",   "Crane", "Dolphin", "Eagle",  "Falcon", "Finch",
    "Fox",    "Gecko",  "Hare",    "Heron", "Ibex",    "Ibis",   "Jaguar", "Kestrel",
    "Koala",  "Lark",   "Lemur",   "Lynx",  "Marten",  "Moose",  "Newt",   "Ocelot",
    "Orca",   "Osprey", "Otter",   "Owl",   "Panda",   "Puffin", "Quokka", "Raven",
    "Robin",  "Seal",   "Sparrow", "Stork", "Tapir",   "Tiger",  "Wren",   "Zebra",
};

enum {
    PAIRS = SB_COUNT(qualities) * SB_COUNT(creatures)
};

json_t *sb_pseudonym(const sb_key *key, size_t place) {
    uint32_t pairs[PAIRS];
    for (uint32_t i = 0; i < PAIRS; i++)
        pairs[i] = i;
    sb_random random = sb_random_from(sb_key_derive(key, "pseudonyms", 0));
    sb_random_shuffle(&random, pairs, PAIRS);
    const char *quality = qualities[pairs[place % PAIRS] / SB_COUNT(creatures)];
    const char *creature = creatures[pairs[place % PAIRS] % SB_COUNT(creatures)];
    return place < PAIRS ? json_sprintf("%s %s", quality, creature)
                         : json_sprintf("%s %s %zu", quality, creature, place / PAIRS + 1);
}
