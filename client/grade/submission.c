/* Writes only plain files and folders, so no path can lead out of the submission's folder. */
#include "client/grade/submission.h"

#include "common/base/file.h"
#include "common/base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    MOST_NOTES = 10, /* more would bury the marks */
    HEADER_COST =
        4096, /* bytes that any entry passed over counts for, so that their number is bounded */
};

/* Takes the text. */
static void note(sb_submission *submission, char *text) {
    sb_string_defuse(text);
    if (submission->notes.count < MOST_NOTES)
        sb_names_add(&submission->notes, text);
    free(text);
}

/* It is scratch, so it is not synced. */
static sb_status write_file(const char *path, const sb_text *bytes, bool executable,
                            sb_error *error) {
    unlink(path); /* it may have a second name */
    sb_make_parents(path, 0755, error);
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, executable ? 0755 : 0644);
    if (file < 0)
        return sb_fail(error, errno == EISDIR || errno == ENOTDIR ? SB_CONFLICT : SB_IO,
                       "cannot write %s: %s", path, strerror(errno));
    errno = ENOSPC; /* what a short write means */
    sb_status status = SB_OK;
    if (bytes->count && write(file, bytes->items, bytes->count) != (ssize_t)bytes->count)
        status = sb_fail(error, SB_IO, "cannot write %s: %s", path, strerror(errno));
    close(file);
    return status;
}

static sb_status store(sb_submission *submission, const char *path, const sb_text *bytes,
                       bool executable, sb_error *error) {
    char *whole = sb_format("%s/%s", submission->folder, path);
    /* Browsers and Windows drop the permission to run a script or a binary. */
    executable = executable || (bytes->count > 4 && (!memcmp(bytes->items, "#!", 2) ||
                                                     !memcmp(bytes->items, "\177ELF", 4)));
    sb_status status = write_file(whole, bytes, executable, error);
    free(whole);
    if (status == SB_CONFLICT) {
        note(submission, sb_format("%s was left out: a file and a folder have one name.", path));
        return SB_OK;
    }
    sb_names_add(&submission->files, path);
    submission->hash += XXH3_64bits_withSeed(bytes->items, bytes->count,
                                             XXH3_64bits(path, strlen(path)) + executable);
    return status;
}

typedef struct {
    sb_submission *submission;
    const char *path; /* of the archive that is being read, or of the entry at the top */
    int depth;
} place;

static sb_status take(const place *at, const sb_entry *entry, sb_error *error);

/* An archive's files go beside it. */
static sb_status take_inner(void *context, const sb_entry *entry, sb_error *error) {
    const place *outer = context;
    char *path =
        sb_format("%.*s%s", (int)(basename(outer->path) - outer->path), outer->path, entry->path);
    sb_status status = take(&(place){outer->submission, path, outer->depth + 1}, entry, error);
    free(path);
    return status;
}

static sb_status take_bytes(const place *at, const sb_entry *entry, sb_text *bytes,
                            sb_error *error) {
    sb_submission *submission = at->submission;
    uint64_t most = (uint64_t)SB_MAX_SUBMISSION_SIZE << 20;
    sb_status status = sb_entry_read(entry, most - submission->size, bytes, error);
    submission->size += bytes->count;
    if (submission->size > most)
        return sb_fail(error, SB_LIMIT, "it unpacks to over %d MiB", SB_MAX_SUBMISSION_SIZE);
    SB_TRY(status);
    if (!sb_archive_extension(at->path))
        return store(submission, at->path, bytes, entry->executable, error);
    if (at->depth == SB_MAX_SUBMISSION_NESTING)
        return sb_fail(error, SB_LIMIT, "it has over %d archives inside one another",
                       SB_MAX_SUBMISSION_NESTING);
    status = sb_entries_of_bytes(bytes, take_inner, (void *)at, error);
    /* It may be compressed data, or a tar.gz that Canvas has renamed to tar-1.gz. */
    bool is_data = status == SB_INVALID && !strcmp(sb_archive_extension(at->path), ".gz");
    return is_data ? store(submission, at->path, bytes, false, error) : status;
}

static sb_status take(const place *at, const sb_entry *entry, sb_error *error) {
    sb_submission *submission = at->submission;
    uint64_t most_litter = (uint64_t)SB_MAX_SUBMISSION_LITTER << 20;
    bool usable =
        entry->type == SB_ENTRY_FILE && *at->path && strlen(at->path) <= SB_MAX_SUBMISSION_PATH;
    if (usable && ++submission->count > SB_MAX_SUBMISSION_FILES)
        return sb_fail(error, SB_LIMIT, "it has over %d files", SB_MAX_SUBMISSION_FILES);
    sb_text bytes = {0};
    sb_status status = usable ? take_bytes(at, entry, &bytes, error) : SB_OK;
    sb_vec_free(&bytes);
    if (status == SB_INVALID)
        note(submission, sb_format("%s could not be read: %s.", at->path, error->message));
    else if (entry->type == SB_ENTRY_CLOSED)
        note(submission, sb_format("The folder %.100s could not be read.", entry->path));
    else if (!usable && entry->type != SB_ENTRY_FOLDER && entry->type != SB_ENTRY_LITTER)
        note(submission,
             sb_format("%.100s was left out: it is a link, or its path is unsafe or too long.",
                       at->path));
    /* To pass over an entry of a compressed archive is to unpack it. */
    if (at->depth && (!usable || status == SB_INVALID))
        submission->litter += HEADER_COST + SB_MIN(entry->size, most_litter);
    if (submission->litter > most_litter)
        return sb_fail(error, SB_LIMIT, "its archives hold over %d MiB that are no part of it",
                       SB_MAX_SUBMISSION_LITTER);
    return status == SB_INVALID ? SB_OK : status;
}

