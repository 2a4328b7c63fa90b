/* A journal's checksums would stop nearly every mutation, so the input is records, each after two
 * bytes of length, and they are framed here. Whatever is left over is the journal's tail. */
#pragma once

#include "common/record/framing.h"
#include "server/store/journal.h"
#include "tests/fuzz/fuzz.h"

static inline uint64_t append(int file, const uint8_t *bytes, size_t size, uint64_t end) {
    sb_fuzz_require(sb_write_at(file, bytes, size, end) == 0);
    return end + size;
}

static inline uint64_t write_journal(int file, const uint8_t *data, size_t size) {
    uint8_t header[SB_JOURNAL_HEADER];
    sb_framing_header(SB_JOURNAL_HEADER, header);
    uint64_t end = append(file, header, sizeof header, 0);
    sb_bytes framed = {0};
    for (size_t length; size >= 2 && (length = data[0] + 256U * data[1]) <= size - 2;) {
        sb_record record;
        if (sb_record_decode(data + 2, length, &record, &(sb_error){0}) == SB_OK) {
            sb_framing_record(&record, end, &framed);
            end = append(file, framed.items, framed.count, end);
            sb_record_free(&record);
        }
        data += 2 + length;
        size -= 2 + length;
    }
    sb_vec_free(&framed);
    return append(file, data, size, end);
}
