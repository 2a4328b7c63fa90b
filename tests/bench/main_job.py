"""Whole runs over loopback, with the journal on, and the largest generated targets.

Each row is one run, on the target of seed 101 and a fresh server. Its seconds are the client's
whole time, with no log. Memory is each process's peak resident size.
"""
import tempfile

from support.measure import measured, peak_megabytes, print_table
from support.programs import Server, Sibyl

RUNS = [  # source, algorithm, counterexamples, whether to time it with the client's log too
    ("obdd:n=100,m=1000", "qlearn", "random", True),
    ("obdd:n=100,m=12800", "qlearn", "random", True),
    ("dfa:n=1000,k=10", "kv", "random", True),
    ("dfa:n=10000,k=10", "kv", "random", False),
    ("dfa:n=10000,k=10", "kv", "shortest", False),
    ("obdd:n=1000,m=3200", "auto", "random", False),
    ("mealy:n=1000,k=10,outputs=3", "auto", "random", True),
    ("dfa:n=1000,k=10", "auto", "random", True),
    *((f"dfa:n={n},k=2", "auto", "random", False) for n in [10_000, 100_000, 1_000_000]),
    *((f"dfa:n={n},k=2", "auto", "shortest", False) for n in [10_000, 100_000]),
]
GENERATED = ["dfa:n=100000,k=10", "dfa:n=1000000,k=2", "dfa:n=1000000,k=10",
             "mealy:n=1000000,k=5,outputs=3", "obdd:n=1000000,m=30"]


def remote_run(source, algorithm, policy, with_log):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        sibyl = server.organiser
        sibyl.run("target", "add", "t", source + ",seed=101", "--counterexamples", policy)
        run = measured(sibyl, "learn", "t", "--algorithm", algorithm, "--no-log")
        served = peak_megabytes(server.process)
        logged = with_log and measured(sibyl, "learn", "t", "--algorithm", algorithm)
    assert run["exact"]
    return [f"`{source}`", f"`{run['algorithm']}`", policy, f"{run['membership']:,}",
            f"{run['equivalence']:,}", f"{run['round_trips']:,}", f"{run['wall']:.2f}",
            f"{run['seconds'] / run['membership'] * 1e6:.1f}",
            f"{logged['wall'] / run['wall']:.2f}×" if logged else "",
            f"{run['megabytes']:.0f} / {served:.0f}"]


def generation(source):
    with tempfile.TemporaryDirectory() as folder:
        run = measured(Sibyl(folder), "inspect", source)
    return [f"`{source}`", f"{run['wall']:.2f}", f"{run['megabytes']:.0f}"]


if __name__ == "__main__":
    print_table(["target", "learner", "counterexamples", "membership", "equivalence", "round trips",
                 "seconds", "µs a query", "with the log", "MB, client / server"],
                (remote_run(*run) for run in RUNS))
    print_table(["generated and inspected", "seconds", "MB"], map(generation, GENERATED))
