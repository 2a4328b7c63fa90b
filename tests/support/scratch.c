#include "tests/support/scratch.h"

#include "common/base/text.h"

#include <err.h>
#include <ftw.h>
#include <stdio.h>

char *sb_test_folder_make(void) {
    const char *parent = getenv("TMPDIR");
    char *path = sb_format("%s/sibyl-test-XXXXXX", parent ? parent : P_tmpdir);
    if (!mkdtemp(path))
        err(1, "%s", path);
    return path;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *place) {
    (void)info;
    (void)type;
    (void)place;
    return remove(path);
}

void sb_test_folder_remove(char *path) {
    nftw(path, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    free(path);
}
