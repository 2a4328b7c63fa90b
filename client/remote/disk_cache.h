/* A filter that keeps its answers in a file, so that a run which crashed can be run again, with the
 * same learner or another, and pay only for what is new. */
#pragma once

#include "client/remote/cache_file.h"
#include "common/oracle/oracle.h"

typedef struct sb_disk_cache sb_disk_cache;

/* Opens or creates the file; with a NULL path nothing is kept. SB_CONFLICT while another process
 * has it. Borrows `error` for every later failure too. */
sb_status sb_disk_cache_open(const char *path, const sb_task *task, sb_disk_cache **opened,
                             sb_error *error);

/* Deletes the file too if `spent`, or if it is empty. */
void sb_disk_cache_close(sb_disk_cache *cache, bool spent);

/* Lends what the file held. Until the first query, the caller may add to it, or free it to start
 * afresh. */
sb_cache_file *sb_disk_cache_saved(sb_disk_cache *cache);

/* Lends an oracle that asks `below` only what the file cannot answer. Its `free` is NULL.
 */
sb_oracle *sb_disk_cache_over(sb_disk_cache *cache, sb_oracle *below);

/* Before the first query, one of these. Either `below` goes on where the file ends, and is asked
 * again any query whose reply was lost... */
sb_status sb_disk_cache_go_on(sb_disk_cache *cache);
/* ...or it starts at a reset. The saved answers of another attempt are then dropped. */
sb_status sb_disk_cache_begin(sb_disk_cache *cache, uint32_t attempt, uint64_t session);

/* `check` is called before the first query that the file cannot answer, and may refuse it.
 */
void sb_disk_cache_guard(sb_disk_cache *cache, sb_status (*check)(void *context), void *context);

/* Lends the counts of the queries that the file has answered. */
const sb_counts *sb_disk_cache_reused(const sb_disk_cache *cache);
