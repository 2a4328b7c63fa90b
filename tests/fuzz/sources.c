/* Every kind of SOURCE. What is read must be a valid model, and must come back the same when it
 * is written and read again. */
#include "client/import/circuits/circuits.h"
#include "client/import/format.h"
#include "client/import/isolate.h"
#include "common/generate/generate.h"
#include "common/model/compare.h"
#include "tests/fuzz/tokens.h"

enum {
    MOST_TRANSITIONS = 500 /* of a model that is drawn or written: larger ones only take longer */
};

/* libFuzzer's counters, which a child process hands back so that its coverage counts too. */
extern uint8_t counters[], counters_end[];

SB_FUZZ_WRAP(sb_isolate);

typedef struct {
    sb_isolated_job *run;
    void *job;
    uint8_t *shared;
    size_t size;
} watched;

static sb_status run_watched(void *job, sb_source *loaded, sb_error *error) {
    watched *self = job;
    sb_status status = self->run(self->job, loaded, error);
    memcpy(self->shared, counters, self->size);
    return status;
}

sb_status fake_sb_isolate(sb_isolated_job *run, void *job, sb_source *loaded, sb_error *error) {
    size_t size = (uintptr_t)counters_end - (uintptr_t)counters;
    uint8_t *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    sb_status status =
        real_sb_isolate(run_watched, &(watched){run, job, shared, size}, loaded, error);
    sb_fuzz_require(status != SB_IO); /* the child crashed */
    if (status != SB_INTERRUPTED)
        memcpy(counters, shared, size);
    munmap(shared, size);
    return status;
}

static void check_round_trip(const sb_model *model, const char *extension) {
    const sb_format_row *format = sb_format_of_path(extension);
    sb_text text = {0};
    sb_source again = {0};
    sb_symbols word = {0};
    sb_error error;
    if (sb_export_text(extension, &model->signature, &model->machine, &text, &error) == SB_OK) {
        sb_input input = {text.items, text.count, &(sb_source_options){0}};
        sb_fuzz_require(!(format->read
                              ? format->read(&input, &again, &error)
                              : sb_circuit_load(format->read_circuit, &input, &again, &error)));
        sb_model_normalise(&again.model);
        sb_fuzz_require(again.model.signature.inputs == model->signature.inputs &&
                        !sb_machines_differ(&model->machine, &again.model.machine, &word));
    }
    sb_source_free(&again);
    sb_vec_free(&word);
    sb_vec_free(&text);
}

static void load(const char *source, const char *order) {
    sb_source loaded;
    sb_error error;
    sb_source_options options = {.output = "#0", .order = order, .shared = true};
    if (sb_source_load(source, &options, &loaded, &error) != SB_OK) {
        sb_fuzz_require(sb_is_text(error.message, strlen(error.message)));
        return;
    }
    sb_model *model = &loaded.model;
    sb_fuzz_require(!sb_signature_check_machine(&model->signature, &model->machine, &error));
    if (model->machine.next.count <= MOST_TRANSITIONS) {
        sb_model_normalise(model);
        static const char *const formats[] = {".json", ".dot", ".jff", ".blif"};
        check_round_trip(model, formats[model->machine.size % SB_COUNT(formats)]);
    }
    sb_source_free(&loaded);
}

static void load_after(const char *prefix, const sb_fuzz_input *input) {
    char *source = sb_format("%s%s", prefix, input->text.items);
    load(source, NULL);
    free(source);
}

/* Its opening picks the format. */
static void read_file(const sb_fuzz_input *input) {
    load(input->path, NULL);
}

/* Such a count takes seconds to reach a limit; a larger one is refused at once. */
static bool has_slow_count(const char *text) {
    for (size_t digits; *text; text += digits + !digits)
        if ((digits = strspn(text, "0123456789")) > 2 && digits < 8)
            return true;
    return false;
}

static void read_regex(const sb_fuzz_input *input) {
    if (!has_slow_count(input->text.items))
        load_after("regex:", input);
}

static void read_formula(const sb_fuzz_input *input) {
    load_after("formula:", input);
}

static void read_shape(const sb_fuzz_input *input) {
    sb_shape shape;
    if (sb_shape_recognised(input->text.items) &&
        sb_shape_parse(input->text.items, &shape, &(sb_error){0}) == SB_OK &&
        (uint64_t)shape.size * shape.inputs <= MOST_TRANSITIONS)
        load_after("", input);
}

static void read_order(const sb_fuzz_input *input) {
    load("formula:a & b | c", input->text.items);
}

static void reorder_file(const sb_fuzz_input *input) {
    load(input->path, "reverse");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static sb_fuzz_reader *const readers[] = {read_file,  read_regex, read_formula,
                                              read_shape, read_order, reorder_file};
    sb_fuzz_pick(readers, SB_COUNT(readers), data, size);
    return 0;
}
