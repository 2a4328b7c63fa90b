/* Reads the hand-in twice: for its shape, and then for its files. */
#include "client/grade/hand_in.h"

typedef struct {
    const sb_hand_in_source *source;
    sb_hand_in *hand_in;
    sb_names paths;
    size_t skipped;  /* bytes at the start of each path, for folders that wrap the whole class */
    sb_names owners; /* numbered as the submissions are */
    bool from_canvas;
} reader;

static sb_status list_entry(void *context, const sb_entry *entry, sb_error *error) {
    reader *in = context;
    if (entry->type == SB_ENTRY_FILE)
        sb_names_add(&in->paths, entry->path);
    return sb_stop_check(in->source->stop, error);
}

/* As in sb_owner, at the name's face value. */
static const char *site_of(const char *path) {
    sb_owner owner;
    char *file;
    if (!sb_owner_parse(path, true, &owner, &file))
        return "";
    sb_owner_free(&owner);
    free(file);
    return owner.site;
}

/* The length of the one folder that holds all else, if that is the class's and no lone student's:
 * it holds Moodle's names, or else no program of its own, and Canvas's names or several folders or
 * archives. */
static size_t wrapper_length(const reader *in, const sb_assignment *assignment) {
    const char *first = sb_names_at(&in->paths, 0) + in->skipped, *slash = strchr(first, '/');
    if (!slash || *site_of(first))
        return 0;
    size_t length = (size_t)(slash + 1 - first);
    sb_names children = {0};
    bool holds_all = true, has_program = false, from_moodle = false, from_canvas = false;
    for (uint32_t i = 0; holds_all && i < in->paths.count; i++) {
        const char *path = sb_names_at(&in->paths, i) + in->skipped;
        if (!(holds_all = !strncmp(path, first, length)))
            break;
        path += length;
        const char *site = site_of(path);
        from_moodle = from_moodle || !strcmp(site, "moodle");
        from_canvas = from_canvas || !strcmp(site, "canvas");
        has_program = has_program || sb_names_find(&assignment->run_words, path) != SB_NONE;
        if (strchr(path, '/') || sb_archive_extension(path))
            sb_names_add_bytes(&children, path, strcspn(path, "/"));
    }
    bool wraps =
        holds_all && (from_moodle || ((from_canvas || children.count > 1) && !has_program));
    sb_names_free(&children);
    return wraps ? length : 0;
}

/* Takes the owner. */
static sb_submission *submission_of(reader *in, sb_owner owner) {
    char *key = sb_format("%s/%s", owner.site, *owner.id ? owner.id : owner.name);
    uint32_t number = sb_names_add(&in->owners, key);
    free(key);
    if (number == in->hand_in->submissions.count) {
        sb_vec_push(&in->hand_in->submissions,
                    (sb_submission){owner, sb_format("%s/%u", in->source->scratch, number)});
    } else {
        in->hand_in->submissions.items[number].owner.late |= owner.late;
        sb_owner_free(&owner);
    }
    return &in->hand_in->submissions.items[number];
}

static sb_status sort_entry(void *context, const sb_entry *entry, sb_error *error) {
    reader *in = context;
    SB_TRY(sb_stop_check(in->source->stop, error));
    if (in->source->alone)
        return sb_submission_add(in->hand_in->submissions.items, entry, entry->path, error);
    if (entry->type == SB_ENTRY_LITTER ||
        (in->skipped && strncmp(entry->path, sb_names_at(&in->paths, 0), in->skipped) != 0) ||
        !entry->path[in->skipped])
        return SB_OK;
    sb_owner owner;
    char *file;
    const char *path = entry->path + in->skipped;
    if (!strncmp(path, "../", strlen("../")) ||
        !sb_owner_parse(path, in->from_canvas, &owner, &file)) {
        sb_names_add(&in->hand_in->strays, path);
        return SB_OK;
    }
    in->hand_in->may_be_canvas |= !*owner.site && *site_of(path);
    /* What follows a site's prefix is the student's choice, and may be `..`. */
    sb_entry own = *entry;
    if (!strncmp(file, "../", strlen("../")))
        own.type = SB_ENTRY_UNSAFE;
    sb_status status = sb_submission_add(submission_of(in, owner), &own, file, error);
    free(file);
    if (in->owners.count > SB_MAX_HAND_IN)
        return sb_fail(error, SB_LIMIT, "it has over %d students", SB_MAX_HAND_IN);
    return status;
}

static int by_name(const void *a, const void *b) {
    const sb_owner *one = &((const sb_submission *)a)->owner,
                   *other = &((const sb_submission *)b)->owner;
    int order = strcmp(one->name, other->name);
    return order ? order : strcmp(one->id, other->id);
}

static sb_status sort_files(reader *in, const sb_assignment *assignment, sb_error *error) {
    const char *path = in->source->path;
    if (in->source->alone)
        submission_of(in, (sb_owner){sb_strdup("you"), sb_strdup(""), ""});
    else
        SB_TRY(sb_entries_of_path(path, list_entry, in, error));
    for (size_t length; in->paths.count && (length = wrapper_length(in, assignment));)
        in->skipped += length;
    in->from_canvas = sb_names_are_from_canvas(&in->paths, in->skipped);
    SB_TRY(sb_entries_of_path(path, sort_entry, in, error));
    if (!in->owners.count)
        return sb_fail(error, SB_INVALID,
                       "%s holds no submissions. It needs a folder or an archive for each student, "
                       "or Moodle's or Canvas's names",
                       path);
    return SB_OK;
}

sb_status sb_hand_in_read(const sb_hand_in_source *source, const sb_assignment *assignment,
                          sb_hand_in *hand_in, sb_error *error) {
    *hand_in = (sb_hand_in){0};
    reader in = {source, hand_in};
    sb_status status = sort_files(&in, assignment, error);
    sb_names_free(&in.paths);
    sb_names_free(&in.owners);
    SB_TRY(status);
    qsort(hand_in->submissions.items, hand_in->submissions.count, sizeof(sb_submission), by_name);
    for (size_t i = 0; i < hand_in->submissions.count; i++)
        SB_TRY(sb_submission_settle(&hand_in->submissions.items[i], assignment, error));
    return SB_OK;
}

void sb_hand_in_free(sb_hand_in *hand_in) {
    for (size_t i = 0; i < hand_in->submissions.count; i++)
        sb_submission_free(&hand_in->submissions.items[i]);
    sb_vec_free(&hand_in->submissions);
    sb_names_free(&hand_in->strays);
}
