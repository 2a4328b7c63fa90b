/* A process and its descendants, as Linux's /proc shows them. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

/* Their resident memory, in bytes. */
uint64_t sb_process_tree_memory(pid_t root);

void sb_process_tree_kill(pid_t root);

/* "exited with status 3" or "was killed by signal 11 (Segmentation fault)". The caller frees it. */
char *sb_describe_exit(int wait_status);
