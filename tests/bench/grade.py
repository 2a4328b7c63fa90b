"""Marks 120 right answers to the homework on L*, of 30 runs each, and compares the time with
that of the same runs in a sweep with no sandbox. An argument changes the number of students."""
import contextlib
import ctypes
import json
import os
import resource
import sys
import tempfile
import time

from support.homework import read_marks, read_runs, solution, write_files, zipped
from support.programs import Sibyl

STUDENTS = int(sys.argv[1]) if sys.argv[1:] else 120
BARE = 4  # students whose runs are timed with no sandbox, before the marking and again after it
PR_SET_CHILD_SUBREAPER = 36


def processor_seconds():
    """A sandbox's first process outlives its parent, and counts only once we have reaped it."""
    with contextlib.suppress(ChildProcessError):
        while os.wait():
            pass
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def timed(sibyl, *arguments):
    """Seconds on the clock, and of the processor."""
    used, started = processor_seconds(), time.perf_counter()
    command = sibyl.spawn(*arguments)
    errors = command.communicate()[1]
    assert command.returncode == 0, errors
    return time.perf_counter() - started, processor_seconds() - used


def write_bare_suite(sibyl):
    """The same program, Python and targets."""
    write_files(sibyl.folder, {"none/nobody/a.txt": ""})
    sibyl.run("grade", "hw/assignment.json", "none", "--seed", 1, "--out", "seeds")
    runs = read_runs(sibyl.folder / "seeds")
    checks = json.loads((sibyl.folder / "hw/assignment.json").read_text())["checks"]
    program = "PYTHONHASHSEED=0 /usr/bin/python3 -B learner.py"
    (sibyl.folder / "hw/suite.json").write_text(json.dumps({
        "algorithms": [{"name": str(i), "program": program} for i in range(BARE)],
        "experiments": [{"title": check["name"], "targets": check["target"], "seeds": sorted(
            {int(row["seed"]) for row in runs if row["experiment"] == check["name"]})}
            for check in checks]}))


def time_bare(sibyl, out):
    """What one student's runs take, with every core busy."""
    _, processor = timed(sibyl, "bench", "hw/suite.json", "--out", out)
    own = sum(float(row["seconds"]) for row in read_runs(sibyl.folder / out))
    return own / BARE, processor / BARE


def main():
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    cores, files = len(os.sched_getaffinity(0)), solution("lstar")
    with tempfile.TemporaryDirectory() as folder:
        sibyl = Sibyl(folder)
        sibyl.run("assignment", "new", "lstar", "hw")
        write_files(sibyl.folder, {f"hw/{name}": text for name, text in files.items()})
        write_files(sibyl.folder, {"in.zip": zipped({
            f"Student {i}_{i}_assignsubmission_file/{name}": text
            for i in range(STUDENTS) for name, text in files.items()})})
        write_bare_suite(sibyl)
        before = time_bare(sibyl, "before")
        clock, processor = timed(sibyl, "grade", "hw/assignment.json", "in.zip", "--seed", 1,
                                 "--out", "out")
        after = time_bare(sibyl, "after")
        assert [row["points"] for row in read_marks(sibyl.folder / "out")] == ["10"] * STUDENTS
    own, own_processor = (STUDENTS * sum(pair) / 2 for pair in zip(before, after))
    print(f"{STUDENTS} students, 30 runs each, on {cores} cores: {clock:.1f} s")
    print(f"against their time with no sandbox, divided by the cores: {clock * cores / own:.2f}x"
          " (mark: 1.2; it needs an idle machine)")
    print(f"processor time: {processor:.1f} s against {own_processor:.1f} s,"
          f" {processor / own_processor:.2f}x")


if __name__ == "__main__":
    main()
