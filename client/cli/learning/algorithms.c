/* `sibyl algorithms`: the list of learners. */
#include "client/cli/command.h"
#include "client/cli/output.h"
#include "common/learn/registry.h"

static const char *needs_of(const sb_learner *learner) {
    if (learner->tests_itself)
        return "membership queries";
    if (learner->search)
        return "membership queries; uses equivalence queries where allowed";
    if (learner->kinds & SB_FOR(SB_OBDD))
        return "membership and equivalence queries";
    return "membership queries, and equivalence queries or a tester";
}

static json_t *kinds_of(const sb_learner *learner) {
    json_t *kinds = json_array();
    for (sb_kind kind = 0; kind < SB_KIND_COUNT; kind++)
        if (learner->kinds & SB_FOR(kind))
            json_array_append_new(kinds, json_string(sb_kind_name(kind)));
    return kinds;
}

static void print_learner(const sb_learner *learner) {
    sb_text kinds = {0};
    for (sb_kind kind = 0; kind < SB_KIND_COUNT; kind++)
        if (learner->kinds & SB_FOR(kind))
            sb_text_printf(&kinds, "%s%ss", kinds.count ? ", " : "", sb_kind_title(kind));
    sb_print("%s: %s", learner->name, learner->summary);
    sb_print("  learns  %s", sb_text_string(&kinds));
    sb_print("  needs   %s", needs_of(learner));
    sb_print("  bounds  %s", learner->bounds);
    sb_print("  source  %s", learner->source);
    sb_print("%s", "");
    sb_vec_free(&kinds);
}

static const char *choice_of_auto(sb_kind kind, bool equivalence) {
    sb_task task = {{.kind = kind, .inputs = 2}, sb_rules_default()};
    task.rules.equivalence_budget = equivalence ? SB_UNLIMITED : 0;
    const sb_learner *learner;
    return sb_learner_choose("auto", &task, &learner, &(sb_error){""}) == SB_OK ? learner->name
                                                                                : "none";
}

static void print_all(void) {
    for (const sb_learner *const *learner = sb_learners(); *learner; learner++)
        print_learner(*learner);
    sb_print("auto: the best of these for the task");
    for (sb_kind kind = 0; kind < SB_KIND_COUNT; kind++) {
        const char *with = choice_of_auto(kind, true), *without = choice_of_auto(kind, false);
        if (strcmp(with, without) != 0)
            sb_print("  %-6s  %s, or with no equivalence queries %s", sb_kind_name(kind), with,
                     without);
        else
            sb_print("  %-6s  %s", sb_kind_name(kind), with);
    }
}

static json_t *describe_all(void) {
    json_t *list = json_array();
    for (const sb_learner *const *each = sb_learners(); *each; each++) {
        const sb_learner *learner = *each;
        json_array_append_new(list,
                              json_pack("{ss ss so ss ss ss}", "name", learner->name, "summary",
                                        learner->summary, "learns", kinds_of(learner), "needs",
                                        needs_of(learner), "bounds", learner->bounds, "source",
                                        learner->source));
    }
    return list;
}

static sb_status run(const sb_args *args, sb_error *error) {
    (void)error;
    if (sb_args_flag(args, "json"))
        sb_print_json(describe_all());
    else
        print_all();
    return SB_OK;
}

const sb_command sb_command_algorithms = {
    .name = "algorithms",
    .summary = "List the learners, with their needs, bounds and sources",
    .details =
        "In the bounds, n is the target's size, k its symbols, m an OBDD's variables, and c\n"
        "the length of the longest counterexample.",
    .examples = "sibyl algorithms\nsibyl algorithms --json",
    .run = run,
};
