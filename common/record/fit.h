/* Checking stored records. A checksum shows that a record is as it was written, but not who wrote
 * it: a data folder can come from anywhere. */
#pragma once

#include "common/record/record.h"

/* Whether the record is one of this attempt's, with words and answers that its task could have. */
bool sb_record_fits(const sb_record *record, uint32_t attempt, const sb_task *task);
