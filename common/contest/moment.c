/* Reads and writes dates and times. */
#include "common/contest/moment.h"

#include <string.h>

const char *sb_wall_time_parse(const char *text, struct tm *wall) {
    *wall = (struct tm){0};
    const char *rest = strptime(text, "%Y-%m-%d", wall);
    if (!rest || (*rest != 'T' && *rest != ' '))
        return NULL;
    rest = strptime(rest + 1, "%H:%M", wall);
    if (rest && *rest == ':')
        rest = strptime(rest + 1, "%S", wall);
    if (!rest || wall->tm_year < 70)
        return NULL;
    if (*rest == '.')
        rest += 1 + strspn(rest + 1, "0123456789");
    struct tm carried = *wall; /* timegm turns 30 February into March */
    timegm(&carried);
    return carried.tm_mday == wall->tm_mday ? rest : NULL;
}

sb_status sb_moment_parse(const char *text, sb_moment *moment, sb_error *error) {
    struct tm wall, zone = {0};
    const char *rest = sb_wall_time_parse(text, &wall);
    if (rest && !*rest)
        return sb_fail(error, SB_INVALID,
                       "`%s` has no time zone; give the contest a \"zone\" such as "
                       "\"Europe/Paris\", or end the time with Z or an offset such as +01:00",
                       text);
    rest = rest ? strptime(rest, " %z", &zone) : NULL;
    if (!rest || *rest)
        return sb_fail(error, SB_INVALID,
                       "`%s` is not a date and time like 2027-03-01 09:00 or "
                       "2027-03-01T09:00+01:00",
                       text);
    *moment = ((sb_moment)timegm(&wall) - zone.tm_gmtoff) * 1000;
    return SB_OK;
}

sb_moment_text sb_moment_format(sb_moment moment) {
    sb_moment_text written = {""};
    time_t seconds = moment / 1000;
    struct tm wall;
    if (gmtime_r(&seconds, &wall))
        strftime(written.text, sizeof written.text, "%Y-%m-%dT%H:%M:%SZ", &wall);
    return written;
}

json_t *sb_moment_to_json(sb_moment moment) {
    if (moment == SB_ALWAYS || moment == SB_NEVER)
        return json_null();
    return json_string(sb_moment_format(moment).text);
}
