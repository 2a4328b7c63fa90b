/* Forks for a read, and copies its result back through a file in memory. */
#include "client/import/isolate.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* Child and parent walk the result with the same code, one writing and the other reading. */
typedef struct {
    FILE *file;
    bool reading;
} channel;

static void carry(const channel *link, void *bytes, size_t size) {
    if (size && !link->reading)
        fwrite(bytes, size, 1, link->file);
    else if (size && fread(bytes, size, 1, link->file) != 1)
        memset(bytes, 0, size);
}

#define CARRY_VEC(link, vec)                                                                       \
    do {                                                                                           \
        size_t carried = (vec)->count;                                                             \
        carry(link, &carried, sizeof carried);                                                     \
        sb_vec_resize(vec, carried);                                                               \
        carry(link, (vec)->items, carried * sizeof *(vec)->items);                                 \
    } while (0)

static void carry_names(const channel *link, sb_names *names) {
    sb_bytes bytes = link->reading ? (sb_bytes){0} : names->bytes;
    CARRY_VEC(link, &bytes);
    for (size_t at = 0; link->reading && at < bytes.count;)
        at += sb_names_size(names, sb_names_add(names, (const char *)bytes.items + at)) + 1;
    if (link->reading)
        sb_vec_free(&bytes);
    else
        names->bytes = bytes;
}

static void carry_machine(const channel *link, sb_machine *machine) {
    carry(link, machine, offsetof(sb_machine, next));
    CARRY_VEC(link, &machine->next);
    CARRY_VEC(link, &machine->labels);
}

static sb_status carry_result(const channel *link, sb_status status, sb_source *loaded,
                              sb_error *error) {
    carry(link, &status, sizeof status);
    if (status != SB_OK) {
        carry(link, error, sizeof *error);
        return status;
    }
    sb_signature *signature = &loaded->model.signature;
    carry(link, signature, offsetof(sb_signature, input_names));
    carry_names(link, &signature->input_names);
    carry_names(link, &signature->output_names);
    carry_machine(link, &loaded->model.machine);
    carry(link, &loaded->has_care, sizeof loaded->has_care);
    if (loaded->has_care)
        carry_machine(link, &loaded->care);
    CARRY_VEC(link, &loaded->notes);
    sb_text_string(&loaded->notes);
    return SB_OK;
}

static sb_status await_result(pid_t child, FILE *file, sb_source *loaded, sb_error *error) {
    int end = 0;
    while (waitpid(child, &end, 0) < 0 && errno == EINTR)
        continue;
    if (WIFSIGNALED(end) && WTERMSIG(end) == SIGPROF)
        return SB_INTERRUPTED;
    if (end != 0)
        return sb_fail(error, SB_IO, "the reading process failed (%s)",
                       WIFSIGNALED(end) ? strsignal(WTERMSIG(end)) : "no room for its result");
    rewind(file);
    sb_status status = carry_result(&(channel){file, true}, SB_OK, loaded, error);
    return feof(file) ? sb_fail(error, SB_IO, "the reading process gave no result") : status;
}

sb_status sb_isolate(sb_isolated_job *run, void *job, sb_source *loaded, sb_error *error) {
    FILE *file = fdopen(memfd_create("model", MFD_CLOEXEC), "w+");
    pid_t child = file ? fork() : -1;
    if (child == 0) {
        carry_result(&(channel){file, false}, run(job, loaded, error), loaded, error);
        _exit(fflush(file) != 0 || ferror(file));
    }
    sb_status status =
        child < 0 ? sb_fail(error, SB_IO, "cannot start a process to read it: %s", strerror(errno))
                  : await_result(child, file, loaded, error);
    if (file)
        fclose(file);
    return status;
}
