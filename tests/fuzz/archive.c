/* Audits the stored sample of an archive, with the input in place of its record or its results,
 * or as receipts. */
#include "client/contest/archive.h"
#include "tests/fuzz/framing.h"
#include "tests/fuzz/tokens.h"
#include "tests/support/host.h"

static void place(const char *folder, const char *name, const char *source) {
    char *path = sb_format("%s/%s", folder, name);
    char *sample = sb_format("/proc/self/cwd/tests/fixtures/archive-1/%s", name);
    sb_fuzz_require(symlink(source ? source : sample, path) == 0);
    free(sample);
    free(path);
}

static void audit_with(const char *record, const char *results) {
    sb_test_host host;
    sb_audit audit = {0};
    sb_test_host_init(&host);
    place(host.folder, "SHA256SUMS", NULL);
    place(host.folder, "record", record);
    place(host.folder, "results.json", results);
    sb_status status = sb_archive_audit(host.folder, &audit, &(sb_hex){0}, &(sb_error){0});
    sb_fuzz_require(status == SB_OK || results);
    sb_audit_free(&audit);
    sb_test_host_free(&host);
}

static void read_record(const sb_fuzz_input *input) {
    sb_fuzz_require(ftruncate(input->file, 0) == 0);
    write_journal(input->file, (const uint8_t *)input->text.items, input->text.count);
    audit_with(input->path, NULL);
}

static void read_results(const sb_fuzz_input *input) {
    audit_with(NULL, input->path);
}

static void read_receipts(const sb_fuzz_input *input) {
    sb_audit audit = {0};
    if (sb_receipts_read(&audit.receipts, input->path, &(sb_error){0}) == SB_OK) {
        sb_audit_record(&audit, "tests/fixtures/archive-1/record", &(sb_error){0});
        sb_fuzz_require(audit.findings.count >= audit.receipts.all.count);
    }
    sb_audit_free(&audit);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static sb_fuzz_reader *const readers[] = {read_record, read_results, read_receipts};
    sb_fuzz_pick(readers, SB_COUNT(readers), data, size);
    return 0;
}
