#include "client/cli/learning/lifeboat.h"

#include "client/arguments/options.h"
#include "client/cli/learning/run.h"
#include "client/cli/output.h"

#include <sys/mman.h>
#include <unistd.h>

enum {
    GROWTH = 8,          /* a copy each time it grows by an eighth: nine times its size in all */
    RESERVE_A_CELL = 32, /* bytes: a transition's JSON, in a buffer that grows by doubling */
    LEAST_RESERVE = 1 << 20
};

static size_t reserve_for(const sb_lifeboat *boat) {
    size_t width = boat->signature->kind == SB_OBDD ? 2 : boat->signature->inputs;
    return LEAST_RESERVE + boat->hypothesis.size * (width + 1) * RESERVE_A_CELL;
}

static void release_reserve(sb_lifeboat *boat) {
    if (boat->reserve)
        munmap(boat->reserve, reserve_for(boat));
    boat->reserve = NULL;
}

static void launch(void *context) {
    sb_lifeboat *boat = context;
    char *path = NULL;
    sb_error error;
    release_reserve(boat);
    if (boat->hypothesis.size && sb_run_new_file(boat->target, "json", &path, &error) == SB_OK &&
        sb_export(path, boat->signature, &boat->hypothesis, &error) == SB_OK)
        sb_note("A recent hypothesis is saved as %s.", path);
    _exit(EXIT_FAILURE);
}

void sb_lifeboat_arm(sb_lifeboat *boat) {
    sb_on_out_of_memory(launch, boat);
}

/* The reserve is address space alone, and takes no memory. */
void sb_lifeboat_offer(sb_lifeboat *boat, const sb_machine *hypothesis) {
    if (boat->is_full || hypothesis->size <= boat->hypothesis.size + boat->hypothesis.size / GROWTH)
        return;
    sb_lifeboat next = {boat->target, boat->signature, sb_machine_copy(hypothesis)};
    next.reserve = mmap(NULL, reserve_for(&next), PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (next.reserve == MAP_FAILED) {
        sb_machine_free(&next.hypothesis);
        boat->is_full = true;
        return;
    }
    release_reserve(boat);
    sb_machine_free(&boat->hypothesis);
    *boat = next;
}

void sb_lifeboat_free(sb_lifeboat *boat) {
    sb_on_out_of_memory(NULL, NULL);
    release_reserve(boat);
    sb_machine_free(&boat->hypothesis);
}
