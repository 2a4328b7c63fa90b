/* Appending to the journal's file, syncing it and pruning it. */
#include "server/store/journal.h"

#include "common/base/file.h"
#include "common/record/framing.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    DISK_BLOCK = 4096 /* the first holds the header, so pruning leaves it */
};

int sb_write_at(int file, const uint8_t *bytes, size_t size, uint64_t position) {
    for (size_t done = 0; done < size;) {
        ssize_t written = pwrite(file, bytes + done, size - done, (off_t)(position + done));
        if (written < 0)
            return errno;
        done += (size_t)written;
    }
    return 0;
}

static sb_status fail(const sb_journal *journal, const char *action, int cause, sb_error *error) {
    return sb_fail(error, SB_IO, "cannot %s %s: %s", action, journal->path, strerror(cause));
}

/* Gives 0 or an errno. */
static int write_header(const sb_journal *journal, uint64_t floor) {
    uint8_t header[SB_JOURNAL_HEADER];
    sb_framing_header(floor, header);
    int cause = sb_write_at(journal->file, header, sizeof header, 0);
    return cause ? cause : sb_journal_flush(journal);
}

static sb_status open_file(sb_journal *journal, sb_error *error) {
    if (access(journal->path, F_OK) != 0) {
        uint8_t header[SB_JOURNAL_HEADER];
        sb_framing_header(SB_JOURNAL_HEADER, header);
        SB_TRY(sb_file_write(journal->path, header, sizeof header, 0600, error));
    }
    struct stat info;
    journal->file = open(journal->path, O_RDWR | O_CLOEXEC);
    if (journal->file < 0 || fstat(journal->file, &info) != 0)
        return fail(journal, "open", errno, error);
    journal->end = (uint64_t)info.st_size;
    sb_reader reader;
    sb_status status = sb_reader_open(&reader, journal->file, 0, journal->end, error);
    if (status != SB_OK) {
        sb_error_locate(error, "%s", journal->path);
        return status;
    }
    journal->floor = reader.floor;
    /* Each version reads the records of those before it, so an upgrade changes only the header. */
    int cause = reader.version < SB_JOURNAL_VERSION ? write_header(journal, journal->floor) : 0;
    return cause ? fail(journal, "upgrade", cause, error) : SB_OK;
}

sb_status sb_journal_open(sb_journal *journal, const char *path, sb_error *error) {
    *journal = (sb_journal){.file = -1, .path = sb_strdup(path)};
    sb_status status = open_file(journal, error);
    if (status != SB_OK)
        sb_journal_close(journal);
    return status;
}

void sb_journal_close(sb_journal *journal) {
    if (journal->path && journal->file >= 0)
        close(journal->file);
    free(journal->path);
    *journal = (sb_journal){.file = -1};
}

sb_status sb_journal_check(const sb_journal *journal, sb_error *error) {
    if (journal->broken)
        return sb_fail(
            error, SB_IO,
            "the server's disk has failed (%s); it answers nothing until it is restarted",
            strerror(journal->broken));
    if (journal->refusing)
        return sb_fail(error, SB_IO,
                       "the server cannot write its journal (%s), so it refuses what it would have "
                       "to record; nothing was charged",
                       strerror(journal->refusing));
    return SB_OK;
}

sb_status sb_journal_append(sb_journal *journal, const sb_bytes *framed, sb_error *error) {
    if (!journal->broken) {
        journal->refusing = sb_write_at(journal->file, framed->items, framed->count, journal->end);
        if (!journal->refusing)
            journal->end += framed->count;
        else if (ftruncate(journal->file, (off_t)journal->end) != 0)
            journal->broken = errno;
    }
    return sb_journal_check(journal, error);
}

sb_status sb_journal_truncate(sb_journal *journal, uint64_t end, sb_error *error) {
    if (ftruncate(journal->file, (off_t)end) != 0)
        return fail(journal, "shorten", errno, error);
    journal->end = end;
    return SB_OK;
}

int sb_journal_flush(const sb_journal *journal) {
    return fdatasync(journal->file) == 0 ? 0 : errno;
}

sb_status sb_journal_sync(sb_journal *journal, sb_error *error) {
    if (!journal->broken)
        journal->broken = sb_journal_flush(journal);
    if (journal->broken)
        return fail(journal, "sync", journal->broken, error);
    journal->synced = journal->end;
    return SB_OK;
}

void sb_journal_uncache(const sb_journal *journal, uint64_t from, uint64_t to) {
    posix_fadvise(journal->file, (off_t)from, (off_t)(to - from), POSIX_FADV_DONTNEED);
}

/* The space becomes a hole in the file, so that no position changes. */
sb_status sb_journal_release(const sb_journal *journal, uint64_t floor, sb_error *error) {
    int cause = write_header(journal, floor);
    if (!cause && floor > DISK_BLOCK &&
        fallocate(journal->file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, DISK_BLOCK,
                  (off_t)floor - DISK_BLOCK) != 0)
        cause = errno;
    return cause ? fail(journal, "prune", cause, error) : SB_OK;
}
