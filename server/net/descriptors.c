/* Sharing out file descriptors. They must never run out: libuv would drop clients without a word,
 * and checkpoints and backups would fail. */
#include "server/net/descriptors.h"

#include <dirent.h>
#include <inttypes.h>
#include <sys/resource.h>

enum {
    /* For the ports, the loop and the store, what each worker may open, and those being refused. */
    RESERVED = 40,
    LEAST_FOR_CONNECTIONS = 16, /* a browser or two, and a few learners */
    FOR_HTTPS = 3               /* a connection's socket, and the pair that relays it */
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

sb_status sb_descriptors_take(uint64_t *room, sb_error *error) {
    uint64_t allowed = raise_limit(), kept = count_open() + RESERVED;
    if (allowed < kept + LEAST_FOR_CONNECTIONS)
        return sb_fail(error, SB_LIMIT,
                       "the system allows %" PRIu64 " open files, and the server needs %" PRIu64
                       " at the least; raise `ulimit -n`",
                       allowed, kept + LEAST_FOR_CONNECTIONS);
    *room = allowed - kept;
    return SB_OK;
}

void sb_descriptors_share(sb_limits *limits, uint64_t room, bool https) {
    uint64_t for_tcp = room - SB_MIN(limits->http_connections, room / 2);
    if (for_tcp < limits->connections) {
        limits->connections = for_tcp;
        limits->team_connections = SB_MIN(limits->team_connections, for_tcp - for_tcp / 8);
    }
    uint64_t for_http = (room - limits->connections) / (https ? FOR_HTTPS : 1);
    limits->http_connections = SB_MIN(limits->http_connections, SB_MAX(for_http, 1));
}
