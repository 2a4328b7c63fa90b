"""Hand-ins for `sibyl grade`, and its results."""
import csv
import functools
import io
import os
import subprocess
import zipfile

from support.programs import PATIENCE, ROOT

READY = ROOT / "client/cli/homework/ready"
STARTER = (ROOT / "client/program/starters/learner.py").read_text()
NOBODY = 65534  # as whom root runs students' programs


@functools.cache
def why_no_sandbox():
    """Why this machine forbids the namespaces, as most containers do, or "". Bubblewrap is asked
    and not Sibyl, so that a fault in Sibyl's sandbox cannot skip its tests."""
    done = subprocess.run(
        ["bwrap", "--unshare-all", "--unshare-user", "--ro-bind", "/", "/", "--proc", "/proc",
         "true"], user=None if os.geteuid() else NOBODY, cwd="/", capture_output=True, text=True,
        timeout=PATIENCE)
    return (done.stderr.strip() or "bwrap failed") if done.returncode else ""


def solution(name):
    """The files of a right answer to a ready assignment."""
    return {"learner.py": (ROOT / f"tests/support/solutions/{name}.py").read_text(),
            "skeleton.py": (READY / f"{name}.py").read_text()}


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return packed.getvalue()


def write_files(folder, files):
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)


def read_marks(folder):
    with open(folder / "marks.csv", newline="") as marks:
        return list(csv.DictReader(marks))


def read_runs(folder):
    """The sweep's rows, in the order in which they were written."""
    lines = (folder / "runs/1-of-1.tsv").read_text().splitlines()
    columns = lines[2].split("\t")
    return [dict(zip(columns, line.split("\t"))) for line in lines
            if "\t" in line and line != lines[2]]
