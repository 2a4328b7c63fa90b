/* Finds a process's descendants, to measure or kill them. */
#include "client/program/process_tree.h"

#include "common/base/file.h"

#include <glob.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* Appends each thread's list of children. A thread that has just ended is left out. */
static void read_children(pid_t process, sb_text *lines) {
    char *pattern = sb_format("/proc/%d/task/*/children", process);
    glob_t found = {0};
    glob(pattern, GLOB_NOSORT, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        sb_error ignored;
        if (sb_file_read(found.gl_pathv[i], lines, &ignored) == SB_OK)
            sb_text_add(lines, "\n");
    }
    globfree(&found);
    free(pattern);
}

/* Parents come before their children. */
static sb_ids members(pid_t root) {
    sb_ids tree = {0};
    sb_vec_push(&tree, (uint32_t)root);
    for (size_t i = 0; i < tree.count; i++) {
        sb_text children = {0};
        read_children((pid_t)tree.items[i], &children);
        char *rest = (char *)sb_text_string(&children);
        for (unsigned long child; (child = strtoul(rest, &rest, 10));)
            sb_vec_push(&tree, (uint32_t)child);
        sb_vec_free(&children);
    }
    return tree;
}

static uint64_t resident_pages(uint32_t process) {
    char *path = sb_format("/proc/%u/statm", process);
    sb_text sizes = {0};
    sb_error ignored;
    sb_file_read(path, &sizes, &ignored);
    const char *second = strchr(sb_text_string(&sizes), ' ');
    uint64_t pages = second ? strtoull(second, NULL, 10) : 0;
    sb_vec_free(&sizes);
    free(path);
    return pages;
}

uint64_t sb_process_tree_memory(pid_t root) {
    sb_ids tree = members(root);
    uint64_t pages = 0;
    for (size_t i = 0; i < tree.count; i++)
        pages += resident_pages(tree.items[i]);
    sb_vec_free(&tree);
    return pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

void sb_process_tree_kill(pid_t root) {
    sb_ids tree = members(root);
    for (size_t i = 0; i < tree.count; i++)
        kill((pid_t)tree.items[i], SIGKILL);
    sb_vec_free(&tree);
}

char *sb_describe_exit(int wait_status) {
    if (WIFEXITED(wait_status))
        return sb_format("exited with status %d", WEXITSTATUS(wait_status));
    int number = WTERMSIG(wait_status);
    return sb_format("was killed by signal %d (%s)", number, strsignal(number));
}
