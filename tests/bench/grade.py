"""Marks 120 right answers to the homework on L*, of 30 runs each, and compares the time with
that of the same runs in a sweep with no sandbox. An argument changes the number of students."""
import csv
import json
import os
import sys
import tempfile
import time

from support.homework import read_marks, read_runs, solution, write_files, zipped
from support.programs import Sibyl

STUDENTS = int(sys.argv[1]) if sys.argv[1:] else 120
BARE = 4  # students whose runs are timed with no sandbox, before the marking and again after it


def own_seconds(sibyl, runs, out):
    """What one student's runs take: the same program, Python and targets, with every core busy."""
    program = "env -i PYTHONHASHSEED=0 LANG=C.UTF-8 /usr/bin/python3 -B learner.py"
    checks = json.loads((sibyl.folder / "hw/assignment.json").read_text())["checks"]
    (sibyl.folder / "hw/suite.json").write_text(json.dumps({
        "algorithms": [{"name": str(i), "program": f"exec {program}"} for i in range(BARE)],
        "experiments": [{"title": check["name"], "targets": check["target"], "seeds": sorted(
            {int(row["seed"]) for row in runs if row["experiment"] == check["name"]})}
            for check in checks]}))
    sibyl.run("bench", "hw/suite.json", "--out", out)
    with open(sibyl.folder / out / "results.csv") as rows:
        return sum(float(row["seconds"]) for row in csv.DictReader(rows)) / BARE


def main():
    cores = len(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as folder:
        sibyl = Sibyl(folder)
        sibyl.run("assignment", "new", "lstar", "hw")
        files = solution("lstar")
        write_files(sibyl.folder, {f"hw/{name}": text for name, text in files.items()})
        write_files(sibyl.folder, {"none/nobody/a.txt": "", "in.zip": zipped({
            f"Student {i}_{i}_assignsubmission_file/{name}": text
            for i in range(STUDENTS) for name, text in files.items()})})
        sibyl.run("grade", "hw/assignment.json", "none", "--seed", 1, "--out", "seeds")
        seeds = read_runs(sibyl.folder / "seeds")
        before = own_seconds(sibyl, seeds, "before")
        started = time.perf_counter()
        marking = sibyl.spawn("grade", "hw/assignment.json", "in.zip", "--seed", 1, "--out", "out")
        marking.communicate()
        clock = time.perf_counter() - started
        after = own_seconds(sibyl, seeds, "after")
        assert [row["points"] for row in read_marks(sibyl.folder / "out")] == ["10"] * STUDENTS
        confined = sum(float(row["seconds"]) for row in read_runs(sibyl.folder / "out")
                       if row["program"])
    print(f"{STUDENTS} students, 30 runs each, on {cores} cores: {clock:.1f} s")
    print(f"one student with no sandbox: {before:.2f} s before, {after:.2f} s after")
    own = STUDENTS * (before + after) / 2
    print(f"against the runs with no sandbox: {clock * cores / own:.2f}x (mark: 1.2)")
    print(f"against the runs with their sandboxes: {clock * cores / confined:.2f}x")


if __name__ == "__main__":
    main()