sb_status sb_submission_add(sb_submission *submission, const sb_entry *entry, const char *path,
                            sb_error *error) {
    sb_status status = submission->fault ? SB_OK : take(&(place){submission, path}, entry, error);
    if (status != SB_LIMIT)
        return status;
    submission->fault = sb_strdup(error->message);
    return SB_OK;
}

static bool is_provided(const sb_assignment *assignment, const char *name) {
    for (uint32_t i = 0; i < assignment->files.count; i++)
        if (!strcmp(basename(sb_names_at(&assignment->files, i)), name))
            return true;
    return false;
}

/* The length of the shortest folder in which `word` names a file, or SIZE_MAX. Of two such folders,
 * the first in alphabetical order wins, whatever the order of the archive. */
static size_t find_named(const sb_submission *submission, const char *word, const char **file) {
    size_t best = SIZE_MAX, length = strlen(word);
    for (uint32_t i = 0; i < submission->files.count; i++) {
        const char *path = sb_names_at(&submission->files, i);
        size_t start = strlen(path) - length;
        if (strlen(path) < length || strcmp(path + start, word) != 0 ||
            (start && path[start - 1] != '/'))
            continue;
        if (!*file || start < best || (start == best && strcmp(path, *file) < 0)) {
            best = start;
            *file = path;
        }
    }
    return best;
}

/* The student's only file with the extension of `word`, such as `Learner (1).py`; or NULL. */
static const char *find_misnamed(const sb_submission *submission, const sb_assignment *assignment,
                                 const char *word) {
    const char *extension = strrchr(word, '.'), *found = NULL;
    for (uint32_t i = 0; extension && !strchr(word, '/') && i < submission->files.count; i++) {
        const char *path = sb_names_at(&submission->files, i), *its = strrchr(path, '.');
        if (!its || strcasecmp(its, extension) != 0 || is_provided(assignment, basename(path)))
            continue;
        if (found)
            return NULL;
        found = path;
    }
    return found;
}

static void descend(sb_submission *submission, const char *path, size_t length) {
    char *inner = sb_format("%s/%.*s", submission->folder, (int)length, path);
    free(submission->folder);
    submission->folder = inner;
}

/* Gives a file a second name, unless that is taken. */
static bool add_name(const sb_submission *submission, const char *file, const char *name) {
    char *from = sb_format("%s/%s", submission->folder, file);
    char *to = sb_format("%s/%s", submission->folder, name);
    bool added = link(from, to) == 0;
    free(from);
    free(to);
    return added;
}

static void restore_names(sb_submission *submission) {
    for (uint32_t i = submission->files.count; i--;) {
        const char *file = sb_names_at(&submission->files, i);
        char *name = sb_owner_first_name_of(&submission->owner, file);
        if (name && add_name(submission, file, name))
            sb_names_add(&submission->files, name);
        free(name);
    }
}

static bool start_at_named(sb_submission *submission, const sb_assignment *assignment) {
    for (uint32_t i = 0; i < assignment->run_words.count; i++) {
        const char *word = sb_names_at(&assignment->run_words, i), *file = NULL;
        size_t length = find_named(submission, word, &file);
        if (file && !is_provided(assignment, word)) {
            descend(submission, file, length);
            return true;
        }
    }
    return false;
}

static bool start_at_misnamed(sb_submission *submission, const sb_assignment *assignment) {
    for (uint32_t i = 0; i < assignment->run_words.count; i++) {
        const char *word = sb_names_at(&assignment->run_words, i);
        const char *file =
            is_provided(assignment, word) ? NULL : find_misnamed(submission, assignment, word);
        if (!file)
            continue;
        descend(submission, file, (size_t)(basename(file) - file));
        if (add_name(submission, basename(file), word))
            note(submission, sb_format("There is no %s, so %s was taken for it.", word, file));
        return true;
    }
    return false;
}

/* For a command such as `make run`, which names no file. */
static void start_at_common_folder(sb_submission *submission) {
    const char *first = sb_names_at(&submission->files, 0);
    size_t length = (size_t)(basename(first) - first);
    for (uint32_t i = 1; i < submission->files.count; i++)
        while (length && (first[length - 1] != '/' ||
                          strncmp(first, sb_names_at(&submission->files, i), length) != 0))
            length--;
    descend(submission, first, length);
}

sb_status sb_submission_settle(sb_submission *submission, const sb_assignment *assignment,
                               sb_error *error) {
    if (!submission->fault && !submission->files.count)
        submission->fault = sb_strdup(submission->notes.count ? "it has no files that can be read"
                                                              : "it has no files");
    if (submission->fault)
        return SB_OK;
    restore_names(submission);
    if (!start_at_named(submission, assignment) && !start_at_misnamed(submission, assignment))
        start_at_common_folder(submission);
    sb_status status = SB_OK;
    for (uint32_t i = 0; status == SB_OK && i < assignment->files.count; i++) {
        const char *path = sb_names_at(&assignment->files, i);
        sb_text bytes = {0};
        status = sb_file_read(path, &bytes, error);
        if (status == SB_OK)
            status = store(submission, basename(path), &bytes, false, error);
        sb_vec_free(&bytes);
    }
    return status;
}

void sb_submission_free(sb_submission *submission) {
    sb_owner_free(&submission->owner);
    free(submission->folder);
    sb_names_free(&submission->files);
    sb_names_free(&submission->notes);
    free(submission->fault);
}
