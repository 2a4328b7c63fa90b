/* Walks folders and archives, and tidies and judges each path. */
#include "client/grade/entries.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <locale.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    BLOCK = 1 << 16 /* bytes */
};

const char *sb_archive_extension(const char *name) {
    static const char *const extensions[] = {".zip",     ".tar",    ".tar.gz", ".tgz", ".gz",
                                             ".tar.bz2", ".tar.xz", ".7z",     ".rar"};
    for (size_t i = 0, size = strlen(name); i < SB_COUNT(extensions); i++) {
        size_t length = strlen(extensions[i]);
        if (size > length && !strcasecmp(name + size - length, extensions[i]))
            return name + size - length;
    }
    return NULL;
}

static bool is_litter(const char *name) {
    static const char *const names[] = {"__MACOSX",
                                        ".DS_Store",
                                        "Thumbs.db",
                                        "desktop.ini",
                                        ".git",
                                        ".idea",
                                        ".vscode",
                                        ".venv",
                                        "venv",
                                        "__pycache__",
                                        ".ipynb_checkpoints",
                                        ".mypy_cache",
                                        NULL};
    return !strncmp(name, "._", 2) || sb_find_string(names, name) >= 0;
}

/* Some Windows tools part folders with backslashes. */
static sb_entry_type tidy(const char *raw, mode_t type, sb_text *path) {
    bool litter = false, unsafe = type != AE_IFREG && type != AE_IFDIR;
    char *parts = sb_strdup(raw), *rest = parts;
    for (const char *part; (part = strtok_r(rest, "/\\", &rest));) {
        litter = litter || is_litter(part);
        unsafe = unsafe || !strcmp(part, "..");
        if (strcmp(part, ".") != 0)
            sb_text_printf(path, "%s%s", path->count ? "/" : "", part);
    }
    free(parts);
    if (litter || !path->count)
        return SB_ENTRY_LITTER;
    if (unsafe)
        return SB_ENTRY_UNSAFE;
    if (type == AE_IFREG && !(*raw && raw[strlen(raw) - 1] == '\\'))
        return SB_ENTRY_FILE;
    sb_text_add(path, "/");
    return SB_ENTRY_FOLDER;
}

static sb_status explain(struct archive *archive, sb_error *error) {
    const char *why = archive_error_string(archive);
    if (archive_errno(archive) == EILSEQ && !archive_format(archive))
        why = "it is no archive in the format zip, tar or 7z, or it is cut short";
    return sb_fail(error, SB_INVALID, "%s", why ? why : "it is damaged");
}

/* `root` is the folder that is being read, or NULL for an archive. */
static sb_status walk(struct archive *archive, const char *root, sb_entry_visitor *visit,
                      void *context, sb_error *error) {
    sb_status status = SB_OK;
    struct archive_entry *header;
    for (int got;
         status == SB_OK && (got = archive_read_next_header(archive, &header)) != ARCHIVE_EOF;) {
        if (got != ARCHIVE_OK && got != ARCHIVE_WARN)
            return explain(archive, error);
        const char *raw = archive_entry_pathname(header);
        sb_text path = {0};
        sb_entry entry = {.executable = archive_entry_perm(header) & S_IXUSR,
                          .size = (uint64_t)archive_entry_size(header),
                          .archive = archive};
        entry.type =
            tidy(raw ? raw + (root ? strlen(root) : 0) : "", archive_entry_filetype(header), &path);
        entry.path = sb_text_string(&path);
        /* To descend into it would end the whole walk. */
        if (root && raw && entry.type == SB_ENTRY_FOLDER && eaccess(raw, R_OK | X_OK) != 0)
            entry.type = SB_ENTRY_CLOSED;
        if (root && (entry.type == SB_ENTRY_FOLDER || !path.count))
            archive_read_disk_descend(archive);
        status = visit(context, &entry, error);
        sb_vec_free(&path);
    }
    return status;
}

/* Releases the archive. libarchive gives names in the locale's encoding. */
static sb_status walk_opened(struct archive *archive, int opened, const char *root,
                             sb_entry_visitor *visit, void *context, sb_error *error) {
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL), before = uselocale(utf8);
    sb_status status =
        opened == ARCHIVE_OK ? walk(archive, root, visit, context, error) : explain(archive, error);
    archive_read_free(archive);
    uselocale(before);
    if (utf8)
        freelocale(utf8);
    return status;
}

/* Few formats, since these parsers read strangers' bytes outside the sandbox. */
static struct archive *new_reader(void) {
    struct archive *archive = archive_read_new();
    archive_read_support_format_zip(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    return archive;
}

sb_status sb_entries_of_path(const char *path, sb_entry_visitor *visit, void *context,
                             sb_error *error) {
    struct stat info;
    char *real = realpath(path, NULL);
    sb_status status;
    if (!real || stat(real, &info) != 0) {
        status = sb_fail(error, SB_NOT_FOUND, "%s", strerror(errno));
    } else if (S_ISDIR(info.st_mode)) {
        struct archive *disk = archive_read_disk_new();
        archive_read_disk_set_behavior(disk, ARCHIVE_READDISK_NO_XATTR | ARCHIVE_READDISK_NO_ACL |
                                                 ARCHIVE_READDISK_NO_FFLAGS |
                                                 ARCHIVE_READDISK_NO_SPARSE);
        status = walk_opened(disk, archive_read_disk_open(disk, real), real, visit, context, error);
    } else {
        struct archive *file = new_reader();
        status = walk_opened(file, archive_read_open_filename(file, real, BLOCK), NULL, visit,
                             context, error);
    }
    free(real);
    if (status != SB_OK && status != SB_INTERRUPTED)
        sb_error_locate(error, "%s", path);
    return status;
}

sb_status sb_entries_of_bytes(const sb_text *bytes, sb_entry_visitor *visit, void *context,
                              sb_error *error) {
    struct archive *archive = new_reader();
    return walk_opened(archive, archive_read_open_memory(archive, bytes->items, bytes->count), NULL,
                       visit, context, error);
}

sb_status sb_entry_read(const sb_entry *entry, uint64_t most, sb_text *bytes, sb_error *error) {
    while (bytes->count <= most) {
        sb_vec_reserve(bytes, bytes->count + BLOCK);
        la_ssize_t got = archive_read_data(entry->archive, bytes->items + bytes->count, BLOCK);
        if (got <= 0)
            return got ? explain(entry->archive, error) : SB_OK;
        bytes->count += (size_t)got;
    }
    return SB_OK;
}
