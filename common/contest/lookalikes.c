/* Reduces a name to its skeletons. Two names look alike if they share one. */
#include "common/contest/lookalikes.h"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/uspoof.h>
#include <unicode/ustring.h>

enum {
    ROOM = 4096, /* units: a label of 200 bytes decomposes to 1,200 at most */
    /* Accents, as against the marks that are letters in their own right in Indic scripts or kana.
     */
    FIRST_ACCENT = 0x300,
    LAST_ACCENT = 0x36f,
};

typedef struct {
    UChar units[ROOM];
    int32_t count;
} skeleton;

typedef int32_t transform(const skeleton *from, UChar *to, UErrorCode *code);

static int32_t decompose(const skeleton *from, UChar *to, UErrorCode *code) {
    return unorm2_normalize(unorm2_getNFKDInstance(code), from->units, from->count, to, ROOM, code);
}

static int32_t fold_case(const skeleton *from, UChar *to, UErrorCode *code) {
    return u_strFoldCase(to, ROOM, from->units, from->count, U_FOLD_CASE_DEFAULT, code);
}

static int32_t unconfuse(const skeleton *from, UChar *to, UErrorCode *code) {
    USpoofChecker *checker = uspoof_open(code);
    int32_t count = uspoof_getSkeleton(checker, 0, from->units, from->count, to, ROOM, code);
    uspoof_close(checker);
    return count;
}

/* Drops accents, what is invisible, and the spaces that a page would not show. */
static int32_t strip(const skeleton *from, UChar *to, UErrorCode *code) {
    (void)code;
    int32_t count = 0;
    for (int32_t at = 0; at < from->count;) {
        UChar32 letter;
        U16_NEXT(from->units, at, from->count, letter);
        if (u_isUWhiteSpace(letter)) {
            if (count && to[count - 1] != ' ')
                to[count++] = ' ';
        } else if ((letter < FIRST_ACCENT || letter > LAST_ACCENT) &&
                   !u_hasBinaryProperty(letter, UCHAR_DEFAULT_IGNORABLE_CODE_POINT)) {
            U16_APPEND_UNSAFE(to, count, letter);
        }
    }
    return count - (count && to[count - 1] == ' ');
}

/* A capital I is an i by its case and an l by its look. One skeleton for both would make `mail` and
 * `mall` alike, so a name has one that goes by case first and one that goes by look first. */
static transform *const recipes[][7] = {
    {decompose, strip, fold_case, unconfuse, strip},
    {decompose, strip, unconfuse, fold_case, unconfuse, strip},
};

/* Empty if ICU cannot make one. */
static void reduce(const char *name, transform *const *steps, skeleton *made) {
    UErrorCode code = U_ZERO_ERROR;
    UChar next[ROOM];
    u_strFromUTF8(made->units, ROOM, &made->count, name, -1, &code);
    for (; *steps && U_SUCCESS(code); steps++) {
        made->count = (*steps)(made, next, &code);
        if (U_SUCCESS(code))
            u_memcpy(made->units, next, made->count);
    }
    if (U_FAILURE(code))
        made->count = 0;
}

static size_t size_of(const skeleton *made) {
    return (size_t)made->count * sizeof(UChar);
}

void sb_lookalikes_add(sb_lookalikes *set, const char *name) {
    uint32_t id = sb_names_add(&set->names, name);
    for (size_t i = 0; i < SB_COUNT(recipes); i++) {
        skeleton made;
        reduce(name, recipes[i], &made);
        if (sb_names_add_bytes(&set->skeletons, made.units, size_of(&made)) ==
            set->name_by_skeleton.count)
            sb_vec_push(&set->name_by_skeleton, id);
    }
}

sb_status sb_lookalikes_check(const sb_lookalikes *set, const char *name, sb_error *error) {
    if (sb_names_find(&set->names, name) != SB_NONE)
        return sb_fail(error, SB_CONFLICT, "the name `%s` is taken", name);
    for (size_t i = 0; i < SB_COUNT(recipes); i++) {
        skeleton made;
        reduce(name, recipes[i], &made);
        if (!made.count)
            return sb_fail(error, SB_INVALID, "a team's name needs a letter that can be seen");
        uint32_t found = sb_names_find_bytes(&set->skeletons, made.units, size_of(&made));
        if (found != SB_NONE)
            return sb_fail(error, SB_CONFLICT,
                           "`%s` looks like `%s`; names must differ in more than case, accents "
                           "and look-alike letters",
                           name, sb_names_at(&set->names, set->name_by_skeleton.items[found]));
    }
    return SB_OK;
}

void sb_lookalikes_free(sb_lookalikes *set) {
    sb_names_free(&set->names);
    sb_names_free(&set->skeletons);
    sb_vec_free(&set->name_by_skeleton);
}
