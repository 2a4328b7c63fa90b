/* A student's attempts, deadline and state, and their JSON. */
#include "server/classroom/progress.h"

#include "common/model/notation.h"
#include "common/rules/json.h"

#include <inttypes.h>

/* When the lecturer is told to come over: a few minutes' thought and a few wrong guesses are usual.
 */
enum {
    STUCK_MINUTES = 5,
    STUCK_HYPOTHESES = 5
};

uint32_t sb_student_resets(const sb_student *student, uint32_t exercise) {
    const json_t *resets = json_object_get(sb_team_seat(student->team), "resets");
    return (uint32_t)sb_json_integer(resets,
                                     student->lab->definition.exercises.items[exercise].name);
}

sb_attempt *sb_student_attempt(const sb_student *student, uint32_t exercise) {
    const sb_attempts *attempts = &student->team->attempts;
    for (size_t i = attempts->count; i--;) {
        sb_attempt *latest = attempts->items[i];
        if (!strcmp(latest->name, student->lab->tasks[exercise]))
            return latest->number > sb_student_resets(student, exercise) ? latest : NULL;
    }
    return NULL;
}

bool sb_attempt_has_work(const sb_attempt *attempt) {
    return attempt->counts.membership || attempt->counts.equivalence || attempt->submitted;
}

uint64_t sb_student_deadline(const sb_student *student) {
    uint64_t ends = (uint64_t)sb_json_integer(sb_lab_state(student->room, student->lab), "ends");
    return ends ? SB_MAX(ends, (uint64_t)sb_json_integer(sb_team_seat(student->team), "ends")) : 0;
}

bool sb_student_is_out_of_time(const sb_student *student) {
    uint64_t deadline = sb_student_deadline(student);
    return deadline && sb_lab_now(student->room, student->lab) >= deadline;
}

sb_grant sb_grant_of(const json_t *holder) {
    const json_t *granted = json_object_get(holder, "granted");
    return (sb_grant){(uint64_t)sb_json_integer(granted, "queries"),
                      (uint64_t)sb_json_integer(granted, "hypotheses")};
}

sb_rules sb_grant_apply(sb_grant grant, sb_rules rules) {
    /* One budget that is both stays so, or else the count would bind and reward packing. */
    bool is_one = rules.budget == rules.cost_budget;
    rules.equivalence_budget += grant.hypotheses;
    if (rules.cost_budget != SB_UNLIMITED)
        rules.cost_budget += grant.queries * SB_TYPICAL_QUERY_COST;
    rules.budget = is_one ? rules.cost_budget : rules.budget + grant.queries;
    return rules;
}

sb_rules sb_student_rules(const sb_student *student, uint32_t exercise) {
    sb_rules rules = student->lab->definition.exercises.items[exercise].rules;
    rules = sb_grant_apply(sb_grant_of(sb_lab_state(student->room, student->lab)), rules);
    return sb_grant_apply(sb_grant_of(sb_team_seat(student->team)), rules);
}

bool sb_exercise_is_revealed(const sb_classroom *room, const sb_lab *lab, uint32_t exercise) {
    const json_t *revealed = json_object_get(sb_lab_state(room, lab), "revealed");
    return json_object_get(revealed, lab->definition.exercises.items[exercise].name);
}

bool sb_lab_is_running(const sb_classroom *room, const sb_lab *lab) {
    uint64_t ends = (uint64_t)sb_json_integer(sb_lab_state(room, lab), "ends"),
             now = sb_lab_now(room, lab);
    bool running = !ends || now < ends;
    for (size_t i = 0; !running && i < lab->students.count; i++)
        running = now < (uint64_t)sb_json_integer(sb_team_seat(lab->students.items[i]), "ends");
    return running;
}

bool sb_classroom_hides(const sb_classroom *room, sb_kind kind) {
    for (size_t place = 0; place < room->labs.count; place++) {
        const sb_lab *lab = room->labs.items[place];
        if (lab->definition.marked || !sb_lab_is_running(room, lab))
            continue;
        for (uint32_t i = 0; i < lab->definition.exercises.count; i++)
            if (lab->definition.exercises.items[i].model.signature.kind == kind &&
                !sb_exercise_is_revealed(room, lab, i))
                return true;
    }
    return false;
}

static bool has_no_hypotheses_left(const sb_attempt *attempt) {
    return attempt->counts.equivalence >= attempt->task.rules.equivalence_budget;
}

static const char *state_of(const sb_attempt *attempt) {
    if (attempt->ended || attempt->locked)
        return attempt->exact ? "solved" : "failed";
    return has_no_hypotheses_left(attempt) ? "spent" : "open";
}

json_t *sb_progress_to_json(const sb_attempt *attempt) {
    if (!attempt)
        return json_null();
    json_t *row = json_pack("{sI ss}", "id", (json_int_t)attempt->id, "state", state_of(attempt));
    sb_rules_write(row, &attempt->task.rules, SB_IN_ATTEMPT);
    return sb_counts_write(row, &attempt->counts);
}

