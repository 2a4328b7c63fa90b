/* Writes the marks and the feedback. */
#include "client/grade/marks.h"

#include "client/grade/feedback.h"
#include "common/base/csv.h"
#include "common/base/file.h"

#include <math.h>

enum {
    LONGEST_FILE_STEM = 200 /* bytes; a file's name may have 255 */
};

static json_t *points_to_json(double points) {
    double rounded = round(points * 1e6) / 1e6; /* what adding tenths leaves over */
    return rounded == floor(rounded) ? json_integer((json_int_t)rounded) : json_real(rounded);
}

static json_t *mark_of(const sb_student_runs *student) {
    const sb_owner *owner = &student->submission->owner;
    const sb_assignment *assignment = student->assignment;
    const char *problem = sb_student_problem(student);
    json_t *mark = json_pack("{so ss ss sb so so so}", "student",
                             sb_json_defused(*owner->name ? owner->name : owner->id), "id",
                             owner->id, "site", owner->site, "late", owner->late, "points",
                             points_to_json(sb_student_total(student)), "out of",
                             points_to_json(sb_assignment_total(assignment)), "problem",
                             sb_json_defused(problem ? problem : ""));
    for (size_t i = 0; i < assignment->checks.count; i++)
        json_object_set_new(mark, assignment->suite.experiments.items[i].title,
                            points_to_json(sb_student_points(student, i)));
    return mark;
}

static sb_status write_feedback(const char *folder, const sb_student_runs *student,
                                sb_error *error) {
    const sb_owner *owner = &student->submission->owner;
    sb_text text = {0};
    sb_student_feedback(student, &text);
    char *name = sb_format("feedback/%.*s%s%.20s.txt", LONGEST_FILE_STEM, owner->name,
                           *owner->name && *owner->id ? "_" : "", owner->id);
    sb_status status = sb_file_write_in(folder, name, &text, error);
    free(name);
    sb_vec_free(&text);
    return status;
}

static sb_status write_table(const char *folder, const sb_suite *suite, const json_t *marks,
                             sb_error *error) {
    SB_VEC(const char *) columns = {0};
    for (const char *const *column = sb_mark_columns; *column; column++)
        sb_vec_push(&columns, *column);
    for (size_t i = 0; i < suite->experiments.count; i++)
        sb_vec_push(&columns, suite->experiments.items[i].title);
    sb_vec_push(&columns, NULL);
    sb_text csv = {0};
    sb_csv_add_table(&csv, marks, columns.items);
    sb_status status = sb_file_write_in(folder, "marks.csv", &csv, error);
    sb_vec_free(&columns);
    sb_vec_free(&csv);
    return status;
}

sb_status sb_marks_write(const char *folder, const sb_assignment *assignment,
                         const sb_hand_in *hand_in, const sb_rows *rows, json_t **marks,
                         sb_error *error) {
    *marks = json_array();
    sb_student_runs student = {assignment, rows};
    for (size_t i = 0; i < hand_in->submissions.count; i++) {
        student.submission = &hand_in->submissions.items[i];
        student.learner += !student.submission->fault;
        json_array_append_new(*marks, mark_of(&student));
        SB_TRY(write_feedback(folder, &student, error));
    }
    return write_table(folder, &assignment->suite, *marks, error);
}
