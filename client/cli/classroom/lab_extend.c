#include "client/cli/classroom/lecturer.h"

static const sb_option options[] = {
    {"minutes", "N", "more time; once the lab is over, from now"},
    {"queries", "N", "more membership queries in each exercise under way, and N/10 hypotheses"},
    {0},
};

static sb_status run(const sb_args *args, sb_error *error) {
    uint64_t minutes = 0, queries = 0;
    SB_TRY(sb_args_number(args, "minutes", 1, UINT32_MAX, &minutes, error));
    SB_TRY(sb_args_number(args, "queries", 1, UINT32_MAX, &queries, error));
    if (!minutes && !queries)
        return sb_fail(error, SB_USAGE, "give --minutes, --queries or both");
    json_t *more =
        json_pack("{so* so*}", "minutes", minutes ? json_integer((json_int_t)minutes) : NULL,
                  "queries", queries ? json_integer((json_int_t)queries) : NULL);
    return sb_lab_order(args, "lab.extend", more, "Extended.", error);
}

const sb_command sb_command_lab_extend = {
    .name = "lab extend",
    .arguments = "",
    .summary = "Give the class, or one student, more time or more queries",
    .details = "Where cost is limited, each query also adds 10 to the cost budget.",
    .examples = "sibyl lab extend --minutes 10\n"
                "sibyl lab extend --student 'Ada Lovelace' --queries 50",
    .options = {options, sb_student_option, sb_lab_option, sb_server_options},
    .run = run,
};
