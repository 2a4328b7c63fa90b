"""What a sweep adds to its runs, and how it scales from one idle core to two.

It is 10,000 runs of `kv` and `lstar` on small DFAs, and the best of three. What is added is the
time on one core, less the learners' own, so it includes making the targets.
"""
import csv
import json
import os
import resource
import tempfile
import time

from support.programs import Sibyl

RUNS = 10000
SUITE = {"targets": ["dfa:n=30,k=5"], "algorithms": ["kv", "lstar"], "seeds": RUNS // 2}


def processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def sweep(sibyl, cores, out):
    """Seconds on the clock, of the processor, and in the learners; making targets is not theirs."""
    started, used = time.perf_counter(), processor_seconds()
    sibyl.run("bench", "suite.json", "--out", out,
              preexec_fn=lambda: os.sched_setaffinity(0, cores))
    clock, processor = time.perf_counter() - started, processor_seconds() - used
    with open(sibyl.folder / out / "results.csv") as rows:
        return clock, processor, sum(float(row["learner_seconds"]) for row in csv.DictReader(rows))


def main():
    cores = sorted(os.sched_getaffinity(0))[:2]
    with tempfile.TemporaryDirectory() as folder:
        sibyl = Sibyl(folder)
        (sibyl.folder / "suite.json").write_text(json.dumps(SUITE))
        rounds = [[sweep(sibyl, cores[:count], f"{count}-{again}") for count in (1, 2)]
                  for again in range(3)]
    one, two = (min(results) for results in zip(*rounds))
    print(f"{RUNS:,} runs, best of 3")
    for name, (clock, processor, learners) in ("one core", one), ("two cores", two):
        print(f"{name:10} {clock:.2f} s; processor {processor:.2f} s; learners {learners:.2f} s")
    print(f"added to each run: {(one[0] - one[2]) / RUNS * 1000:.3f} ms (mark: under 1)")
    print(f"two cores against one: {one[0] / two[0]:.2f}x (mark: 1.8)")


if __name__ == "__main__":
    main()
