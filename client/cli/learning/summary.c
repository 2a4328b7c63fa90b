#include "client/cli/learning/summary.h"

#include "client/cli/output.h"
#include "common/model/machine.h"

static json_int_t count_at(const json_t *result, const char *key) {
    return json_integer_value(json_object_get(result, key));
}

static const char *how_it_ended(const json_t *result) {
    const char *ending = sb_json_text(result, "ending");
    if (json_is_true(json_object_get(result, "exact")))
        return "Learned exactly";
    if (!strcmp(ending, "tested"))
        return "Found no more counterexamples";
    return !strcmp(ending, "budget") ? "Spent the budget" : "Stopped early";
}

static void print_headline(const char *target, const json_t *result) {
    sb_kind kind;
    sb_kind_parse(sb_json_text(result, "kind"), &kind);
    json_int_t size = count_at(result, "size");
    sb_print("%s: %s, as %s %s of %lld %s%s%s", how_it_ended(result), target,
             kind == SB_OBDD ? "an" : "a", sb_kind_title(kind), size,
             kind == SB_OBDD ? "node" : "state", size == 1 ? "" : "s",
             json_is_false(json_object_get(result, "exact")) ? " that is not exact" : "");
}

static void print_counts(const json_t *result) {
    sb_print("  membership   %lld queries, %lld symbols", count_at(result, "membership"),
             count_at(result, "symbols"));
    if (count_at(result, "testing"))
        sb_print("  testing      %lld of those queries", count_at(result, "testing"));
    sb_print("  equivalence  %lld", count_at(result, "equivalence"));
    const json_t *earlier = json_object_get(result, "earlier");
    if (earlier)
        sb_print("  earlier      %lld membership and %lld equivalence queries in this attempt",
                 count_at(earlier, "membership"), count_at(earlier, "equivalence"));
    sb_print("  round trips  %lld", count_at(result, "round_trips"));
}

void sb_print_summary(const char *target, const json_t *result) {
    print_headline(target, result);
    sb_print("  algorithm    %s", sb_json_text(result, "algorithm"));
    print_counts(result);
    const json_t *accuracy = json_object_get(result, "accuracy");
    if (accuracy && !json_is_true(json_object_get(result, "exact")))
        sb_print("  accuracy     %.1f%% of random test words", 100 * json_real_value(accuracy));
    sb_print("  time         %.3f s", json_real_value(json_object_get(result, "seconds")));
    if (sb_json_text(result, "log"))
        sb_print("  log          %s", sb_json_text(result, "log"));
    if (sb_json_text(result, "out"))
        sb_print("  hypothesis   %s", sb_json_text(result, "out"));
}
