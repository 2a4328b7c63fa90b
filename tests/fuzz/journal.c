/* Reads a journal and replays it into a ledger. */
#include "server/ledger/ledger.h"
#include "tests/fuzz/framing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    int file = memfd_create("journal", 0);
    sb_reader reader;
    sb_ledger ledger = {0};
    sb_error error;
    sb_fuzz_require(!sb_reader_open(&reader, file, 0, write_journal(file, data, size), &error));
    while (!sb_reader_done(&reader)) {
        sb_record record;
        uint64_t position = reader.position;
        if (sb_reader_next(&reader, &record, &error) != SB_OK) {
            sb_reader_is_torn(&reader);
            break;
        }
        sb_ledger_replay(&ledger, &record, position, reader.position - position, &error);
        sb_record_free(&record);
    }
    sb_ledger_free(&ledger);
    sb_reader_free(&reader);
    close(file);
    return 0;
}
