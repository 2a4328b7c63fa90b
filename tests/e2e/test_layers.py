"""Who may include whom."""
import graphlib
import re
import subprocess

import pytest

from support.programs import BUILD, ROOT

# A learner is told its task's rules and a verdict; all else comes through the oracle.
# The folder `explain` holds no learner: it writes JSON, and runs replays on a target.
HIDDEN_FROM_LEARNERS = (r"common/(wire|record|contest|generate|draw)/|common/oracle/local\.h"
                        r"|common/teacher/(?!verdict\.h)|jansson|protobuf|uv\.h|socket")
SERVER_FOLDERS = ["store", "ledger", "play", "contest", "classroom", "replay", "net", "http", "web"]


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


def server_sources():
    return {str(path.relative_to(ROOT)): path for path in (ROOT / "server").rglob("*.[ch]")}


def server_includes():
    sources = server_sources()
    return {name: set(includes(path)) & set(sources) for name, path in sources.items()}


def server_links():
    """For each of the server's C files, those whose functions or data it uses."""
    by_object = {name.removeprefix("server/").replace("/", "_") + ".o": name
                 for name in server_sources()}
    listing = subprocess.run(["nm", "-AgP", "libserver.a"], cwd=BUILD / "server", check=True,
                             capture_output=True, text=True).stdout
    symbols = [(by_object[member], symbol, kind) for member, symbol, kind
               in re.findall(r"([^/\[]+)\]: (sb_\w+) (\w)", listing)]
    homes = {symbol: name for name, symbol, kind in symbols if kind != "U"}
    links = {name: set() for name, _, _ in symbols}
    for name, symbol, kind in symbols:
        if kind == "U" and symbol in homes:
            links[name].add(homes[symbol])
    return links


def rank(name):
    """The files beside main.c come last."""
    _, *folders, _ = name.split("/")
    return SERVER_FOLDERS.index(folders[0]) if folders else len(SERVER_FOLDERS)


@pytest.mark.parametrize("dependencies", [server_includes, server_links])
def test_the_server_reads_from_the_top_down(dependencies):
    uses = dependencies()
    assert sum(map(len, uses.values())) > len(uses)
    assert [(name, used) for name in uses for used in uses[name] if rank(used) > rank(name)] == []
    graphlib.TopologicalSorter(uses).prepare()  # its CycleError names the files of a circle
