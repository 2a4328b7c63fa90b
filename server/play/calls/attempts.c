/* A team's attempts, and the record of each. */
#include "server/play/calls/shared.h"

#include "common/model/notation.h"
#include "common/rules/json.h"
#include "server/ledger/history.h"
#include "server/play/tasks.h"

#include <inttypes.h>

enum {
    /* Limit (protocol): attempts in one answer of `attempt.list`; `after` gives the next. */
    SB_MAX_LISTED_ATTEMPTS = 2000,
    REPLY_WEIGHT = 40000,  /* symbols in one reply of `attempt.record`, which the loop prints */
    LINE_WEIGHT = 20,      /* a line's keys take about as long to print as so many symbols */
    LINES_A_PAGE = 1 << 20 /* more than any page has; `from` is page * this + line */
};

json_t *sb_report_to_json(const sb_attempt_report *report) {
    json_t *row = json_pack("{s:s?, s:o?, s:o?}", "state",
                            report->number ? sb_attempt_state_name(report->state) : NULL, "correct",
                            report->total ? json_integer(report->correct) : NULL, "total",
                            report->total ? json_integer(report->total) : NULL);
    return sb_counts_write(row, &report->counts);
}

/* Labels are never exact, so here only a lost test word makes a submission wrong. */
static const char *judgement_of(const sb_request *request, const sb_attempt *attempt,
                                const sb_attempt_report *told) {
    if (told->correct < told->total)
        return "wrong";
    bool is_right =
        attempt->submitted ? sb_attempt_judge(request, attempt) == SB_RIGHT : attempt->exact;
    return is_right ? "right" : NULL;
}

json_t *sb_attempt_to_json(const sb_request *request, const sb_attempt *attempt) {
    sb_attempt_report report = sb_attempt_tell(request, attempt);
    json_t *row =
        json_pack("{s:I, s:s, s:s, s:I, s:I, s:o}", "id", (json_int_t)attempt->id, "team",
                  attempt->team->is.name, "task", attempt->name, "number",
                  (json_int_t)attempt->number, "opened", (json_int_t)attempt->opened, "ended",
                  attempt->ended ? json_integer((json_int_t)attempt->ended) : json_null());
    sb_rules_write(row, &attempt->task.rules, SB_IN_ATTEMPT);
    json_object_update_new(row, sb_report_to_json(&report));
    json_object_set_new(row, "judgement", json_pack("s?", judgement_of(request, attempt, &report)));
    return row;
}

/* The loop prints the reply, so a team's long list comes in parts. */
static sb_status list(sb_request *request) {
    const char *name = NULL, *task = NULL;
    json_int_t after = -1;
    sb_team *team;
    SB_TRY(sb_call_unpack(request, "{s?s, s?s, s?I !}", "team", &name, "task", &task, "after",
                          &after));
    SB_TRY(sb_call_team(request, name, &team));
    const sb_attempts *attempts =
        !name && team->is.organiser ? &request->server->ledger.attempts : &team->attempts;
    json_t *rows = request->result = json_array();
    for (size_t i = 0; i < attempts->count; i++) {
        const sb_attempt *attempt = attempts->items[i];
        if (attempt->id <= after || (task && strcmp(task, attempt->name) != 0))
            continue;
        if (json_array_size(rows) == SB_MAX_LISTED_ATTEMPTS && after >= 0)
            break;
        if (json_array_size(rows) == SB_MAX_LISTED_ATTEMPTS && !request->team->is.organiser)
            return sb_fail(&request->error, SB_LIMIT,
                           "there are more than %d attempts; name a task, or ask for those `after` "
                           "an id, from 0",
                           SB_MAX_LISTED_ATTEMPTS);
        json_array_append_new(rows, sb_attempt_to_json(request, attempt));
    }
    return SB_OK;
}

typedef struct {
    const sb_task *task;
    sb_history history;
    uint64_t page, line; /* where the reply starts, and then where the next one does */
    json_t *lines;
    size_t weight;
} reading;

static void set_answer(const sb_task *task, json_t *line, sb_word answer) {
    json_object_set_new(line, "answer", sb_answer_to_json(&task->signature, answer));
    if (!task->rules.prefix_labels)
        return;
    sb_text labels = {0};
    for (size_t i = 0; i < answer.length; i++)
        sb_vec_push(&labels, (char)('0' + answer.symbols[i]));
    json_object_set_new(line, "prefixes", json_string(sb_text_string(&labels)));
    sb_vec_free(&labels);
}

static json_t *membership_line(reading *self, const sb_membership_record *query, size_t index) {
    sb_word word = sb_words_at(&query->words, index);
    bool continues = sb_words_continues(&query->words, index);
    bool is_free = continues && sb_task_answers_prefixes(self->task);
    self->weight += word.length;
    json_t *line = json_pack("{s:s, s:o}", "type", is_free ? "continuation" : "membership", "word",
                             sb_word_to_json(&self->task->signature, word));
    set_answer(self->task, line, sb_words_at(&query->answers, index));
    json_object_set_new(line, "session", json_sprintf("%" PRIx64, query->session));
    if (continues)
        json_object_set_new(line, "continues", json_true());
    return line;
}

