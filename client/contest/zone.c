/* Resolves a contest file's times in its named zone. */
#include "client/contest/zone.h"

#include "common/base/fields.h"
#include "common/contest/moment.h"

#include <sys/stat.h>

/* The C library takes a zone that it does not know for UTC, and says nothing. */
static sb_status enter_zone(const char *zone, sb_error *error) {
    const char *folder = getenv("TZDIR");
    char *path = sb_format("%s/%s", folder ? folder : "/usr/share/zoneinfo", zone);
    struct stat info;
    bool known = !strchr(zone, '.') && stat(path, &info) == 0 && S_ISREG(info.st_mode);
    free(path);
    if (!known)
        return sb_fail(error, SB_INVALID,
                       "`zone`: there is no time zone `%s`; names are like Europe/Paris, "
                       "America/New_York and UTC",
                       zone);
    setenv("TZ", zone, true);
    tzset();
    return SB_OK;
}

/* How many moments the zone's clocks show as `wall`; `local` is one of them. */
static int readings(const struct tm *wall, struct tm *local) {
    int count = 0;
    for (int summer = 0; summer <= 1; summer++) {
        struct tm guess = *wall;
        guess.tm_isdst = summer;
        mktime(&guess);
        bool fits = guess.tm_mday == wall->tm_mday && guess.tm_hour == wall->tm_hour &&
                    guess.tm_min == wall->tm_min;
        if (fits && (!count || guess.tm_gmtoff != local->tm_gmtoff)) {
            *local = guess;
            count++;
        }
    }
    return count;
}

/* What is not a bare time is left for the contest's own check. */
static sb_status resolve(json_t *time, const char *zone, sb_error *error) {
    struct tm wall, local;
    const char *text = json_string_value(time);
    const char *rest = text ? sb_wall_time_parse(text, &wall) : NULL;
    if (!rest || *rest)
        return SB_OK;
    int count = readings(&wall, &local);
    if (count != 1)
        return sb_fail(error, SB_INVALID,
                       "the clocks in %s %s %s; choose another time, or add an offset such as "
                       "+01:00",
                       zone, count ? "twice show" : "skip", text);
    char resolved[40];
    strftime(resolved, sizeof resolved, "%Y-%m-%dT%H:%M:%S%z", &local);
    json_string_set(time, resolved);
    return SB_OK;
}

sb_status sb_zone_resolve(json_t *file, sb_error *error) {
    static const char *const keys[] = {"start", "end", "freeze"};
    const json_t *phases = json_object_get(file, "phases");
    const char *zone;
    if (!json_object_get(file, "zone"))
        return SB_OK;
    SB_TRY(sb_field_text(file, "zone", &zone, error));
    SB_TRY(enter_zone(zone, error));
    for (size_t i = 0; i < json_array_size(phases); i++)
        for (size_t key = 0; key < SB_COUNT(keys); key++)
            SB_TRY(resolve(json_object_get(json_array_get(phases, i), keys[key]), zone, error));
    return SB_OK;
}
