/* `sibyl bench`: runs a suite and writes its report. */
#include "client/arguments/connect.h"
#include "client/arguments/options.h"
#include "client/bench/hosted.h"
#include "client/bench/report/report.h"
#include "client/bench/summary.h"
#include "client/cli/learning/run.h"
#include "client/cli/output.h"
#include "client/cli/research/sweep_view.h"

static const sb_option options[] = {
    {"out", "DIR", "where the rows and the report go; a sweep that is there is resumed"},
    {"program", "COMMAND", "enter this learner too, in every experiment"},
    {"models", "FOLDER", "learn the model files here, in place of the suite's targets"},
    {"until-correct", NULL, "test without end, and stop each run once its model is right"},
    {"seeds", "N", "use seeds 1 to N in place of the suite's"},
    {"jobs", "N", "runs at a time (one a core; 16 if all are against a server)"},
    {"time-limit", "SECONDS", "for each run, in place of the suite's (600)"},
    {"memory-limit", "MIB", "for each run, in place of the suite's (4096)"},
    {"logs", NULL, "keep each run's queries in DIR/logs"},
    {"retry", NULL, "do the runs that failed again"},
    {"fresh", NULL, "discard the rows that are in DIR, and do every run again"},
    {"new-attempt", NULL, "let a run on a server give up an attempt that is open and paid for"},
    {"part", "K/N", "do only the K-th of N parts, and write no report"},
    {"merge", NULL, "run nothing: report on the rows that are in DIR"},
    {0},
};

static sb_status parse_part(const char *given, sb_sweep *sweep, sb_error *error) {
    char *part = sb_strdup(given ? given : "1/1"), *parts = part;
    strsep(&parts, "/");
    bool usable = parts && sb_parse_number(part, &sweep->part) &&
                  sb_parse_number(parts, &sweep->parts) && sweep->part &&
                  sweep->part <= sweep->parts;
    free(part);
    return usable ? SB_OK : sb_fail(error, SB_USAGE, "--part takes K/N, with K from 1 to N");
}

static sb_status parse(const sb_args *args, sb_sweep *sweep, sb_suite_changes *changes,
                       sb_error *error) {
    *changes = (sb_suite_changes){.program = sb_args_text(args, "program"),
                                  .models = sb_args_text(args, "models"),
                                  .until_correct = sb_args_flag(args, "until-correct"),
                                  .hosted = sb_args_flag(args, "server")};
    *sweep = (sb_sweep){.folder = sb_args_text(args, "out"),
                        .workers = sb_usable_cores(),
                        .fresh = sb_args_flag(args, "fresh"),
                        .retry = sb_args_flag(args, "retry"),
                        .new_attempt = sb_args_flag(args, "new-attempt"),
                        .logs = sb_args_flag(args, "logs")};
    if (!sweep->folder || !*sweep->folder)
        return sb_fail(error, SB_USAGE, "give --out DIR, the folder for the results");
    if (sb_args_flag(args, "merge") && (sb_args_flag(args, "part") || sweep->fresh || sweep->retry))
        return sb_fail(error, SB_USAGE,
                       "--merge runs nothing, so it takes no --part, --fresh or --retry");
    if (sweep->fresh && sb_args_flag(args, "part"))
        return sb_fail(error, SB_USAGE, "--fresh would discard the other parts; use a new DIR");
    SB_TRY(sb_args_number(args, "jobs", 1, SB_MAX_JOBS, &sweep->workers, error));
    SB_TRY(sb_args_number(args, "seeds", 1, SB_MAX_RUNS, &changes->seeds, error));
    SB_TRY(sb_args_number(args, "time-limit", 1, UINT32_MAX, &changes->time_limit, error));
    SB_TRY(sb_args_number(args, "memory-limit", 1, SB_MAX_MEMORY_LIMIT, &changes->memory_limit,
                          error));
    return parse_part(sb_args_text(args, "part"), sweep, error);
}

static void print_notes(const sb_suite *suite) {
    for (size_t i = 0; i < suite->experiments.count; i++) {
        const sb_experiment *experiment = &suite->experiments.items[i];
        for (size_t j = 0; j < experiment->targets.count; j++)
            sb_print_notes(experiment->targets.items[j].name, &experiment->targets.items[j].loaded);
    }
}

