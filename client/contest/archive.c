/* Writes a contest's archive, and reads one back for an audit. */
#include "client/contest/archive.h"

#include "client/contest/tables.h"
#include "common/base/csv.h"
#include "common/base/file.h"

#include <sodium.h>
#include <stdio.h>

static const char record_name[] = "record", results_name[] = "results.json",
                  sums_name[] = "SHA256SUMS";

/* A file that follows from the results. */
typedef struct {
    char *name;
    sb_text text;
} page;

typedef SB_VEC(page) pages;

char *sb_archive_record_path(const char *folder) {
    return sb_format("%s/%s", folder, record_name);
}

static sb_text *add_page(pages *all, char *name) {
    sb_vec_push(all, (page){.name = name});
    return &sb_vec_last(all).text;
}

static pages lay_out(const json_t *results) {
    static const char *const attempt_keys[] = {
        "team",    "task",        "attempt", "opened", "ended", "budget", "membership",  "resets",
        "symbols", "equivalence", "exact",   "right",  "total", "cost",   "cost_budget", NULL};
    const char *columns[SB_COUNT(attempt_keys)] = {0};
    for (size_t i = 0, kept = 0; attempt_keys[i]; i++)
        if (sb_archive_has_key(results, attempt_keys[i]))
            columns[kept++] = attempt_keys[i];
    pages all = {0};
    sb_text *json = add_page(&all, sb_strdup(results_name));
    sb_text_add_json(json, json_incref((json_t *)results));
    sb_text_add(json, "\n");
    sb_csv_add_table(add_page(&all, sb_strdup("attempts.csv")),
                     json_object_get(results, "attempts"), columns);
    const json_t *tables = json_object_get(results, "standings");
    for (size_t i = 0; i < json_array_size(tables); i++) {
        const json_t *table = json_array_get(tables, i);
        const char *phase = sb_json_text(table, "phase");
        if (phase && !strchr(phase, '/'))
            sb_standings_to_csv(table, add_page(&all, sb_format("standings-%s.csv", phase)));
    }
    return all;
}

static void free_pages(pages *all) {
    for (size_t i = 0; i < all->count; i++) {
        free(all->items[i].name);
        sb_vec_free(&all->items[i].text);
    }
    sb_vec_free(all);
}

static sb_status digest_file(const char *folder, const char *name, sb_hex *hex, sb_error *error) {
    char *path = sb_format("%s/%s", folder, name);
    FILE *file = fopen(path, "rbe");
    crypto_hash_sha256_state hash;
    uint8_t block[1 << 16];
    crypto_hash_sha256_init(&hash);
    for (size_t size; file && (size = fread(block, 1, sizeof block, file));)
        crypto_hash_sha256_update(&hash, block, size);
    sb_status status = file && !ferror(file) ? SB_OK : sb_file_fail(error, "read", path);
    sb_key digest;
    crypto_hash_sha256_final(&hash, digest.bytes);
    *hex = sb_key_to_hex(&digest);
    if (file)
        fclose(file);
    free(path);
    return status;
}

/* As sha256sum writes it. */
static sb_status add_sum(const char *folder, const char *name, sb_text *sums, sb_error *error) {
    sb_hex digest;
    SB_TRY(digest_file(folder, name, &digest, error));
    sb_text_printf(sums, "%s  %s\n", digest.text, name);
    return SB_OK;
}

static sb_status read_in(const char *folder, const char *name, sb_text *text, sb_error *error) {
    char *path = sb_format("%s/%s", folder, name);
    sb_status status = sb_file_read(path, text, error);
    free(path);
    return status;
}

static sb_status write_pages(const char *folder, const pages *all, sb_text *sums, sb_error *error) {
    SB_TRY(add_sum(folder, record_name, sums, error));
    for (const page *each = all->items; each < all->items + all->count; each++) {
        SB_TRY(sb_file_write_in(folder, each->name, &each->text, error));
        SB_TRY(add_sum(folder, each->name, sums, error));
    }
    return sb_file_write_in(folder, sums_name, sums, error);
}

