/* Plays one task for `compete`, from checking the learner to the submission. */
#include "client/cli/hosting/competitor.h"

#include "client/cli/hosting/describe.h"
#include "client/log/result.h"
#include "client/remote/resumption.h"
#include "common/base/file.h"
#include "common/oracle/local.h"

#include <ctype.h>
#include <errno.h>
#include <sys/stat.h>

typedef struct {
    sb_competitor *competitor;
    const char *name;
    json_t *row;
    sb_error *error;
    sb_task_report status;
    sb_resumption attempt;
    char *log_path;
    sb_outcome outcome;
} play;

static sb_status refresh(play *p) {
    sb_signature_free(&p->status.task.signature);
    return sb_remote_status(p->competitor->remote, p->name, &p->status, p->error);
}

static sb_status end_rehearsal(void *heard, const sb_tally *tally) {
    (void)tally;
    *(bool *)heard = true;
    return SB_INTERRUPTED;
}

/* Only running a program shows that it starts and takes this kind of task. It gets as far as its
 * first query, to a stand-in with one state. */
static sb_status rehearse(const play *p) {
    const sb_signature *signature = &p->status.task.signature;
    sb_model model = {sb_signature_copy(signature),
                      sb_machine_new(signature->kind, signature->inputs)};
    if (sb_kind_is_automaton(signature->kind))
        sb_machine_add(&model.machine);
    sb_target *target = sb_target_new(&model, &p->status.task.rules);
    sb_oracle *teacher = sb_local_oracle_new(target, &(sb_key){0}, 0, p->error);
    bool heard = false;
    sb_plan plan = p->competitor->run.plan;
    sb_program_settings program = p->competitor->run.program;
    program.rehearsal = true;
    plan.settings = &program;
    plan.watch.progress = end_rehearsal;
    plan.watch.context = &heard;
    sb_outcome outcome;
    sb_status status = sb_learn(&plan, teacher, &outcome);
    sb_machine_free(&outcome.hypothesis);
    teacher->free(teacher);
    sb_target_free(target);
    return heard ? SB_OK : status;
}

/* Only a contest's tasks have a slash in their names. */
static sb_status check_learner(const play *p) {
    sb_run *run = &p->competitor->run;
    SB_TRY(sb_run_choose(run, &p->status.task, p->error));
    bool needs_equivalence = strchr(p->name, '/') && !p->status.tested;
    if (needs_equivalence && (run->plan.tester || run->plan.learner->tests_itself))
        return sb_fail(p->error, SB_INVALID,
                       "it is won by an equivalence query, and this learner would ask none");
    return run->program.command && !sb_attempt_live(&p->status.attempt) ? rehearse(p) : SB_OK;
}

static sb_status prepare_log(play *p) {
    const char *folder = p->competitor->log_folder;
    const sb_attempt_report *latest = &p->status.attempt;
    if (!folder)
        return SB_OK;
    if (mkdir(folder, ACCESSPERMS) != 0 && errno != EEXIST)
        return sb_fail(p->error, SB_IO, "cannot make the folder %s: %s; give --logs or --no-log",
                       folder, strerror(errno));
    p->log_path =
        sb_format("%s/%.60s.%.160s.%u.jsonl", folder, sb_remote_team(p->competitor->remote),
                  p->name, latest->number + !sb_attempt_live(latest));
    for (char *c = p->log_path + strlen(folder) + 1; *c; c++)
        if (isascii(*c) && !isalnum(*c) && *c != '.' && *c != '-')
            *c = '_';
    return sb_file_check_writable(p->log_path, p->error);
}

static sb_status learn_and_submit(play *p) {
    const sb_run *run = &p->competitor->run;
    json_object_set_new(p->row, "algorithm", json_string(run->plan.learner->name));
    sb_json_set_count(p->row, "recalled", p->attempt.recalled.membership);
    SB_TRY(sb_run_learn(run, p->name, p->attempt.oracle, p->log_path, &p->outcome));
    json_object_set_new(p->row, "size", json_integer(sb_machine_count(&p->outcome.hypothesis)));
    json_object_set_new(p->row, "correct", sb_result_correctness(NULL, &p->outcome));
    if (p->outcome.ending == SB_END_EXACT)
        return SB_OK;
    sb_attempt_report submitted;
    SB_TRY(sb_remote_session_submit(p->attempt.session, &p->outcome.hypothesis, &submitted));
    sb_result_add_judgement(p->row, &submitted);
    return SB_OK;
}

static bool has_attempt_left(const play *p) {
    return p->status.attempt.number < p->status.task.rules.attempts;
}

static bool is_finished(const play *p) {
    const sb_attempt_report *latest = &p->status.attempt;
    return latest->number && !sb_attempt_live(latest) &&
           (!p->competitor->again || !has_attempt_left(p));
}

/* The status is fetched again once the disk cache is held, as another process may just have let go
 * of it; and after the start, as the query that a crash left may have been the last. */
static sb_status play_task(play *p) {
    SB_TRY(refresh(p));
    if (is_finished(p))
        return SB_OK;
    if (p->status.attempt.state == SB_ATTEMPT_LOCKED)
        return sb_fail(p->error, SB_CONFLICT,
                       "another client has locked it, so it is left to that client, or to "
                       "`sibyl submit`");
    SB_TRY(check_learner(p));
    SB_TRY(prepare_log(p));
    SB_TRY(sb_resumption_open(&p->attempt, &p->status, ""));
    SB_TRY(refresh(p));
    if (is_finished(p))
        return SB_OK;
    if (!sb_attempt_live(&p->status.attempt))
        sb_cache_file_free(sb_disk_cache_saved(p->attempt.cache));
    SB_TRY(sb_resumption_start(&p->attempt, &p->status, p->competitor->run.plan.seed, false));
    SB_TRY(refresh(p));
    if (!sb_attempt_live(&p->status.attempt))
        return SB_OK;
    /* The one submission is not to be thrown away on what another learner has left. */
    sb_resumption_guard_budget(&p->attempt);
    SB_TRY(learn_and_submit(p));
    return refresh(p);
}

sb_status sb_compete_in(sb_competitor *competitor, const char *task, json_t *row, sb_error *error) {
    play p = {competitor, task, row, error, .attempt = {competitor->remote, task, error}};
    sb_status status = play_task(&p);
    if (status == SB_OK) {
        sb_describe_attempt(row, &p.status.attempt);
        json_object_set_new(row, "can_repeat", json_boolean(has_attempt_left(&p)));
    }
    sb_resumption_close(&p.attempt, status == SB_OK);
    sb_signature_free(&p.status.task.signature);
    sb_machine_free(&p.outcome.hypothesis);
    free(p.log_path);
    return status;
}

bool sb_compete_is_paused(sb_remote *remote) {
    json_t *contest;
    sb_error unused;
    if (sb_remote_look_up(remote, "contest", &contest, &unused) != SB_OK)
        return false;
    bool paused = sb_json_flag(contest, "paused");
    json_decref(contest);
    return paused;
}
