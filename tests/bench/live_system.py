"""`learn --system`: what --jobs gains, what noise costs, and Sibyl's own processor time a step.

Name some of `jobs`, `noise` and `processor` to run only those.

The system is a model behind support/adapter.py, learned by the default learner and tester with no
stored answers. Costs include the last, fruitless round of tests. The speed-up is of one run with
eight jobs over one with a single job, at 1 ms a line, and needs a free core. Under noise, 1% of the
replies are replaced by another output. Each target is then learned with 20 seeds, and their costs
are set against the median of three clean runs. Processor time leaves out the adapter's.
"""
import json
import os
import statistics
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support.measure import print_table
from support.programs import CORPUS, Sibyl
from support.systems import adapter, is_right, set_up

PROTOCOLS = [path for name in ("tls_nss_server", "mqtt_activemq", "bank_mastercard")
             if (path := CORPUS / "dot" / f"{name}.dot").exists()]
MEALY = [*PROTOCOLS, "mealy:n=30,k=6,outputs=3"]
LARGE = "mealy:n=300,k=10,outputs=4"
NOISY_RUNS, CLEAN_RUNS = 20, 3


def learn(source, faults=(), options=()):
    """The result, with `right`, and with Sibyl's own processor seconds as `own`."""
    with tempfile.TemporaryDirectory() as folder:
        sibyl = Sibyl(folder)
        with sibyl.spawn("learn", "--system", adapter(*faults), *set_up(sibyl, source), *options,
                         "--out", "learned.json", "--json") as process:
            result = json.load(process.stdout)
            os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
            own = int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[0]) / 1e9
        return {**result, "own": own, "right": process.returncode == 0 and is_right(sibyl)}


def title(source):
    return getattr(source, "stem", source)


def learn_slowly(source, jobs=1):
    return learn(source, ["--delay", 0.001], ["--jobs", jobs])


def jobs_row(source, one):
    eight = learn_slowly(source, 8)
    assert one["right"] and eight["right"]
    return (title(source), f"{one['seconds']:.1f}", f"{eight['seconds']:.1f}",
            f"{one['seconds'] / eight['seconds']:.1f}", f"{eight['cost'] / one['cost']:.2f}")


def jobs():
    with ThreadPoolExecutor(len(MEALY)) as pool:  # they mostly sleep
        alone = list(pool.map(learn_slowly, MEALY))
    print_table(["target, at 1 ms a line", "seconds, 1 job", "8 jobs", "speed-up", "cost ratio"],
                map(jobs_row, MEALY, alone))
    print("marks: a speed-up of 5, for 1.3 times the cost")


def noise_row(source):
    clean = statistics.median(learn(source, options=["--seed", seed])["cost"]
                              for seed in range(CLEAN_RUNS))
    runs = [learn(source, ["--noise", 0.01, "--seed", seed], ["--seed", seed])
            for seed in range(NOISY_RUNS)]
    ratios = [run["cost"] / clean for run in runs]
    return (title(source), f"{clean:,}", f"{sum(run['right'] for run in runs)} of {NOISY_RUNS}",
            f"{statistics.median(ratios):.2f}", f"{max(ratios):.2f}")


def noise():
    print_table(["target", "clean cost", "right, with 1% garbled", "median cost ratio", "worst"],
                map(noise_row, [*MEALY, LARGE, "dfa:n=40,k=3", "obdd:n=50,m=20"]))
    print("marks: 95% right, for twice the cost")


def processor_row(source):
    result = learn(source)
    return title(source), f"{result['cost']:,}", f"{result['own'] / result['cost'] * 1e6:.1f}"


def processor():
    print_table(["target", "resets and steps", "Sibyl's µs for each, with the log"],
                map(processor_row, [*MEALY, LARGE]))
    print("mark: 20 µs")


if __name__ == "__main__":
    for part in jobs, noise, processor:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
