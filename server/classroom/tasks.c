/* A lab's exercises, as the server's requests meet them. */
#include "server/classroom/classroom.h"

enum {
    /* Draws before a student is given a target that another has: a tiny shape has few. */
    MOST_DRAWS = 200
};

static bool find(void *state, const sb_team *team, const char *task, sb_student *student,
                 uint32_t *exercise) {
    *student = (sb_student){state, sb_lab_of_student(state, team), (sb_team *)team};
    for (*exercise = 0; student->lab && *exercise < student->lab->definition.exercises.count;
         ++*exercise)
        if (!strcmp(student->lab->tasks[*exercise], task))
            return true;
    return false;
}

static sb_status require(void *state, const sb_team *team, const char *task, sb_student *student,
                         uint32_t *exercise, sb_error *error) {
    if (!find(state, team, task, student, exercise))
        return sb_fail(error, SB_NOT_FOUND, "your lab has no exercise `%s`", task);
    return SB_OK;
}

static bool offers(void *state, const sb_team *team, const char *task) {
    sb_student student;
    uint32_t exercise;
    return find(state, team, task, &student, &exercise);
}

static void list(void *state, const sb_team *team, json_t *rows) {
    const sb_lab *lab = sb_lab_of_student(state, team);
    for (size_t i = 0; lab && i < lab->definition.exercises.count; i++)
        json_array_append_new(rows, json_pack("{ss}", "name", lab->tasks[i]));
}

static sb_status describe(void *state, const sb_team *team, const char *task,
                          sb_task_report *report, sb_error *error) {
    sb_student student;
    uint32_t index;
    SB_TRY(require(state, team, task, &student, &index, error));
    const sb_exercise *exercise = &student.lab->definition.exercises.items[index];
    report->task =
        (sb_task){sb_signature_copy(&exercise->model.signature), sb_student_rules(&student, index)};
    report->task.rules.attempts = sb_student_resets(&student, index) + 1;
    return SB_OK;
}

static sb_status admit(void *state, const sb_team *team, const char *task, sb_error *error) {
    sb_student student;
    uint32_t exercise;
    SB_TRY(require(state, team, task, &student, &exercise, error));
    if (sb_exercise_is_revealed(state, student.lab, exercise))
        return sb_fail(error, SB_DENIED, "the answer to `%s` has been revealed", task);
    if (sb_student_is_out_of_time(&student))
        return sb_fail(error, SB_DENIED, "the lab is over");
    return SB_OK;
}

typedef struct {
    sb_maker maker;
    sb_lab *lab;
    uint32_t exercise, team;
    sb_rules rules;
} target_maker;

static sb_status draw_unshared(target_maker *own, const sb_exercise *exercise, sb_error *error) {
    for (uint64_t draw = 1;; draw++) {
        sb_key key = sb_key_derive(&own->maker.key, "target", draw);
        sb_model model;
        SB_TRY(sb_generate(&exercise->shape, &key, &model, NULL, error));
        sb_target *target = own->maker.target = sb_target_new(&model, &own->rules);
        if (sb_lab_claim_target(own->lab, own->exercise, own->team, &target->machine) ||
            draw == MOST_DRAWS)
            return SB_OK;
        sb_target_free(target);
        own->maker.target = NULL;
    }
}

static sb_status make(sb_maker *maker, sb_error *error) {
    target_maker *own = (target_maker *)maker;
    const sb_exercise *exercise = &own->lab->definition.exercises.items[own->exercise];
    if (exercise->shape.family)
        return draw_unshared(own, exercise, error);
    sb_model model = sb_model_copy(&exercise->model);
    maker->target = sb_target_new(&model, &own->rules);
    return SB_OK;
}

static sb_status prepare(void *state, const sb_team *team, const char *task, uint32_t number,
                         sb_maker **maker, sb_error *error) {
    sb_student student;
    uint32_t exercise;
    SB_TRY(require(state, team, task, &student, &exercise, error));
    sb_key key = sb_key_derive(&student.lab->secret, task, sb_pair(team->id, number));
    target_maker own = {
        {make, .key = key}, student.lab, exercise, team->id, sb_student_rules(&student, exercise)};
    *maker = sb_duplicate(&own, 1, sizeof own);
    return SB_OK;
}

const sb_extension sb_classroom_extension = {
    .name = SB_CLASSROOM,
    .state_size = sizeof(sb_classroom),
    .own_detail = SB_SEAT,
    .start = sb_classroom_start,
    .stop = sb_classroom_stop,
    .offers = offers,
    .list = list,
    .describe = describe,
    .admit = admit,
    .prepare = prepare,
};

sb_classroom *sb_classroom_of(const sb_request *request) {
    return sb_server_state(request->server, &sb_classroom_extension);
}
