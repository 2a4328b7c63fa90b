/* Moodle:  Ada Lovelace_123_assignsubmission_file/learner.py, with `_` or `_/` for that `/`
 * Canvas:  lovelaceada_LATE_123_4567_learner-1.py, where `-1` marks a file handed in again
 *          LATE_anon_x7Kq2_4567_learner.py, under anonymous grading
 * Plain:   ada/learner.py, or ada.zip */
#include "client/grade/owner.h"

#include "client/grade/entries.h"

#include <regex.h>

enum {
    GROUPS = 7 /* the most in a pattern below, with the whole match */
};

typedef struct {
    const char *text;
    regmatch_t groups[GROUPS];
} match;

static bool matches(const char *pattern, const char *text, match *found) {
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED) != 0)
        abort();
    found->text = text;
    bool matched = regexec(&compiled, text, GROUPS, found->groups, 0) == 0;
    regfree(&compiled);
    return matched;
}

static char *group(const match *found, int number) {
    regmatch_t span = found->groups[number];
    return sb_format("%.*s", span.rm_eo - span.rm_so, found->text + SB_MAX(span.rm_so, 0));
}

/* The first mark counts, since a student chooses what follows it and could name another there. */
static bool parse_moodle(const char *path, sb_owner *owner, char **file) {
    static const char mark[] = "_assignsubmission_";
    const char *at = strstr(path, mark);
    if (!at)
        return false;
    char *before = sb_format("%.*s", (int)(at - path), path);
    match found;
    bool named = matches("^([^/]+)_([0-9]+)$", before, &found);
    if (named) {
        *owner = (sb_owner){group(&found, 1), group(&found, 2), "moodle"};
        at += strlen(mark);
        at += strcspn(at, "_/");
        at += *at == '_';
        *file = sb_strdup(at + (*at == '/'));
    }
    free(before);
    return named;
}

/* Text and links have no number of their own. */
#define CANVAS_FILE "_([0-9]+_([^/]+)|(text|link)\\.html)$"

/* In each pattern, group 1 is all before the ID, and group 3 is the ID. A name may be a number, but
 * no later part of it is. Under anonymous grading there is no name, and older sites gave the ID. */
static bool parse_canvas(const char *path, sb_owner *owner, char **file) {
    match found, again;
    if (!matches("^((LATE_)?)(anon_[A-Za-z0-9]{5})" CANVAS_FILE, path, &found) &&
        !matches("^([^/_]*_([0-9]*[^/_0-9][^/_]*_)*)([0-9]+)" CANVAS_FILE, path, &found) &&
        !matches("^(())([0-9]+)" CANVAS_FILE, path, &found))
        return false;
    *owner = (sb_owner){group(&found, 1), group(&found, 3), "canvas"};
    owner->late = matches("(^|_)(LATE|late)_$", owner->name, &again);
    owner->name[owner->late ? (size_t)again.groups->rm_so : SB_MAX(strlen(owner->name), 1) - 1] =
        '\0';
    *file = group(&found, found.groups[5].rm_so < 0 ? 4 : 5);
    return true;
}

static bool parse_plain(const char *path, sb_owner *owner, char **file) {
    const char *slash = strchr(path, '/'), *end = slash ? slash : sb_archive_extension(path);
    if (!end)
        return false;
    *owner = (sb_owner){sb_format("%.*s", (int)(end - path), path), sb_strdup(""), ""};
    *file = sb_strdup(slash ? slash + 1 : path);
    return true;
}

bool sb_owner_parse(const char *path, bool from_canvas, sb_owner *owner, char **file) {
    /* Canvas comes first: a student there could give her file a name like Moodle's. */
    if (!parse_canvas(path, owner, file))
        return parse_moodle(path, owner, file) || parse_plain(path, owner, file);
    if (from_canvas)
        return true;
    sb_owner_free(owner);
    free(*file);
    return parse_plain(path, owner, file);
}

/* What the names of a hand-in say for and against Canvas. */
typedef struct {
    sb_names names, ids, people, uploads;
    bool has_mark;  /* a name that no plain hand-in has */
    bool has_clash; /* two uploads of one number */
} evidence;

static void weigh(evidence *seen, const char *path) {
    sb_owner owner;
    char *file;
    if (!sb_owner_parse(path, true, &owner, &file))
        return;
    if (!strcmp(owner.site, "canvas")) {
        /* The upload's number stands between the ID and the student's own name for the file. */
        size_t end = strlen(path) - strlen(file) - 1, start = end;
        while (start && path[start - 1] != '_')
            start--;
        uint32_t uploads = seen->uploads.count;
        seen->has_clash |= sb_names_add_bytes(&seen->uploads, path + start, end - start) != uploads;
        char *person = sb_format("%s/%s", owner.name, owner.id);
        sb_names_add(&seen->people, person);
        sb_names_add(&seen->names, owner.name);
        sb_names_add(&seen->ids, owner.id);
        free(person);
        seen->has_mark |= !sb_archive_extension(path) || strstr(path, "_LATE_") ||
                          sb_starts_with(owner.id, "anon_");
    }
    sb_owner_free(&owner);
    free(file);
}

/* An archive such as hw_1_123_ada.zip may be a plain one. Where there are only such, they are
 * Canvas's if they have several names, one name for each ID, and a number for each upload. */
bool sb_names_are_from_canvas(const sb_names *paths, size_t skipped) {
    evidence seen = {0};
    for (uint32_t i = 0; i < paths->count; i++)
        weigh(&seen, sb_names_at(paths, i) + skipped);
    bool is_sure = seen.has_mark ||
                   (seen.names.count > 1 && !seen.has_clash && seen.people.count == seen.ids.count);
    sb_names_free(&seen.names);
    sb_names_free(&seen.ids);
    sb_names_free(&seen.people);
    sb_names_free(&seen.uploads);
    return is_sure;
}

char *sb_owner_first_name_of(const sb_owner *owner, const char *file) {
    match found;
    if (strcmp(owner->site, "canvas") != 0 || !matches("^([^/]+)-[0-9]+(\\.[^./]+)$", file, &found))
        return NULL;
    return sb_format("%.*s%s", found.groups[1].rm_eo, file, file + found.groups[2].rm_so);
}

void sb_owner_free(sb_owner *owner) {
    free(owner->name);
    free(owner->id);
}
