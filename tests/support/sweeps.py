"""Suites, their results, and small programs, for the tests of `bench` and `--program`."""
import csv
import json
import sys
import textwrap
from pathlib import Path

from support.programs import ROOT

STARTERS = ROOT / "client" / "program" / "starters"
PYTHON_STARTER = f"{sys.executable} {STARTERS / 'learner.py'}"
PRELUDE = """\
import json, os, sys, time
task = json.loads(input())
def say(**message):
    print(json.dumps(message), flush=True)
    return json.loads(input())
"""


def program(sibyl, body, name="program.py"):
    """The command of a Python program that has read its `task`, and can `say` a message."""
    (sibyl.folder / name).write_text(PRELUDE + textwrap.dedent(body))
    return f"{sys.executable} {name}"


def write_suite(sibyl, **suite):
    (sibyl.folder / "suite.json").write_text(json.dumps(suite))
    return "suite.json"


def results(folder):
    with open(folder / "results.csv", newline="") as file:
        return list(csv.DictReader(file))


def sweep(sibyl, *arguments, out="out", **suite):
    """The rows of a sweep of the given suite, or else of the one before."""
    if suite:
        write_suite(sibyl, **suite)
    sibyl.run("bench", "suite.json", "--out", out, *arguments)
    return results(sibyl.folder / out)


def untimed(rows):
    return [{key: value for key, value in row.items() if "seconds" not in key} for row in rows]


def is_running(process):
    try:
        return Path(f"/proc/{int(process)}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def working_in(folder):
    """The processes whose working folder is, or was, under this one."""
    found = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        try:
            found += [link] * link.readlink().is_relative_to(folder)
        except OSError:
            pass
    return found
