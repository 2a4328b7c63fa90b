/* Builds bubblewrap's command line, and tries it out. */
#include "client/grade/sandbox.h"

#include "client/program/child.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <ftw.h>
#include <glob.h>
#include <grp.h>
#include <libgen.h>
#include <seccomp.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    NOBODY = 65534,            /* the user and the group */
    FILTER_FD = 3,             /* where bubblewrap reads the system calls to deny */
    SEMAPHORE_BYTES = 1 << 20, /* of /dev/shm, which Python's multiprocessing needs */
    FOLDERS_OPEN_AT_ONCE = 16, /* while the scratch folder is removed */
};

/* What interpreters and compilers need. The rest of /etc can hold secrets. */
static const char system_paths[] =
    "/{usr,bin,sbin,lib,lib32,lib64,etc/{alternatives,ld.so.cache,java*}}";

typedef SB_VEC(const char *) arguments;

#define ADD(list, ...)                                                                             \
    do {                                                                                           \
        const char *added[] = {__VA_ARGS__};                                                       \
        sb_vec_append(list, added, SB_COUNT(added));                                               \
    } while (0)

static void add_system(arguments *list) {
    glob_t found = {0};
    glob(system_paths, GLOB_BRACE, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        char *real = realpath(path, NULL);
        /* A link costs less than a mount. */
        if (real && strcmp(real, path) != 0 && sb_path_is_within(real, "/usr"))
            ADD(list, "--symlink", real, path);
        else
            ADD(list, "--ro-bind-try", path, path);
    }
}

static void add_mounts(arguments *list, const sb_sandbox *sandbox) {
    add_system(list);
    ADD(list, "--proc", "/proc", "--dev", "/dev");
    ADD(list, "--size", sb_format("%d", SEMAPHORE_BYTES), "--tmpfs", "/dev/shm");
    ADD(list, "--size", sb_format("%d", SB_MAX_SANDBOX_DISK << 20), "--tmpfs", "/tmp");
    if (sandbox->shared)
        ADD(list, "--ro-bind", sandbox->shared, sandbox->shared);
    ADD(list, "--dir", "/tmp/work", "--chdir", "/tmp/work");
    ADD(list, "--remount-ro", "/dev", "--remount-ro", "/");
}

/* Bubblewrap copies each file from a descriptor, which is quicker than starting `cp`, and leaves
 * the folder itself private. */
static bool add_copies(arguments *list, const char *folder) {
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    FTS *walk = fts_open((char *[]){(char *)folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    for (const FTSENT *entry; walk && (entry = fts_read(walk));) {
        if (entry->fts_info != FTS_F)
            continue;
        int file = open(entry->fts_path, O_RDONLY);
        if (file < 0)
            return false;
        ADD(list, "--perms", entry->fts_statp->st_mode & S_IXUSR ? "0755" : "0644", "--file",
            sb_format("%d", file), sb_format("/tmp/work/%s", entry->fts_path + strlen(folder)));
    }
    return walk;
}

/* These reach the user's keyrings, hold memory that no process is charged for, take other runs'
 * cores, or open much of the kernel to no purpose. */
static bool write_filter(void) {
    static const int denied[] = {
        SCMP_SYS(keyctl),         SCMP_SYS(add_key),      SCMP_SYS(request_key),
        SCMP_SYS(memfd_create),   SCMP_SYS(memfd_secret), SCMP_SYS(shmget),
        SCMP_SYS(msgget),         SCMP_SYS(semget),       SCMP_SYS(sched_setaffinity),
        SCMP_SYS(io_uring_setup), SCMP_SYS(bpf),          SCMP_SYS(perf_event_open),
        SCMP_SYS(userfaultfd)};
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    bool made = filter;
    for (size_t i = 0; made && i < SB_COUNT(denied); i++)
        made = seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), denied[i], 0) == 0;
    return made && memfd_create("filter", 0) == FILTER_FD &&
           seccomp_export_bpf(filter, FILTER_FD) == 0 && lseek(FILTER_FD, 0, SEEK_SET) == 0;
}

/* Linux holds root to no limit on processes. The pipes change hands so that /dev/stdin opens. */
static bool give_up_root(void) {
    if (geteuid() != 0)
        return true;
    for (int end = STDIN_FILENO; end <= STDERR_FILENO; end++)
        if (fchown(end, NOBODY, NOBODY) != 0)
            return false;
    return setgroups(0, NULL) == 0 && setgid(NOBODY) == 0 && setuid(NOBODY) == 0;
}

/* Nothing here is freed, since the process is replaced. Bubblewrap itself gets none of our
 * environment, because a program can read that of the sandbox's first process. */
