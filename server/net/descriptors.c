/* When descriptors run out, libuv drops clients without a word, and checkpoints and backups fail.
 * So they must never run out. */
#include "server/net/descriptors.h"

#include <dirent.h>
#include <inttypes.h>
#include <sys/resource.h>

enum {
    /* For the ports, the loop and the store, what each worker may open, and those being refused. */
    RESERVED = 40,
    LEAST_FOR_CONNECTIONS = 16
};

static uint64_t raise_limit(void) {
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    bool raised = setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max}) == 0;
    return raised ? files.rlim_max : files.rlim_cur;
}

/* Whoever started the server may have left it many. */
static uint64_t count_open(void) {
    DIR *folder = opendir("/proc/self/fd");
    uint64_t count = 0;
    if (!folder)
        return 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += *entry->d_name != '.';
    closedir(folder);
    return count - 1;
}

sb_status sb_descriptors_share(sb_limits *limits, sb_error *error) {
    uint64_t allowed = raise_limit(), kept = count_open() + RESERVED;
    if (allowed < kept + LEAST_FOR_CONNECTIONS)
        return sb_fail(error, SB_LIMIT,
                       "the system allows %" PRIu64 " open files, and the server needs %" PRIu64
                       " at the least; raise `ulimit -n`",
                       allowed, kept + LEAST_FOR_CONNECTIONS);
    uint64_t room = allowed - kept, for_tcp = room - SB_MIN(limits->http_connections, room / 2);
    if (for_tcp < limits->connections) {
        limits->connections = for_tcp;
        limits->team_connections = SB_MIN(limits->team_connections, for_tcp - for_tcp / 8);
    }
    limits->http_connections = SB_MIN(limits->http_connections, room - limits->connections);
    return SB_OK;
}
