/* Forks workers, waits for them and kills them. */
#include "client/program/process_pool.h"

#include "client/program/process_tree.h"
#include "common/base/memory.h"

#include <errno.h>
#include <sched.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    WAIT_NANOSECONDS = 50 * 1000 * 1000 /* so that a sweep's run passes a cap by little */
};

sb_status sb_process_pool_open(sb_process_pool *pool, sb_error *error) {
    pool->shared =
        mmap(NULL, pool->shared_bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (pool->shared == MAP_FAILED)
        return sb_fail(error, SB_IO, "cannot share memory with workers: %s", strerror(errno));
    pool->workers = sb_alloc(pool->size, sizeof *pool->workers);
    return SB_OK;
}

sb_status sb_process_pool_start(sb_process_pool *pool, size_t place, sb_error *error) {
    pid_t parent = getpid(), process = fork();
    if (process < 0)
        return sb_fail(error, SB_IO, "cannot start a worker: %s", strerror(errno));
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() == parent) /* or else it died too soon for that */
            pool->work(pool->context, place);
        _exit(0);
    }
    pool->workers[place] = process;
    return SB_OK;
}

static size_t count_workers(const sb_process_pool *pool) {
    size_t count = 0;
    for (size_t place = 0; place < pool->size; place++)
        count += pool->workers[place] != 0;
    return count;
}

static void reap(sb_process_pool *pool) {
    for (size_t place = 0; place < pool->size; place++) {
        int wait_status = 0;
        if (!pool->workers[place] || waitpid(pool->workers[place], &wait_status, WNOHANG) == 0)
            continue;
        pool->workers[place] = 0;
        if (pool->on_exit)
            pool->on_exit(pool->context, place, wait_status);
    }
}

/* The signal is blocked first, so that an exit just after the look still ends the wait. */
bool sb_process_pool_wait(sb_process_pool *pool) {
    size_t count = count_workers(pool);
    sigset_t exits, before;
    sigemptyset(&exits);
    sigaddset(&exits, SIGCHLD);
    sigprocmask(SIG_BLOCK, &exits, &before);
    reap(pool);
    if (count && count_workers(pool) == count) {
        sigtimedwait(&exits, NULL, &(struct timespec){.tv_nsec = WAIT_NANOSECONDS});
        reap(pool);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return count;
}

void sb_process_pool_kill(sb_process_pool *pool, size_t place) {
    sb_process_tree_kill(pool->workers[place]);
    waitpid(pool->workers[place], NULL, 0);
    pool->workers[place] = 0;
}

void sb_process_pool_close(sb_process_pool *pool) {
    for (size_t place = 0; place < pool->size; place++)
        if (pool->workers[place])
            sb_process_pool_kill(pool, place);
    free(pool->workers);
    munmap(pool->shared, pool->shared_bytes);
}

uint64_t sb_usable_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint64_t)CPU_COUNT(&cores) : 1;
}

void sb_process_pool_keep_to_own_cores(const sb_process_pool *pool, size_t place) {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0)
        return;
    size_t hands = SB_MIN(pool->size, (size_t)CPU_COUNT(&cores)), dealt = 0;
    for (size_t core = 0; core < CPU_SETSIZE; core++)
        if (CPU_ISSET(core, &cores) && dealt++ % hands != place % hands)
            CPU_CLR(core, &cores);
    sched_setaffinity(0, sizeof cores, &cores);
}
