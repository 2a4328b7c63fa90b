"""Who may include whom."""
import re
import subprocess

import pytest

from support.programs import BUILD, ROOT

# A learner is told its task's rules and a verdict; all else comes through the oracle.
# The folder `explain` holds no learner: it writes JSON, and runs replays on a target.
HIDDEN_FROM_LEARNERS = (r"common/(wire|record|contest|generate|draw)/|common/oracle/local\.h"
                        r"|common/teacher/(?!verdict\.h)|jansson|protobuf|uv\.h|socket")


def includes(path):
    return re.findall(r'^#include [<"](.+)[>"]', path.read_text(), re.MULTILINE)


def reached_from(path):
    """Every header that the file includes, directly or through the project's own."""
    found, waiting = set(), includes(path)
    while waiting:
        header = waiting.pop()
        if header not in found and (ROOT / header).exists():
            waiting += includes(ROOT / header)
        found.add(header)
    return found


@pytest.mark.parametrize("folder, forbidden", [
    ("common", r"^(client|server|tests)/"),
    ("client", r"^(server|tests)/"),
    ("client/bindings", r"^client/(cli|bench|contest|program)/|^common/learn/"),
    ("server", r"^(client|tests)/"),
    ("common/learn", HIDDEN_FROM_LEARNERS),
])
def test_a_layer_keeps_to_itself(folder, forbidden):
    sources = [path for path in (ROOT / folder).rglob("*.[ch]")
               if (folder, path.parent.name) != ("common/learn", "explain")]
    assert sources
    assert [(str(path), header) for path in sources for header in reached_from(path)
            if re.search(forbidden, header)] == []


def defined_in(path):
    listed = subprocess.check_output(["nm", "--defined-only", BUILD / path], text=True)
    return set(re.findall(r" (sb_\w+)$", listed, re.MULTILINE))


def test_libsibyl_holds_no_command_no_learner_and_no_writer_of_files():
    library = defined_in("client/bindings/c/libsibyl.so")
    unwanted = defined_in("client/libcli.a") | {
        "sb_learn", "sb_sweep_run", "sb_child_start", "sb_export", "sb_source_fit", "sb_dot_write",
        "sb_write_jflap", "sb_write_blif", "sb_picture_draw"}
    assert {"sb_remote_connect", "sb_source_load"} <= library
    assert "sb_command_learn" in unwanted <= defined_in("client/sibyl")
    assert not library & unwanted
