/* Sums a student's points, and explains them. */
#include "client/grade/feedback.h"

#include "common/learn/driver.h"

#include <math.h>

enum {
    EXPLAINED_RUNS = 3 /* of a check; the rest tend to fail alike */
};

static sb_check_runs runs_of(const sb_student_runs *student, size_t check) {
    return sb_check_runs_of(student->assignment, student->rows, check, student->learner);
}

double sb_student_points(const sb_student_runs *student, size_t check) {
    if (student->submission->fault)
        return 0;
    sb_check_runs runs = runs_of(student, check);
    return sb_check_points(&student->assignment->checks.items[check], &runs);
}

double sb_student_total(const sb_student_runs *student) {
    double total = 0;
    for (size_t check = 0; check < student->assignment->checks.count; check++)
        total += sb_student_points(student, check);
    return total;
}

double sb_assignment_total(const sb_assignment *assignment) {
    double total = 0;
    for (size_t check = 0; check < assignment->checks.count; check++)
        total += assignment->checks.items[check].points;
    return total;
}

const char *sb_student_problem(const sb_student_runs *student) {
    if (student->submission->fault)
        return student->submission->fault;
    for (size_t check = 0; check < student->assignment->checks.count; check++) {
        sb_check_runs runs = runs_of(student, check);
        for (size_t i = 0; i < runs.count; i++)
            if (sb_row_succeeded(sb_check_run(&runs, i)) ||
                sb_check_run_is_right(sb_check_run(&runs, i)))
                return NULL;
    }
    return runs_of(student, 0).first->cells[SB_C_ERROR];
}

__attribute__((format(printf, 2, 3))) static void add_line(sb_text *text, const char *format, ...) {
    size_t start = text->count;
    va_list arguments;
    va_start(arguments, format);
    sb_text_vprintf(text, format, arguments);
    va_end(arguments);
    sb_string_defuse(text->items + start);
    sb_text_add(text, "\n");
}

static double mean(const sb_check_runs *runs, sb_column column) {
    double sum = 0;
    for (size_t i = 0; i < runs->count; i++)
        sum += fmax(0, sb_row_number(sb_check_run(runs, i), column));
    return sum / (double)runs->count;
}

static void add_queries(sb_text *text, const char *whose, const sb_check_runs *runs) {
    add_line(text, "  %-18s %10.0f %12.1f %19.0f", whose, mean(runs, SB_C_MEMBERSHIP),
             mean(runs, SB_C_EQUIVALENCE), mean(runs, SB_C_COST));
}

static void add_failure(sb_text *text, size_t number, const sb_row *row) {
    if (!sb_row_succeeded(row))
        add_line(text, "  Run %zu failed: %s.", number, row->cells[SB_C_ERROR]);
    else if (!strcmp(row->cells[SB_C_ENDING], sb_ending_name(SB_END_BUDGET)))
        add_line(text,
                 "  Run %zu spent its budget, after %s membership and %s equivalence queries, "
                 "and %s resets and symbols.",
                 number, row->cells[SB_C_MEMBERSHIP], row->cells[SB_C_EQUIVALENCE],
                 row->cells[SB_C_COST]);
    else
        add_line(text, "  Run %zu ended with a wrong hypothesis.", number);
    if (*row->cells[SB_C_DIFFERENCE])
        add_line(text, "    %s", row->cells[SB_C_DIFFERENCE]);
    else if (sb_row_succeeded(row))
        add_line(text, "    It had proposed no hypothesis.");
}

/* Errors that were shown for the check before are not shown again. */
static void add_errors(sb_text *text, size_t number, const char *cell, const char **shown) {
    json_t *lines = strcmp(cell, *shown) ? json_loads(cell, 0, NULL) : NULL;
    if (json_array_size(lines)) {
        add_line(text, "  The last lines on standard error in run %zu:", number);
        *shown = cell;
    }
    for (size_t i = 0; i < json_array_size(lines); i++)
        add_line(text, "    | %s", json_string_value(json_array_get(lines, i)));
    json_decref(lines);
}

static void add_check(const sb_student_runs *student, size_t number, sb_text *text,
                      const char **shown) {
    const sb_check *check = &student->assignment->checks.items[number];
    sb_check_runs runs = runs_of(student, number);
    sb_check_runs textbook = sb_check_runs_of(student->assignment, student->rows, number, 0);
    add_line(text, "%s: %.10g of %.10g points; %zu of %zu runs right",
             student->assignment->suite.experiments.items[number].title,
             sb_student_points(student, number), check->points, sb_check_runs_right(&runs),
             runs.count);
    add_line(text, "  %-18s %10s %12s %19s", "queries a run", "membership", "equivalence",
             "resets and symbols");
    add_queries(text, "your program", &runs);
    add_queries(text, check->textbook, &textbook);
    size_t explained = 0, noisy = 0;
    for (size_t i = 0; i < runs.count; i++) {
        const sb_row *row = sb_check_run(&runs, i);
        if (sb_check_run_is_right(row))
            continue;
        if (explained++ < EXPLAINED_RUNS)
            add_failure(text, i + 1, row);
        if (!noisy && *row->cells[SB_C_STDERR])
            noisy = i + 1;
    }
    if (noisy)
        add_errors(text, noisy, sb_check_run(&runs, noisy - 1)->cells[SB_C_STDERR], shown);
}

void sb_student_feedback(const sb_student_runs *student, sb_text *text) {
    const sb_assignment *assignment = student->assignment;
    const sb_submission *submission = student->submission;
    add_line(text, "%s: %.10g of %.10g points",
             assignment->suite.title ? assignment->suite.title : "In all",
             sb_student_total(student), sb_assignment_total(assignment));
    for (uint32_t i = 0; i < submission->notes.count; i++)
        add_line(text, "%s", sb_names_at(&submission->notes, i));
    if (submission->fault)
        add_line(text, "The submission was not run: %s.", submission->fault);
    const char *shown = "";
    for (size_t check = 0; !submission->fault && check < assignment->checks.count; check++) {
        sb_text_add(text, "\n");
        add_check(student, check, text, &shown);
    }
}