static sb_status do_runs(const sb_args *args, sb_suite *suite, sb_sweep sweep, sb_error *error) {
    sb_status status = SB_OK;
    sweep.stop = sb_catch_signals();
    size_t hosted = sb_suite_hosted_runs(suite);
    if (hosted == suite->runs && !sb_args_flag(args, "jobs"))
        sweep.workers = SB_MAX(sweep.workers, SB_REMOTE_JOBS);
    if (hosted) {
        SB_TRY(sb_args_connect(args, NULL, &sweep.remote, error));
        status = sb_suite_meet_hosted(suite, sweep.remote, error);
    } else if (sb_args_flag(args, "server")) {
        return sb_fail(error, SB_USAGE,
                       "--server is given, but no target is a server's: host them with `sibyl "
                       "target add`, and list their names");
    }
    if (status == SB_OK)
        status = sb_sweep_run(&sweep, sb_sweep_bar_show, &(sb_sweep_bar){0}, error);
    sb_sweep_bar_clear();
    sb_remote_free(sweep.remote);
    return status;
}

static sb_status show(const sb_args *args, const sb_sweep *sweep, json_t *summary,
                      sb_error *error) {
    json_int_t failed = sb_json_integer(summary, "failed");
    json_int_t missing = sb_json_integer(summary, "missing");
    if (sb_args_flag(args, "json")) {
        sb_print_json(json_incref(summary));
    } else {
        sb_print_sweep(summary);
        sb_print("%zu runs, %lld right, %lld failed. The report is %s/report.html",
                 sweep->suite->runs, sb_json_integer(summary, "right"), failed, sweep->folder);
    }
    return missing
               ? sb_fail(error, SB_NOT_FOUND,
                         "%lld runs have no row yet; without --merge, the same command does them",
                         missing)
               : SB_OK;
}

static sb_status report(const sb_args *args, const sb_sweep *sweep, sb_error *error) {
    sb_rows rows;
    sb_status status = sb_rows_read(sweep->folder, sweep->suite, &rows, error);
    if (status == SB_OK && !rows.found)
        status = sb_fail(error, SB_NOT_FOUND, "%s/runs has no rows of this suite", sweep->folder);
    if (status == SB_OK) {
        json_t *summary = sb_summarise(sweep->suite, &rows);
        status = sb_report_write(sweep->folder, sweep->suite, &rows, summary, error);
        if (status == SB_OK)
            status = show(args, sweep, summary, error);
        json_decref(summary);
    }
    sb_rows_free(&rows);
    return status;
}

static sb_status run(const sb_args *args, sb_error *error) {
    sb_sweep sweep;
    sb_suite_changes changes;
    sb_suite suite;
    SB_TRY(parse(args, &sweep, &changes, error));
    SB_TRY(sb_suite_load(args->words[0], &changes, &suite, error));
    sweep.suite = &suite;
    print_notes(&suite);
    sb_status status = sb_args_flag(args, "merge") ? SB_OK : do_runs(args, &suite, sweep, error);
    if (status == SB_OK && !sb_args_flag(args, "part"))
        status = report(args, &sweep, error);
    else if (status == SB_OK && sb_args_flag(args, "json"))
        sb_print_json(json_pack("{ss}", "part", sb_args_text(args, "part")));
    sb_suite_free(&suite);
    return status;
}

const sb_command sb_command_bench = {
    .name = "bench",
    .arguments = "SUITE",
    .summary = "Run a suite of targets, learners, rules and seeds, and write a report",
    .details =
        "A SUITE is a JSON file, or one of `sibyl suites`. The least one is\n"
        "  {\"targets\": [\"dfa:n=100,k=5\"], \"algorithms\": [\"kv\", \"lstar\"], \"seeds\": 10}\n"
        "DIR gets report.html, results.csv, table.tex, summary.json and plots/. A run that fails\n"
        "or passes a limit is a row too. A target called server:NAME is learned from a server;\n"
        "with --server, so is a plain NAME.\n"
        "Your programs' standard error goes to DIR/programs.log, and the queries of their\n"
        "failed runs to DIR/logs. All the parts of a sweep need the same version of Sibyl.\n"
        "With --until-correct, a `cost_budget` ends a hopeless run at the same point on every\n"
        "machine, as a time limit does not. Where a server does not tell a team whether its\n"
        "model is right, use the organiser's token.",
    .examples = "sibyl bench dfa --program 'python3 my_learner.py' --out results\n"
                "sibyl bench black-box --models models --out results\n"
                "sibyl bench papers --out papers\n"
                "parallel sibyl bench suite.json --out results --jobs 1 --part {}/8 ::: $(seq 8)",
    .options = {options, sb_server_options},
    .run = run,
};