sb_status sb_archive_finish(const char *folder, const json_t *results, sb_hex *seal,
                            sb_error *error) {
    pages all = lay_out(results);
    sb_text sums = {0};
    sb_status status = write_pages(folder, &all, &sums, error);
    sb_vec_free(&sums);
    free_pages(&all);
    return status == SB_OK ? digest_file(folder, sums_name, seal, error) : status;
}

/* Whether the file is there and holds just this. */
static bool holds(const char *folder, const char *name, const sb_text *expected) {
    sb_text text = {0};
    sb_error unused;
    bool same = read_in(folder, name, &text, &unused) == SB_OK && text.count == expected->count &&
                (!text.count || !memcmp(text.items, expected->items, text.count));
    sb_vec_free(&text);
    return same;
}

static void check_sum(const char *folder, const char *name, const char *listed, sb_text *sums,
                      sb_findings *findings) {
    size_t start = sums->count;
    sb_error error;
    if (add_sum(folder, name, sums, &error) != SB_OK)
        sb_findings_add(findings, "%s", error.message);
    else if (!strstr(listed, sums->items + start))
        sb_findings_add(findings, "%s does not match its checksum in %s", name, sums_name);
}

static void check_files(const char *folder, const json_t *results, const char *listed,
                        sb_findings *findings) {
    pages all = lay_out(results);
    sb_text sums = {0};
    uint64_t before = findings->count;
    check_sum(folder, record_name, listed, &sums, findings);
    for (size_t i = 0; i < all.count; i++)
        check_sum(folder, all.items[i].name, listed, &sums, findings);
    if (findings->count == before && !holds(folder, sums_name, &sums))
        sb_findings_add(findings, "%s does not list just the archive's files", sums_name);
    for (size_t i = 1; i < all.count; i++)
        if (!holds(folder, all.items[i].name, &all.items[i].text))
            sb_findings_add(findings, "%s does not agree with %s", all.items[i].name, results_name);
    sb_vec_free(&sums);
    free_pages(&all);
}

static void check_record(const char *folder, json_t *stated, sb_audit *audit) {
    sb_error damage;
    char *path = sb_archive_record_path(folder);
    sb_status status = sb_audit_record(audit, path, &damage);
    free(path);
    if (status != SB_OK) {
        sb_findings_add(&audit->findings, "%s", damage.message);
        return;
    }
    if (!audit->contest.closed)
        sb_findings_add(&audit->findings, "the record ends before the contest closes");
    sb_audit_compare(audit, results_name, stated);
}

static sb_status read_results(const char *folder, json_t **results, sb_error *error) {
    char *path = sb_format("%s/%s", folder, results_name);
    sb_status status = sb_json_read_file(path, results, error);
    free(path);
    if (status != SB_OK)
        return status;
    json_int_t format = sb_archive_format(*results);
    if (format <= SB_ARCHIVE_FORMAT)
        return SB_OK;
    json_decref(*results);
    return sb_fail(error, SB_INVALID,
                   "%s says that the archive has format %lld, and this release reads up to %d",
                   results_name, format, SB_ARCHIVE_FORMAT);
}

sb_hex sb_archive_stated_commitment(const char *folder) {
    json_t *results;
    sb_error unused;
    sb_key key;
    if (read_results(folder, &results, &unused) != SB_OK)
        return (sb_hex){0};
    const char *text = sb_json_text(json_object_get(results, "contest"), "commitment");
    bool found = text && sb_key_from_hex(text, &key);
    json_decref(results);
    return found ? sb_key_to_hex(&key) : (sb_hex){0};
}

sb_status sb_archive_audit(const char *folder, sb_audit *audit, sb_hex *seal, sb_error *error) {
    json_t *results;
    sb_text listed = {0};
    SB_TRY(digest_file(folder, sums_name, seal, error));
    SB_TRY(read_results(folder, &results, error));
    sb_status status = read_in(folder, sums_name, &listed, error);
    if (status == SB_OK) {
        check_files(folder, results, sb_text_string(&listed), &audit->findings);
        check_record(folder, results, audit);
    }
    sb_vec_free(&listed);
    json_decref(results);
    return status;
}
