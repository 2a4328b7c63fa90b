/* `sibyl grade` marks a class's programs, and `sibyl assignment check` one's own. */
#include "client/cli/learning/run.h"
#include "client/cli/output.h"
#include "client/cli/research/sweep_view.h"
#include "client/grade/feedback.h"
#include "client/grade/marks.h"
#include "client/grade/sandbox.h"

#include <stdio.h>
#include <unistd.h>

enum {
    SHOWN_STRAYS = 5 /* enough to see what kind they are */
};

static const sb_option grade_options[] = {
    {"out", "DIR", "where the marks and the feedback go; marking that is there is resumed"},
    {"retry", NULL, "do again the runs that crashed or passed a limit"},
    {0},
};

static const sb_option shared_options[] = {
    {"seed", "N", "draw the targets from this number, and not at random"},
    {"jobs", "N", "runs at a time (one a core)"},
    {"share", "DIR", "let programs read this folder too, with DIR/bin first on their PATH"},
    {0},
};

typedef struct {
    const sb_args *args;
    sb_hand_in_source source;
    sb_sweep sweep;
    sb_assignment assignment;
    sb_sandbox sandbox;
    sb_hand_in hand_in;
    sb_rows rows;
} marking;

static sb_status check_places(const marking *self, sb_error *error) {
    SB_TRY(sb_sandbox_check_hidden(&self->sandbox, self->args->words[0], error));
    SB_TRY(sb_sandbox_check_hidden(&self->sandbox, self->source.path, error));
    SB_TRY(sb_sandbox_check_hidden(&self->sandbox, self->sweep.folder, error));
    if (sb_path_is_within(self->sweep.folder, self->source.path))
        return sb_fail(error, SB_USAGE,
                       "--out must lie outside the submissions, or it would be taken for one");
    const sb_suite *suite = &self->assignment.suite;
    for (const sb_experiment *check = suite->experiments.items;
         check <= &sb_vec_last(&suite->experiments); check++)
        for (size_t i = 0; i < check->targets.count; i++)
            if (access(check->targets.items[i].source, F_OK) == 0)
                SB_TRY(
                    sb_sandbox_check_hidden(&self->sandbox, check->targets.items[i].source, error));
    return SB_OK;
}

static sb_status choose_key(const marking *self, sb_key *key, sb_error *error) {
    uint64_t seed = 0;
    if (!sb_args_flag(self->args, "seed"))
        return sb_marking_key(self->sweep.folder, key, error);
    SB_TRY(sb_args_number(self->args, "seed", 0, UINT64_MAX, &seed, error));
    *key = sb_key_from_seed(seed);
    return SB_OK;
}

static void show_progress(void *bar, const sb_sweep_progress *progress) {
    sb_sweep_progress shown = *progress;
    shown.silent = false; /* that advice is for a program's author */
    shown.wanted += shown.kept;
    shown.done += shown.kept;
    shown.kept = 0;
    sb_sweep_bar_show(bar, &shown);
}

static sb_status run_programs(marking *self, sb_error *error) {
    sb_key key;
    SB_TRY(sb_sandbox_try(&self->sandbox, error));
    self->source.scratch = self->sandbox.scratch;
    SB_TRY(sb_hand_in_read(&self->source, &self->assignment, &self->hand_in, error));
    SB_TRY(choose_key(self, &key, error));
    SB_TRY(sb_marking_plan(&self->assignment, &self->hand_in, &key, error));
    sb_status status = sb_sweep_run(&self->sweep, show_progress, &(sb_sweep_bar){0}, error);
    sb_sweep_bar_clear();
    SB_TRY(status);
    SB_TRY(sb_rows_read(self->sweep.folder, self->sweep.suite, &self->rows, error));
    for (size_t i = 0; i < self->sweep.suite->runs; i++)
        if (!sb_row_exists(&self->rows.items[i]))
            return sb_fail(error, SB_IO, "some runs have no result; the same command does them");
    return SB_OK;
}

static sb_status prepare(marking *self, sb_error *error) {
    self->sweep.suite = &self->assignment.suite;
    self->sweep.launcher = &self->sandbox.launcher;
    self->sweep.feedback = self->sweep.apart = true;
    self->sweep.part = self->sweep.parts = 1;
    self->sweep.workers = sb_usable_cores();
    self->sweep.stop = self->source.stop = sb_catch_signals();
    SB_TRY(sb_args_number(self->args, "jobs", 1, SB_MAX_JOBS, &self->sweep.workers, error));
    SB_TRY(sb_assignment_load(self->args->words[0], &self->assignment, error));
    return sb_sandbox_open(sb_args_text(self->args, "share"), &self->sandbox, error);
}

static void release(marking *self) {
    sb_rows_free(&self->rows);
    sb_hand_in_free(&self->hand_in);
    sb_sandbox_close(&self->sandbox);
    sb_assignment_free(&self->assignment);
}

