/* The limits' defaults, and reading `--limit`. */
#include "server/ledger/limits.h"

#include "common/base/text.h"

sb_limits sb_limits_default(void) {
#define X(field, name, value, meaning) .field = (value),
    return (sb_limits){SB_SERVER_LIMITS(X)};
#undef X
}

sb_status sb_limits_set(sb_limits *limits, const char *setting, sb_error *error) {
#define X(field, name, value, meaning) {name "=", &limits->field},
    const struct {
        const char *prefix;
        uint64_t *value;
    } rows[] = {SB_SERVER_LIMITS(X)};
#undef X
    for (size_t i = 0; i < SB_COUNT(rows); i++) {
        size_t length = strlen(rows[i].prefix);
        if (strncmp(setting, rows[i].prefix, length) != 0)
            continue;
        if (!sb_parse_number(setting + length, rows[i].value) || !*rows[i].value)
            return sb_fail(error, SB_USAGE, "`%s`: a limit is a whole number, 1 or more", setting);
        return SB_OK;
    }
    return sb_fail(error, SB_USAGE, "`%s` is not NAME=VALUE with the name of a limit", setting);
}
