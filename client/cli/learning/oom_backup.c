/* Keeps a copy of the hypothesis, and the memory that saving it would take. */
#include "client/cli/learning/oom_backup.h"

#include "client/arguments/print.h"
#include "client/cli/learning/run.h"
#include "client/import/source.h"

#include <sys/mman.h>
#include <unistd.h>

enum {
    GROWTH = 8,             /* a copy each time it grows by an eighth: nine times its size in all */
    RESERVE_A_CELL = 32,    /* bytes: a transition's JSON, in a buffer that grows by doubling */
    LEAST_RESERVE = 1 << 20 /* bytes, for the file's name and buffers */
};

static size_t reserve_for(const sb_oom_backup *backup) {
    size_t width = sb_kind_width(backup->signature->kind, backup->signature->inputs);
    return LEAST_RESERVE + backup->hypothesis.size * (width + 1) * RESERVE_A_CELL;
}

static void release_reserve(sb_oom_backup *backup) {
    if (backup->reserve)
        munmap(backup->reserve, reserve_for(backup));
    backup->reserve = NULL;
}

static void save_and_exit(void *context) {
    sb_oom_backup *backup = context;
    char *path = NULL;
    sb_error error;
    release_reserve(backup);
    if (backup->hypothesis.size &&
        sb_run_new_file(backup->target, "json", &path, &error) == SB_OK &&
        sb_export(path, backup->signature, &backup->hypothesis, &error) == SB_OK)
        sb_note("A recent hypothesis is saved as %s.", path);
    _exit(EXIT_FAILURE);
}

void sb_oom_backup_arm(sb_oom_backup *backup) {
    sb_on_out_of_memory(save_and_exit, backup);
}

/* The reserve is address space alone, and takes no memory. */
void sb_oom_backup_offer(sb_oom_backup *backup, const sb_machine *hypothesis) {
    if (backup->is_full ||
        hypothesis->size <= backup->hypothesis.size + backup->hypothesis.size / GROWTH)
        return;
    sb_oom_backup next = {backup->target, backup->signature, sb_machine_copy(hypothesis)};
    next.reserve = mmap(NULL, reserve_for(&next), PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (next.reserve == MAP_FAILED) {
        sb_machine_free(&next.hypothesis);
        backup->is_full = true;
        return;
    }
    release_reserve(backup);
    sb_machine_free(&backup->hypothesis);
    *backup = next;
}

void sb_oom_backup_free(sb_oom_backup *backup) {
    sb_on_out_of_memory(NULL, NULL);
    release_reserve(backup);
    sb_machine_free(&backup->hypothesis);
}