static void print_notes(const marking *self) {
    if (self->hand_in.may_be_canvas)
        sb_note("note: each archive was taken for a student of that name. If they are from "
                "Canvas, give its whole download");
    const sb_names *strays = &self->hand_in.strays;
    for (uint32_t i = 0; i < SB_MIN(strays->count, SHOWN_STRAYS); i++)
        sb_note("note: %s is no student's, and was left out", sb_names_at(strays, i));
    if (strays->count > SHOWN_STRAYS)
        sb_note("note: so were %u more files", strays->count - SHOWN_STRAYS);
    for (size_t i = 0; i < self->assignment.checks.count; i++) {
        const sb_check *check = &self->assignment.checks.items[i];
        sb_check_runs runs = sb_check_runs_of(&self->assignment, &self->rows, i, 0);
        size_t right = sb_check_runs_right(&runs);
        char *some = right ? sb_format("only %zu", right) : sb_strdup("none");
        if (!check->by_score && right < runs.count)
            sb_note("note: on the check `%s`, even %s was right in %s of its %zu run%s",
                    self->assignment.suite.experiments.items[i].title, check->textbook, some,
                    runs.count, runs.count == 1 ? "" : "s");
        free(some);
    }
}

static sb_status mark_class(marking *self, sb_error *error) {
    static const char *const columns[] = {"student", "points", "out of", "problem", NULL};
    const char *folder = self->sweep.folder;
    SB_TRY(prepare(self, error));
    SB_TRY(check_places(self, error));
    SB_TRY(run_programs(self, error));
    json_t *marks;
    sb_status status =
        sb_marks_write(folder, &self->assignment, &self->hand_in, &self->rows, &marks, error);
    if (status == SB_OK) {
        print_notes(self);
        sb_print_rows(self->args, json_incref(marks), columns, "");
        if (!sb_args_flag(self->args, "json"))
            sb_print(
                "The marks are in %s/marks.csv, and each student's feedback is in %s/feedback.",
                folder, folder);
    }
    json_decref(marks);
    return status;
}

static sb_status grade(const sb_args *args, sb_error *error) {
    marking self = {args,
                    {args->words[1]},
                    {.folder = sb_args_text(args, "out"), .retry = sb_args_flag(args, "retry")}};
    if (!self.sweep.folder || !*self.sweep.folder)
        return sb_fail(error, SB_USAGE, "give --out DIR, the folder for the marks");
    sb_status status = mark_class(&self, error);
    release(&self);
    return status;
}

static sb_status mark_own(marking *self, sb_error *error) {
    SB_TRY(prepare(self, error));
    self->sweep.folder = self->sandbox.scratch;
    SB_TRY(run_programs(self, error));
    sb_student_runs own = {&self->assignment, &self->rows, self->hand_in.submissions.items, 1};
    sb_text text = {0};
    sb_student_feedback(&own, &text);
    if (sb_args_flag(self->args, "json"))
        sb_print_json(json_pack("{sf sf ss}", "points", sb_student_total(&own), "out of",
                                sb_assignment_total(&self->assignment), "feedback", text.items));
    else
        fputs(text.items, stdout);
    sb_vec_free(&text);
    return SB_OK;
}

static sb_status check_own(const sb_args *args, sb_error *error) {
    marking self = {args, {args->count > 1 ? args->words[1] : ".", .alone = true}};
    sb_status status = mark_own(&self, error);
    release(&self);
    return status;
}

const sb_command sb_command_grade = {
    .name = "grade",
    .arguments = "ASSIGNMENT SUBMISSIONS",
    .summary = "Mark students' programs on hidden targets, each in a sandbox",
    .details =
        "SUBMISSIONS is a folder or a zip file, as Moodle or Canvas gives it, or with a folder\n"
        "for each student. `sibyl assignment new` writes an ASSIGNMENT. The least one is\n"
        "  {\"run\": \"python3 learner.py\",\n"
        "   \"checks\": [{\"name\": \"small\", \"target\": \"dfa:n=10,k=2\", \"points\": 2}]}\n"
        "DIR gets marks.csv and feedback/. With the same DIR the targets stay the same, and only\n"
        "new or changed work is run.\n"
        "Zip, tar and 7z files in a submission are opened, and links and clutter such as .git\n"
        "are left out. The program starts in the folder that holds the file that `run` names.\n"
        "If that file is missing, the only other one with its extension is taken for it.\n"
        "`python3` is the system's own, unless --share offers another.",
    .examples = "sibyl grade homework/assignment.json submissions.zip --out marks",
    .options = {grade_options, shared_options},
    .run = grade,
};

const sb_command sb_command_assignment_check = {
    .name = "assignment check",
    .arguments = "ASSIGNMENT [FOLDER]",
    .summary = "Run an assignment's checks on your own program, and print the feedback",
    .details =
        "FOLDER holds your program, and may be a zip file; it is this folder by default. The\n"
        "targets are new each time, unless you give --seed.",
    .examples = "sibyl assignment check assignment.json",
    .options = {shared_options},
    .run = check_own,
};