json_t *sb_verdict_to_json(const sb_task *task, const sb_patch *hypothesis,
                           const sb_verdict *verdict) {
    sb_machine outline = {
        .kind = task->signature.kind, .size = hypothesis->size, .start = hypothesis->start};
    json_t *line = json_pack("{s:s, s:I, s:n}", "type", "equivalence", "size",
                             (json_int_t)sb_machine_count(&outline), "counterexample");
    if (verdict->equal)
        return line;
    json_object_set_new(line, "counterexample",
                        sb_word_to_json(&task->signature, sb_word_of(&verdict->counterexample)));
    set_answer(task, line, sb_word_of(&verdict->answer));
    return line;
}

static json_t *equivalence_line(reading *self, const sb_equivalence_record *query) {
    self->weight += query->verdict.counterexample.count;
    return sb_verdict_to_json(self->task, &query->hypothesis, &query->verdict);
}

/* Scores stay out: the attempt's own row tells them, once the team may know. */
static json_t *line_of(reading *self, const sb_record *record, size_t index) {
    static const char *const events[] = {[SB_RECORD_OPENING] = "open",
                                         [SB_RECORD_SESSION] = "session",
                                         [SB_RECORD_LOCK] = "lock",
                                         [SB_RECORD_SUBMISSION] = "submission",
                                         [SB_RECORD_AMENDMENT] = "amendment"};
    json_t *line =
        record->type == SB_RECORD_MEMBERSHIP    ? membership_line(self, &record->membership, index)
        : record->type == SB_RECORD_EQUIVALENCE ? equivalence_line(self, &record->equivalence)
                                                : json_pack("{s:s}", "type", events[record->type]);
    sb_json_set_count(line, "time", record->time);
    self->weight += LINE_WEIGHT;
    return line;
}

/* Whether the reply had room for the rest of the page. */
static bool add_lines(reading *self, const sb_records *records) {
    uint64_t line = 0;
    for (size_t i = 0; i < records->count; i++) {
        const sb_record *record = &records->items[i];
        size_t count =
            record->type == SB_RECORD_MEMBERSHIP ? sb_words_count(&record->membership.words) : 1;
        for (size_t index = 0; index < count; index++) {
            if (line++ < self->line)
                continue;
            if (self->weight >= REPLY_WEIGHT)
                return false;
            json_array_append_new(self->lines, line_of(self, record, index));
            self->line = line;
        }
    }
    return true;
}

static sb_status read_page(sb_request *request) {
    reading *self = request->context;
    sb_records records = {0};
    sb_status status = self->page < self->history.pages.count
                           ? sb_history_page(&self->history, self->page, &records, &request->error)
                           : SB_OK;
    if (status == SB_OK && add_lines(self, &records)) {
        self->page++;
        self->line = 0;
    }
    sb_records_free(&records);
    return status;
}

static sb_status tell_page(sb_request *request, sb_status status) {
    reading *self = request->context;
    uint64_t from = self->page * LINES_A_PAGE + self->line;
    json_t *next =
        self->page < self->history.pages.count ? json_integer((json_int_t)from) : json_null();
    request->result = json_pack("{s:o, s:o}", "queries", self->lines, "next", next);
    sb_history_free(&self->history);
    free(self);
    return status;
}

sb_status sb_attempt_tell_record(sb_request *request, const sb_attempt *attempt, uint64_t from) {
    reading *self = request->context = sb_alloc(1, sizeof *self);
    *self = (reading){.task = &self->history.task,
                      .page = from / LINES_A_PAGE,
                      .line = from % LINES_A_PAGE,
                      .lines = json_array()};
    sb_history_take(&self->history, &request->server->ledger, attempt);
    return sb_request_defer(request, read_page, tell_page);
}

static sb_status record(sb_request *request) {
    json_int_t id, from = 0;
    SB_TRY(sb_call_unpack(request, "{s:I, s?I !}", "attempt", &id, "from", &from));
    const sb_attempt *attempt = sb_ledger_attempt(&request->server->ledger, (uint64_t)id);
    if (!attempt || (attempt->team != request->team && !request->team->is.organiser))
        return sb_fail(&request->error, SB_NOT_FOUND,
                       "your team has no attempt with the id %" JSON_INTEGER_FORMAT, id);
    return sb_attempt_tell_record(request, attempt, (uint64_t)from);
}

const sb_call sb_attempt_calls[] = {
    /* Call ([team], [task], [after]): attempts, with their `id`, state, counts and `judgement`.
     * `after`, an id, goes on with a long list. */
    {"attempt.list", SB_TEAM, list, .read_only = true},
    /* Call (attempt, [from]): `queries`, as in the query log, each with its `time` and `session`. A
     * word marked `continues` holds only what it adds to the session's last. Pass `next` as `from`
     * until it is null. */
    {"attempt.record", SB_TEAM, record, .read_only = true},
    {0},
};