json_t *sb_exercise_to_json(const sb_classroom *room, const sb_lab *lab, uint32_t exercise) {
    const sb_exercise *it = &lab->definition.exercises.items[exercise];
    const sb_signature *signature = &it->model.signature;
    return json_pack("{ss ss ss ss? sI ss si so so si sb}", "name", it->name, "task",
                     lab->tasks[exercise], "title", it->title, "hint", it->hint, "points",
                     (json_int_t)it->points, "kind", sb_kind_name(signature->kind), "inputs",
                     (int)signature->inputs, "input_names",
                     sb_names_to_json(&signature->input_names), "output_names",
                     sb_names_to_json(&signature->output_names), "size", (int)it->rules.size_bound,
                     "revealed", sb_exercise_is_revealed(room, lab, exercise));
}

/* A cost budget is seldom used to its last symbol. */
static bool is_nearly_spent(const sb_attempt *attempt) {
    sb_counts after_one_more = attempt->counts;
    after_one_more.symbols += SB_MIN(SB_TYPICAL_QUERY_COST, attempt->task.rules.cost_budget / 2);
    return sb_counts_spent(&after_one_more, &attempt->task);
}

/* NULL if she is not stuck. `current` is the unsolved attempt in which she asked last, if any. */
static json_t *why_stuck(const sb_attempt *current, uint64_t quiet) {
    if (current && (current->ended || current->locked))
        return json_string("submitted a wrong answer");
    if (current && (has_no_hypotheses_left(current) ||
                    (current->counts.membership && is_nearly_spent(current))))
        return json_string("out of queries");
    if (current && current->counts.equivalence >= STUCK_HYPOTHESES)
        return json_sprintf("%" PRIu64 " wrong hypotheses", current->counts.equivalence);
    if (quiet >= (uint64_t)STUCK_MINUTES * SB_MINUTE)
        return json_sprintf("quiet for %" PRIu64 " min", quiet / SB_MINUTE);
    return NULL;
}

typedef struct {
    json_t *attempts;
    uint64_t points, queries, active;
    size_t solved, left; /* exercises; a revealed one is not left */
    const sb_attempt *current;
    uint32_t exercise; /* its place */
} tally;

/* Opening an exercise is only a glance at it. */
static uint64_t last_worked(const sb_attempt *attempt) {
    return sb_attempt_has_work(attempt) || attempt->locked ? attempt->active : 0;
}

/* Attempts that were reset count here, so that a reset does not make her look idle. */
static uint64_t last_active(const sb_team *student) {
    uint64_t active = (uint64_t)sb_json_integer(sb_team_seat(student), "joined");
    for (size_t i = 0; i < student->attempts.count; i++)
        active = SB_MAX(active, last_worked(student->attempts.items[i]));
    return active;
}

static tally tally_of(const sb_student *student) {
    const sb_lab_definition *definition = &student->lab->definition;
    tally sum = {json_array(), .active = last_active(student->team)};
    for (uint32_t i = 0; i < definition->exercises.count; i++) {
        const sb_attempt *attempt = sb_student_attempt(student, i);
        bool solved = attempt && attempt->exact;
        bool left = !solved && !sb_exercise_is_revealed(student->room, student->lab, i);
        json_array_append_new(sum.attempts, sb_progress_to_json(attempt));
        sum.points += solved ? definition->exercises.items[i].points : 0;
        sum.solved += solved;
        sum.left += left;
        sum.queries += attempt ? attempt->counts.membership + attempt->counts.equivalence : 0;
        if (attempt && left && last_worked(attempt) == sum.active) {
            sum.current = attempt;
            sum.exercise = i;
        }
    }
    return sum;
}

json_t *sb_student_to_json(const sb_student *student, uint64_t now) {
    const json_t *seat = sb_team_seat(student->team);
    tally sum = tally_of(student);
    bool removed = student->team->is.revoked;
    bool may_work = !removed && sum.left && !sb_student_is_out_of_time(student);
    json_t *why = may_work ? why_stuck(sum.current, now - SB_MIN(now, sum.active)) : NULL;
    const char *state = removed                                       ? "removed"
                        : sum.solved == json_array_size(sum.attempts) ? "done"
                        : why                                         ? "stuck"
                        : !sum.queries                                ? "joined"
                        : may_work                                    ? "working"
                                                                      : "unfinished";
    return json_pack("{sO sO ss so? so? sI sI sI sb so}", "name", json_object_get(seat, "name"),
                     "pseudonym", json_object_get(seat, "pseudonym"), "state", state, "why", why,
                     "exercise", sum.current ? json_integer(sum.exercise) : NULL, "points",
                     (json_int_t)sum.points, "ends", (json_int_t)sb_student_deadline(student),
                     "readmitted", (json_int_t)sb_seat_readmitted(student->team, now), "removed",
                     removed, "attempts", sum.attempts);
}