static void become(const sb_launcher *launcher, const char *command, const char *folder) {
    const sb_sandbox *sandbox = (const sb_sandbox *)launcher;
    arguments list = {0};
    ADD(&list, "bwrap", "--unshare-all", "--unshare-user", "--disable-userns", "--die-with-parent",
        "--new-session", "--cap-drop", "ALL", "--hostname", "sandbox", "--seccomp",
        sb_format("%d", FILTER_FD));
    add_mounts(&list, sandbox);
    closefrom(FILTER_FD);
    bool ready = write_filter() && add_copies(&list, folder) && give_up_root();
    ADD(&list, "--setenv", "PATH",
        sb_format("%s%s/usr/local/bin:/usr/bin:/bin", sandbox->shared ? sandbox->shared : "",
                  sandbox->shared ? "/bin:" : ""));
    /* Set inside, the limit on processes counts only this sandbox's. It is -u in bash, -p in dash.
     */
    ADD(&list, "/bin/sh", "-c",
        sb_format("{ ulimit -u %d 2>/dev/null || ulimit -p %d; } && ulimit -n %d && ulimit -c 0 || "
                  "exit; %s",
                  SB_MAX_SANDBOX_PROCESSES, SB_MAX_SANDBOX_PROCESSES, SB_MAX_SANDBOX_FILES,
                  command),
        NULL);
    /* With a fixed hash seed, a Python program that walks through sets gets the same mark twice. */
    static char *const environment[] = {"HOME=/tmp", "LANG=C.UTF-8", "PYTHONHASHSEED=0", NULL};
    if (ready)
        execvpe(list.items[0], (char *const *)list.items, environment);
    dprintf(STDERR_FILENO, "cannot start bwrap: %s\n", strerror(errno));
}

sb_status sb_sandbox_try(const sb_sandbox *sandbox, sb_error *error) {
    char *command = sb_format("test ! -e %s && echo confined", sandbox->scratch);
    sb_tail errors = {0};
    sb_program_settings trial = {command, sandbox->scratch, .launcher = &sandbox->launcher,
                                 .errors = &errors};
    sb_child *child = NULL;
    const char *line;
    size_t size;
    bool works = sb_child_start(&trial, error, &child) == SB_OK &&
                 sb_child_exchange(child, &(sb_text){0}, &line, &size) == SB_OK &&
                 sb_starts_with(line, "confined");
    sb_child_free(child, NULL);
    free(command);
    if (works)
        return SB_OK;
    const char *end = memchr(errors.bytes, '\n', errors.size);
    return sb_fail(error, SB_UNAVAILABLE,
                   "there is no working sandbox, so no program was run. It needs bubblewrap 0.8 or "
                   "later, and a Linux that allows user namespaces%s%s%.*s",
                   sandbox->shared && geteuid() == 0
                       ? ". The user `nobody` must be able to read the shared folder"
                       : "",
                   end ? ": " : "", end ? (int)(end - errors.bytes) : 0, errors.bytes);
}

sb_status sb_sandbox_open(const char *shared, sb_sandbox *sandbox, sb_error *error) {
    *sandbox = (sb_sandbox){{become}, shared ? realpath(shared, NULL) : NULL};
    if (shared && !sandbox->shared)
        return sb_fail(error, SB_NOT_FOUND, "cannot share %s: %s", shared, strerror(errno));
    char scratch[] = "/tmp/sibyl-grade-XXXXXX";
    sandbox->scratch = mkdtemp(scratch) ? sb_strdup(scratch) : NULL;
    if (!sandbox->scratch)
        return sb_fail(error, SB_IO, "cannot make a folder in /tmp: %s", strerror(errno));
    return sb_sandbox_check_hidden(sandbox, scratch, error);
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *place) {
    (void)info, (void)type, (void)place;
    remove(path);
    return 0;
}

void sb_sandbox_close(sb_sandbox *sandbox) {
    if (sandbox->scratch)
        nftw(sandbox->scratch, remove_entry, FOLDERS_OPEN_AT_ONCE, FTW_DEPTH | FTW_PHYS);
    free(sandbox->scratch);
    free(sandbox->shared);
}

/* The real path of the longest part of `path` that exists. */
static char *nearest_real(const char *path) {
    char *copy = sb_strdup(path), *part = copy, *real;
    while (!(real = realpath(part, NULL)) && strcmp(part, ".") != 0)
        part = dirname(part);
    free(copy);
    return real;
}

bool sb_path_is_within(const char *path, const char *folder) {
    char *inner = nearest_real(path), *outer = realpath(folder, NULL);
    size_t length = outer ? strlen(outer) : 0;
    bool within = inner && outer && !strncmp(inner, outer, length) &&
                  (length == 1 || !inner[length] || inner[length] == '/');
    free(inner);
    free(outer);
    return within;
}

sb_status sb_sandbox_check_hidden(const sb_sandbox *sandbox, const char *path, sb_error *error) {
    glob_t found = {0};
    glob(system_paths, GLOB_BRACE, NULL, &found);
    sb_status status = SB_OK;
    for (size_t i = 0; status == SB_OK && i <= found.gl_pathc; i++) {
        const char *visible = i < found.gl_pathc ? found.gl_pathv[i] : sandbox->shared;
        if (visible && sb_path_is_within(path, visible))
            status = sb_fail(error, SB_DENIED, "%s must stay hidden, but every program can read %s",
                             path, visible);
    }
    globfree(&found);
    return status;
}
