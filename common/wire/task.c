/* Tasks and attempts to their messages, and back with every value checked. */
#include "common/wire/task.h"

#include "common/base/limits.h"

_Static_assert(SIBYL__KIND__MOORE + 1 == SB_KIND_COUNT, "the protocol numbers the kinds as we do");

static char **wire_names(sb_arena *arena, const sb_names *names) {
    char **strings = sb_arena_take(arena, names->count, sizeof *strings);
    for (uint32_t id = 0; id < names->count; id++)
        strings[id] = (char *)sb_names_at(names, id);
    return strings;
}

static Sibyl__Signature *wire_signature(sb_arena *arena, const sb_signature *signature) {
    Sibyl__Signature *message = SB_MESSAGE(arena, sibyl__signature);
    message->kind = (Sibyl__Kind)signature->kind;
    message->inputs = signature->inputs;
    message->n_input_names = signature->input_names.count;
    message->input_names = wire_names(arena, &signature->input_names);
    message->n_output_names = signature->output_names.count;
    message->output_names = wire_names(arena, &signature->output_names);
    return message;
}

static Sibyl__Limit *wire_limit(sb_arena *arena, uint64_t most) {
    if (most == SB_UNLIMITED)
        return NULL;
    Sibyl__Limit *message = SB_MESSAGE(arena, sibyl__limit);
    message->most = most;
    return message;
}

static Sibyl__Rules *wire_rules(sb_arena *arena, const sb_rules *rules) {
    Sibyl__Rules *message = SB_MESSAGE(arena, sibyl__rules);
#define X(type, name, ...)                                                                         \
    message->name = _Generic(message->name, Sibyl__Limit *                                         \
                             : wire_limit(arena, rules->name), default                             \
                             : (uint64_t)rules->name);
    SB_RULES(X)
#undef X
    return message;
}

Sibyl__Task *sb_wire_task(sb_arena *arena, const sb_task *task) {
    Sibyl__Task *message = SB_MESSAGE(arena, sibyl__task);
    message->signature = wire_signature(arena, &task->signature);
    message->rules = wire_rules(arena, &task->rules);
    return message;
}

static sb_status read_names(char *const *strings, size_t count, const char *role, sb_names *names,
                            sb_error *error) {
    if (count > SB_MAX_VARIABLES)
        return sb_fail(error, SB_LIMIT, "%zu names of %ss are past the limit", count, role);
    for (size_t id = 0; id < count; id++)
        if (sb_names_add(names, strings[id]) != id)
            return sb_fail(error, SB_INVALID, "two %ss are called `%s`", role, strings[id]);
    return SB_OK;
}

static sb_status read_signature(const Sibyl__Signature *message, sb_signature *signature,
                                sb_error *error) {
    if (!message)
        return sb_fail(error, SB_INVALID, "the task has no signature");
    if ((unsigned)message->kind >= SB_KIND_COUNT)
        return sb_fail(error, SB_INVALID, "%d is not a kind of machine", message->kind);
    signature->kind = (sb_kind)message->kind;
    signature->inputs = message->inputs;
    size_t named = message->n_input_names;
    if (named != message->inputs && (named || sb_kind_is_automaton(signature->kind)))
        return sb_fail(error, SB_INVALID, "%u inputs have %zu names", message->inputs, named);
    if (message->n_output_names && !sb_kind_has_outputs(signature->kind))
        return sb_fail(error, SB_INVALID,
                       "only Mealy and Moore machines have names for their outputs");
    SB_TRY(read_names(message->input_names, named, "input", &signature->input_names, error));
    SB_TRY(read_names(message->output_names, message->n_output_names, "output",
                      &signature->output_names, error));
    return sb_signature_check(signature, error);
}

static uint64_t read_limit(const Sibyl__Limit *message) {
    return message ? message->most : SB_UNLIMITED;
}

static uint64_t read_number(uint64_t number) {
    return number;
}

