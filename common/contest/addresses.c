/* A directory maps each address to the first two teams that gave it. */
#include "common/contest/addresses.h"

#include "common/base/names.h"

#include <ctype.h>

/* Without capitals and a +tag, which lead to the same mailbox. */
static void add_mailbox(char *address, sb_names *found) {
    char *host = strchr(address, '@');
    if (!host || host == address || !host[1])
        return;
    memmove(address + strcspn(address, "+@"), host, strlen(host) + 1);
    for (char *letter = address; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    sb_names_add(found, address);
}

static sb_names addresses_in(json_t *details) {
    sb_names found = {0};
    const char *key;
    json_t *value;
    json_object_foreach(details, key, value) {
        char *text = sb_strdup(json_is_string(value) ? json_string_value(value) : ""), *rest = text;
        for (char *word; (word = strsep(&rest, " \t\r\n,;:<>()\""));)
            add_mailbox(word, &found);
        free(text);
    }
    return found;
}

static const char *other_than(const json_t *teams, const char *team) {
    for (size_t i = 0; i < json_array_size(teams); i++)
        if (strcmp(json_string_value(json_array_get(teams, i)), team) != 0)
            return json_string_value(json_array_get(teams, i));
    return NULL;
}

void sb_addresses_add(json_t *directory, const char *team, json_t *details) {
    sb_names found = addresses_in(details);
    for (uint32_t i = 0; i < found.count; i++) {
        json_t *teams = json_object_get(directory, sb_names_at(&found, i));
        if (!teams)
            json_object_set_new(directory, sb_names_at(&found, i), json_pack("[s]", team));
        else if (json_array_size(teams) == 1 && other_than(teams, team))
            json_array_append_new(teams, json_string(team));
    }
    sb_names_free(&found);
}

const char *sb_addresses_sharer(json_t *directory, const char *team, json_t *details) {
    sb_names found = addresses_in(details);
    const char *sharer = NULL;
    for (uint32_t i = 0; !sharer && i < found.count; i++)
        sharer = other_than(json_object_get(directory, sb_names_at(&found, i)), team);
    sb_names_free(&found);
    return sharer;
}
