/* Describes a task or an attempt as JSON. */
#include "client/cli/hosting/describe.h"

#include "common/rules/json.h"

json_t *sb_score_json(uint64_t correct, uint64_t total) {
    return total ? json_real(100.0 * (double)correct / (double)total) : json_null();
}

void sb_describe_attempt(json_t *object, const sb_attempt_report *attempt) {
    sb_json_set_count(object, "attempt", attempt->number ? attempt->number : SB_UNLIMITED);
    json_object_set_new(object, "state",
                        attempt->number ? json_string(sb_attempt_state_name(attempt->state))
                                        : json_null());
    sb_counts_write(object, &attempt->counts);
    json_object_set_new(object, "score", sb_score_json(attempt->correct, attempt->total));
}