static sb_status read_rules(const Sibyl__Rules *message, sb_rules *rules, sb_error *error) {
    *rules = sb_rules_default();
    if (!message)
        return SB_OK;
#define X(type, name, ...)                                                                         \
    _Generic(message->name, Sibyl__Limit * : read_limit, default : read_number)(message->name),
    const uint64_t values[] = {SB_RULES(X)};
#undef X
    for (size_t i = 0; i < SB_COUNT(values); i++)
        if (!sb_rule_load(&sb_rule_table[i], rules, values[i]))
            return sb_fail(error, SB_INVALID, "%d is not a value of the rule `%s`", (int)values[i],
                           sb_rule_table[i].name);
    return SB_OK;
}

sb_status sb_wire_read_task(const Sibyl__Task *message, sb_task *task, sb_error *error) {
    *task = (sb_task){0};
    if (!message)
        return sb_fail(error, SB_INVALID, "the task is missing");
    SB_TRY(read_rules(message->rules, &task->rules, error));
    sb_status status = read_signature(message->signature, &task->signature, error);
    if (status != SB_OK) {
        sb_signature_free(&task->signature);
        *task = (sb_task){0};
    }
    return status;
}

const char *sb_attempt_state_name(sb_attempt_state state) {
    static const char *const names[] = {"open", "locked", "solved", "submitted", "closed"};
    return names[state];
}

Sibyl__Attempt *sb_wire_attempt(sb_arena *arena, const sb_attempt_report *attempt) {
    if (!attempt->number)
        return NULL;
    Sibyl__Attempt *message = SB_MESSAGE(arena, sibyl__attempt);
    message->number = attempt->number;
    message->played = attempt->played;
    message->state = (Sibyl__Attempt__State)attempt->state;
    message->judgement = (Sibyl__Attempt__Judgement)attempt->judgement;
    message->counts = SB_MESSAGE(arena, sibyl__counts);
#define X(name, ...) message->counts->name = attempt->counts.name;
    SB_COUNTS(X)
#undef X
    message->counts->cost = sb_counts_cost(&attempt->counts);
    if (attempt->total) {
        message->score = SB_MESSAGE(arena, sibyl__score);
        message->score->correct = attempt->correct;
        message->score->total = attempt->total;
    }
    return message;
}

sb_status sb_wire_read_attempt(const Sibyl__Attempt *message, sb_attempt_report *attempt,
                               sb_error *error) {
    *attempt = (sb_attempt_report){0};
    if (!message)
        return SB_OK;
    if ((unsigned)message->state > SB_ATTEMPT_CLOSED)
        return sb_fail(error, SB_INVALID, "%d is not a state of an attempt", message->state);
    attempt->number = message->number;
    attempt->played = message->played;
    attempt->state = (sb_attempt_state)message->state;
    if ((unsigned)message->judgement <= SB_WRONG)
        attempt->judgement = (sb_judgement)message->judgement;
#define X(name, ...) .name = message->counts->name,
    if (message->counts)
        attempt->counts = (sb_counts){SB_COUNTS(X)};
#undef X
    if (message->score) {
        attempt->correct = message->score->correct;
        attempt->total = message->score->total;
    }
    return SB_OK;
}

Sibyl__Status *sb_wire_status(sb_arena *arena, const sb_task_report *report) {
    Sibyl__Status *message = SB_MESSAGE(arena, sibyl__status);
    message->task = sb_wire_task(arena, &report->task);
    message->attempt = sb_wire_attempt(arena, &report->attempt);
    message->tested = report->tested;
    message->stamp = report->stamp;
    return message;
}

sb_status sb_wire_read_status(const Sibyl__Status *message, sb_task_report *report,
                              sb_error *error) {
    *report = (sb_task_report){0};
    if (!message)
        return sb_fail(error, SB_INVALID, "the task's status is missing");
    report->tested = message->tested;
    report->stamp = message->stamp;
    SB_TRY(sb_wire_read_attempt(message->attempt, &report->attempt, error));
    return sb_wire_read_task(message->task, &report->task, error);
}
