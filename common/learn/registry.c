/* Finding a learner by name, and the choice behind `auto`. */
#include "common/learn/registry.h"

#include "common/base/text.h"
#include "common/learn/learner_list.h"

#define DECLARE(name) extern const sb_learner sb_learner_##name;
#define ADDRESS(name) &sb_learner_##name,

SB_LEARNERS(DECLARE)

const sb_learner *const *sb_learners(void) {
    static const sb_learner *const learners[] = {SB_LEARNERS(ADDRESS) NULL};
    return learners;
}

const sb_learner *sb_learner_find(const char *name) {
    const sb_learner *const *learner = sb_learners();
    while (*learner && strcmp((*learner)->name, name) != 0)
        learner++;
    return *learner;
}

static void suggest(unsigned kinds, sb_error *error) {
    sb_text names = {0};
    sb_text_add(&names, "auto");
    for (const sb_learner *const *learner = sb_learners(); *learner; learner++)
        if ((*learner)->kinds & kinds)
            sb_text_printf(&names, ", %s", (*learner)->name);
    sb_error_set(error, "%s; choose from %s", error->message, names.items);
    sb_vec_free(&names);
}

sb_status sb_learner_check_name(const char *name, sb_error *error) {
    if (!strcmp(name, "auto") || sb_learner_find(name))
        return SB_OK;
    sb_error_set(error, "there is no algorithm `%s`", name);
    suggest(SB_FOR_ANY_KIND, error);
    return SB_USAGE;
}

/* Testers stand in for equivalence queries on automata only. */
static bool finds_counterexamples(const sb_learner *learner, const sb_task *task) {
    return task->rules.equivalence_budget || learner->search ||
           sb_kind_is_automaton(task->signature.kind);
}

/* What `auto` stands for. */
static const sb_learner *best_for(const sb_task *task) {
    switch (task->signature.kind) {
    case SB_DFA:
        return task->rules.equivalence_budget ? &sb_learner_wide : &sb_learner_frugal;
    case SB_MEALY:
    case SB_MOORE: /* with one symbol `hunch` has nothing to choose, and `kv` asks as little */
        return task->signature.inputs > 1 ? &sb_learner_hunch : &sb_learner_kv;
    case SB_OBDD:
        return &sb_learner_thrifty;
    }
    abort();
}

sb_status sb_learner_choose(const char *name, const sb_task *task, const sb_learner **learner,
                            sb_error *error) {
    sb_kind kind = task->signature.kind;
    SB_TRY(sb_learner_check_name(name, error));
    *learner = strcmp(name, "auto") != 0 ? sb_learner_find(name) : best_for(task);
    if (!((*learner)->kinds & SB_FOR(kind))) {
        sb_error_set(error, "`%s` does not learn %ss", name, sb_kind_title(kind));
        suggest(SB_FOR(kind), error);
        return SB_INVALID;
    }
    if (!finds_counterexamples(*learner, task))
        return sb_fail(error, SB_INVALID,
                       "`%s` needs equivalence queries, which these rules forbid; try `auto`",
                       name);
    return SB_OK;
}
