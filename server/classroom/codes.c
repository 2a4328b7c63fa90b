/* Drawing codes, and comparing them with what was typed. */
#include "server/classroom/codes.h"

#include "common/base/random.h"

#include <ctype.h>
#include <sodium.h>

enum {
    CODE_GROUP = 3 /* letters between dashes */
};

/* No vowels, so no words; and nothing that looks like anything else from the back of a hall. */
static const char code_letters[] = "234679CDFGHJKMNPQRTVWXZ";

json_t *sb_code_fresh(int length) {
    sb_random random = sb_random_from(sb_key_fresh());
    char code[2 * SB_OWN_CODE_LENGTH], *end = code;
    for (int i = 0; i < length; i++) {
        if (i && i % CODE_GROUP == 0)
            *end++ = '-';
        *end++ = code_letters[sb_random_below(&random, strlen(code_letters))];
    }
    return json_stringn(code, (size_t)(end - code));
}

/* One longer than any code, so that too many letters match none. */
typedef struct {
    char letters[SB_OWN_CODE_LENGTH + 1];
} bare_code;

static bare_code strip(const char *typed) {
    bare_code code = {{0}};
    for (size_t count = 0; *typed && count < sizeof code.letters; typed++)
        if (isalnum((unsigned char)*typed))
            code.letters[count++] = (char)toupper((unsigned char)*typed);
    return code;
}

bool sb_code_matches(const char *right, const char *typed) {
    bare_code wanted = strip(right), given = strip(typed);
    return !sodium_memcmp(&wanted, &given, sizeof given);
}
