/* For targets whose input names files and hosts. The product may read the files of one scratch
 * folder; it saves no model, resolves no address, and draws nothing large. */
#pragma once

#include "client/import/source.h"
#include "common/base/file.h"
#include "common/generate/generate.h"
#include "tests/fuzz/fuzz.h"

#include <fcntl.h>
#include <glob.h>
#include <netdb.h>

#define FOLDER "/proc/self/fd/99/"

enum {
    FOLDER_DESCRIPTOR = 99,
    MOST_TRANSITIONS = 200,
    MOST_PATTERN = 64 /* bytes; braces multiply what a pattern costs */
};

static inline void fence_in(const char *folder) {
    int opened = open(folder, O_DIRECTORY);
    sb_fuzz_require(dup2(opened, FOLDER_DESCRIPTOR) == FOLDER_DESCRIPTOR);
    close(opened);
}

static bool inside(const char *path) {
    return !strncmp(path, FOLDER, strlen(FOLDER)) && !strstr(path, "..");
}

SB_FUZZ_WRAP(getaddrinfo);
SB_FUZZ_WRAP(glob64);
SB_FUZZ_WRAP(sb_file_read);
SB_FUZZ_WRAP(sb_source_load);
SB_FUZZ_WRAP(sb_export);
SB_FUZZ_WRAP(sb_generate);

int fake_getaddrinfo(const char *host, const char *port, const struct addrinfo *hints,
                     struct addrinfo **found) {
    sb_fuzz_require(host && port && hints && found);
    return EAI_NONAME;
}

/* The name that glob has with 64-bit offsets. */
int fake_glob64(const char *pattern, int flags, int (*on_error)(const char *, int),
                glob64_t *found) {
    if (!inside(pattern) || strchr(pattern + strlen(FOLDER), '/') || strlen(pattern) > MOST_PATTERN)
        return GLOB_NOMATCH;
    return real_glob64(pattern, flags, on_error, found);
}

sb_status fake_sb_file_read(const char *path, sb_text *contents, sb_error *error) {
    return inside(path) ? real_sb_file_read(path, contents, error)
                        : sb_fail(error, SB_NOT_FOUND, "outside");
}

/* Importers fork, and have a target of their own. */
sb_status fake_sb_source_load(const char *source, const sb_source_options *options,
                              sb_source *loaded, sb_error *error) {
    if (!inside(source) && !sb_shape_recognised(source) && strcmp(source, "regex:a*b") != 0)
        return sb_fail(error, SB_NOT_FOUND, "outside");
    return real_sb_source_load(source, &(sb_source_options){options->key, options->output}, loaded,
                               error);
}

sb_status fake_sb_export(const char *path, const sb_signature *signature, const sb_machine *machine,
                         sb_error *error) {
    sb_fuzz_require(path && sb_signature_check_machine(signature, machine, error) == SB_OK);
    return SB_OK;
}

sb_status fake_sb_generate(const sb_shape *shape, const sb_key *key, sb_model *model,
                           const char **method, sb_error *error) {
    if ((uint64_t)shape->size * shape->inputs > MOST_TRANSITIONS || shape->outputs > UINT8_MAX)
        return sb_fail(error, SB_LIMIT, "large");
    return real_sb_generate(shape, key, model, method, error);
}
