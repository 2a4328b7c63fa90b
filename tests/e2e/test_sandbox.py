"""What a program under `sibyl grade` can reach. Each probe aims at what its test has set up."""
import json
import os
import socket
import tempfile
from pathlib import Path

from support.homework import STARTER, read_marks, why_no_sandbox, write_files

CHECK = {"name": "c", "target": "dfa:n=4,k=2", "points": 1, "runs": 1, "time_limit": 200}


def set_up(sibyl, programs, **limits):
    assignment = {"run": "python3 learner.py", "checks": [{**CHECK, **limits}]}
    write_files(sibyl.folder, {"a.json": json.dumps(assignment), **{
        f"in/{name}/learner.py": text for name, text in programs.items()}})
    return "grade", "a.json", "in", "--out", "out"


def problems(sibyl):
    return {row["student"]: row["problem"] for row in read_marks(sibyl.folder / "out")}


def test_a_program_sees_no_file_token_or_server_of_the_lecturers(sibyl, sandbox):
    secret = sibyl.folder / "secret"
    secret.write_text("secret")
    with socket.create_server(("127.0.0.1", 0)) as server, secret.open() as held:
        command = set_up(sibyl, {"ada": STARTER, "probe": f"""import os, socket
assert not os.path.exists({str(sibyl.folder)!r})
assert os.listdir("/tmp") == ["work"] and os.listdir(".") == ["learner.py"]
assert not os.path.exists("/proc/self/fd/{held.fileno()}")
assert "made-up" not in str(os.environ)
assert not os.access("/proc/1/environ", os.R_OK) or "made-up" not in open("/proc/1/environ").read()
assert socket.socket().connect_ex({server.getsockname()}) != 0
assert not any(os.access(path, os.W_OK) for path in ["/", "/usr", "/dev"])
assert len(os.listdir("/proc/self/fd")) == 4  # with that of the listing
open("left-behind", "w")
""" + STARTER}, runs=2)
        sibyl.using(SIBYL_TOKEN="made-up").run(*command, pass_fds=[held.fileno()])
    assert [row["points"] for row in read_marks(sibyl.folder / "out")] == ["1", "1"], (
        sibyl.folder / "out/feedback/probe.txt").read_text()


def test_processes_files_memory_and_output_are_bounded(sibyl, sandbox):
    sibyl.run(*set_up(sibyl, {
        "ada": STARTER,
        "threads": "import threading\nfor _ in range(200):\n"
                   "    threading.Thread(target=threading.Event().wait, daemon=True).start()",
        "disk": "import os\nos.posix_fallocate(os.open('f', os.O_CREAT | os.O_RDWR), 0, 200 << 20)",
        "unseen": "import os\nos.memfd_create('m')",
        "memory": "import time\nheld = b'x' * (500 << 20)\ntime.sleep(100)",
        "chatty": "import sys\nsys.stderr.write('debug\\n' * 10**6)\nsys.exit('the end')",
    }, memory_limit=400))
    assert problems(sibyl)["ada"] == ""
    for student, told in {"threads": "can't start new thread", "disk": "No space left",
                          "unseen": "not permitted", "memory": "memory limit of 400 MiB",
                          "chatty": "| the end"}.items():
        assert told in (sibyl.folder / f"out/feedback/{student}.txt").read_text()
    assert sum(path.stat().st_size for path in (sibyl.folder / "out").rglob("*")) < 100000


def test_time_is_bounded(sibyl, sandbox):
    sibyl.run(*set_up(sibyl, {"slow": "import time\ntime.sleep(100)"}, time_limit=0.3))
    assert problems(sibyl) == {"slow": "over the time limit of 0.3 s"}


def test_without_a_working_sandbox_nothing_runs(sibyl):
    command = set_up(sibyl, {"ada": f"open({str(sibyl.folder / 'ran')!r}, 'w')"})
    if why_no_sandbox():
        assert "no working sandbox" in sibyl.refusal(*command)
    (sibyl.folder / "bin").mkdir()
    sibyl.env["PATH"] = "bin"
    assert "cannot start bwrap" in sibyl.refusal(*command)
    write_files(sibyl.folder, {"bin/bwrap": "#!/bin/sh\necho 'bwrap: not allowed' >&2\nexit 1\n"})
    os.chmod(sibyl.folder / "bin/bwrap", 0o755)
    assert "no working sandbox" in sibyl.refusal(*command)
    assert not (sibyl.folder / "ran").exists() and not (sibyl.folder / "out").exists()


def test_a_shared_folder_offers_its_programs(sibyl, sandbox):
    command = set_up(sibyl, {"ada": "1 / 0"})
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        write_files(shared := Path(name), {"bin/python3": "#!/usr/bin/python3\n" + STARTER})
        for path in shared, *shared.rglob("*"):
            path.chmod(0o755)
        sibyl.run(*command, "--share", shared)
    assert problems(sibyl) == {"ada": ""}


def test_a_shared_folder_may_not_show_what_is_hidden(sibyl):
    command = set_up(sibyl, {"ada": STARTER})
    assert "must stay hidden" in sibyl.refusal(*command, "--share", "/tmp")
    assert "must stay hidden" in sibyl.refusal(*command, "--share", ".")
