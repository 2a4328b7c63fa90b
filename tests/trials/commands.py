"""Options of commands, learners in other processes, and sweeps."""
import csv

from support.sweeps import program
from trials.table import sized, trial

LEAST = {"targets": ["dfa:n=2,k=2"], "algorithms": ["kv"]}
CONSTANT = "dict(kind='dfa', alphabet=['a'], initial=0, accepting={}, transitions=[[0]])"
RIGHT, WRONG = CONSTANT.format([0]), CONSTANT.format([])


@trial("SB_MAX_TOKEN")
def token(rig, most):
    for size, says in [(most, "does not know this token"), (most + 1, None)]:
        with rig.refusing(says):
            rig.sibyl("tasks", client=rig.server.client("f" * size))


sized("SB_MAX_PATIENCE")(lambda rig, size: rig.organise("tasks", "--patience", size))
sized("SB_MAX_EFFORT")(
    lambda rig, size: rig.sibyl("minimize", "formula:a & b", "formula:a | b", "--effort", size))


@trial("SB_MAX_TYPED_ROWS")
def typed_rows(rig, most):
    def play(rows):
        done = rig.server.organiser.run("play", "--local", "regex:a*", status=None,
                                        input=f"set 0 a {rows - 1}\n")
        return done.stdout + done.stderr

    assert f"below {most}" not in play(most)
    with rig.past():
        assert f"below {most}" in play(most + 1)


def learn(rig, body):
    assert rig.sibyl("learn", "--local", "regex:a*", "--program", program(rig, body))["exact"]


@sized("SB_MAX_PROGRAM_LINE", heavy=True, megabytes=1024)
def program_line(rig, size):
    learn(rig, f"print(json.dumps(dict(equivalence={RIGHT})).ljust({size}), flush=True); input()")


@trial("SB_MAX_UNHEEDED")
def unheeded(rig, most):
    def ignore(count):
        learn(rig, f"for model in [{WRONG}] * {count + 1} + [{RIGHT}]: say(equivalence=model)")

    rig.both(ignore, most - 1, most)


@trial("SB_PROGRAM_TIMEOUT", heavy=True)
def program_timeout(rig, most):
    rig.both(lambda seconds: learn(rig, f"time.sleep({seconds}); say(equivalence={RIGHT})"),
             most - 1, most + 1)


def sweep(rig, *arguments, **suite):
    """The status of each run. A part of a sweep has no table yet, so it is read from its runs."""
    out = rig.folder / f"out{len(list(rig.folder.glob('out*')))}"
    rig.sibyl("bench", rig.write("suite.json", {**LEAST, **suite}), "--out", out, *arguments)
    return [row["status"] for path in out.glob("runs/*") for row in
            csv.DictReader(path.read_text().splitlines()[2:], delimiter="\t")]


def completes(rig, *arguments, **suite):
    assert set(sweep(rig, *arguments, **suite)) == {"ok"}


sized("SB_MAX_RUNS", heavy=True)(
    lambda rig, size: completes(rig, "--part", "1/1000", seeds=size))
sized("SB_MAX_SUITE_TARGETS")(lambda rig, size: completes(
    rig, "--part", "1/1000", targets=[f"dfa:n=2,k=2,seed={seed}" for seed in range(size)]))
sized("SB_MAX_REPEATS")(lambda rig, size: completes(rig, "--part", "1/100", repeats=size))
sized("SB_MAX_JOBS", heavy=True)(lambda rig, size: completes(rig, "--jobs", size, seeds=size))
sized("SB_MAX_MEMORY_LIMIT")(lambda rig, size: completes(rig, memory_limit=size))


def sweep_programs(rig, fitting, passing, outcome):
    learners = [{"name": name, "program": program(rig, f"{body}; say(equivalence={RIGHT})", name)}
                for name, body in [("fitting", fitting), ("passing", passing)]]
    with rig.past():
        statuses = sweep(rig, "--jobs", 2, targets=["regex:a*"], algorithms=learners)
    assert sorted(statuses) == sorted(["ok", outcome])


@trial("SB_DEFAULT_TIME_LIMIT", heavy=True)
def time_limit(rig, most):
    sweep_programs(rig, f"time.sleep({most - 2})", f"time.sleep({most + 2})", "timeout")


@trial("SB_DEFAULT_MEMORY_LIMIT", heavy=True, seconds=30, megabytes=4352)
def memory_limit(rig, most):
    hold = "held = b'x' * ({} << 20); time.sleep(2)"
    sweep_programs(rig, hold.format(most - 64), hold.format(most), "memory")
