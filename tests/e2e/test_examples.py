"""Every block of code in the manual is run, and none can be left out unnoticed.

A block is a test's own if that test takes it by support.manual.example. A page's other `sh` and
`console` blocks run here, in order, in one shell: what the page takes for granted goes in GIVEN,
and what its reader fills in goes in BLANKS. A `console` block's commands follow `$ `, and must
print the lines that it shows, in which … stands for anything. Any other block fails
test_no_block_is_left_out.
"""
import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from support.manual import PAGES, blocks, claims, example, run_shell
from support.models import converted, saved
from support.package import write_protobuf_wheel
from support.programs import BUILD, ROOT, read_log
from support.sweeps import STARTERS, results

HOSTING = "sibyld --data data; export SIBYL_TOKEN=$(cat data/organiser.token)\n"
LEARNER = "cp client/program/starters/learner.py my_learner.py\n"
DOOR = example("live-system.md", "moves = ")
CONTEST = HOSTING + """
echo '{"name": "c", "categories": [{"name": "warm-up", "source": "dfa:n=5,k={k}",
  "grid": {"k": [2]}, "budget": 500}], "phases": [{"name": "practice"}, {"name": "final"}]}' >c.json
sibyl contest load c.json
invitation=$(sibyl team add hares | grep -o 'sibyl://.*')
SIBYL_TOKEN=$(expr "$invitation" : 'sibyl://\\(.*\\)@')
"""

GIVEN = {
    "audits.md": CONTEST + """
        export SIBYL_TOKEN=$(cat data/organiser.token)
        sibyl contest close && sibyl contest archive results""",
    "benchmark.md": LEARNER + "mkdir models; sibyl convert mealy:n=5,k=2,outputs=2 models/m.dot",
    "enter-a-contest.md": CONTEST + LEARNER + "unset SIBYL_TOKEN",
    "homework.md": """
        ada='Ada Lovelace_7_assignsubmission_file' alan='Alan Turing_8_assignsubmission_file'
        mkdir "$ada" "$alan" && echo '1 / 0' >"$alan/learner.py"
        cp client/program/starters/learner.py "$ada"
        python3 -m zipfile -c submissions.zip "$ada" "$alan"
        """,
    "formats.md": HOSTING + """
        sibyl convert 'regex:(a|b)*abb' homework.jff
        sibyl convert mealy:n=3,k=2,outputs=2 OpenSSH.dot
        printf '%s\\n' .model '.inputs a' '.outputs q' '.names a q' '0 1' >alu4.blif""",
    "live-system.md": f"cat >door.py <<'END'\n{DOOR}END",
    "python.md": f"mkdir client/bindings && cp -r '{ROOT}/client/bindings/python' client/bindings",
    "real-servers.md": f"export PYTHONPATH='{ROOT}/client/bindings/python'",
    "http.md": CONTEST + """
        key=$(sibyl zulu-key practice/warm-up-k2/1 | grep -Eom1 '[0-9a-f]{32}')""",
}

BLANKS = {
    r"'sibyl://TOKEN@[^']*'": '"$invitation"',
    r"=KEY\b": "='$key'",
    r"\bCOMMITMENT\b": "$(sibyl audit results | awk '$1 ~ /^commitment/ {print $2}')",
    r"^sibyl equal .*\*bb'$": r"\g<0> || [ $? = 1 ]",  # the status for a difference
    r"^sibyl learn --system \"\$coin.*": r"\g<0> || [ $? = 1 ]",
    r"^sibyl grade .*": r"\g<0> --seed 1",  # or a rare target could exhaust a budget
    r"^\./run build$": "",  # the build under test stands in
}


NOT_CODE = example("architecture.md", "remote end")

CLAIMS = claims("tests")


def unclaimed(page):
    claimed = {example(*claim) for claim in CLAIMS if claim[0] == page}
    return [block for block in blocks(page) if block.text not in claimed]


def test_no_block_is_left_out():
    assert [(page, block.text) for page in PAGES for block in unclaimed(page)
            if block.language not in ("sh", "console")] == []


def commands(page):
    return "".join(block.text if block.language == "sh"
                   else "".join(re.findall(r"^\$ (.*\n)", block.text, re.M))
                   for block in unclaimed(page))


def shown_output(page):
    return [line for block in unclaimed(page) if block.language == "console"
            for line in block.text.splitlines() if not line.startswith("$ ") and line.strip("…")]


@pytest.mark.parametrize("page", filter(commands, PAGES))
def test_the_commands_run(page, sibyl, tmp_path):
    script = commands(page)
    for blank, filling in BLANKS.items():
        script = re.sub(blank, filling, script, flags=re.M)
    for folder in ["docs/examples", "client/program/starters"]:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    if "pip install" in script:
        write_protobuf_wheel(tmp_path)
    (tmp_path / "build").symlink_to(BUILD)
    output = run_shell(sibyl, "exec 2>&1\n" + script, GIVEN.get(page, ""))
    printed = iter(output.splitlines())
    for line in shown_output(page):
        pattern = re.escape(line).replace("…", ".*")
        assert any(re.fullmatch(pattern, each) for each in printed), f"{line}\nis not in\n{output}"


def test_the_game_goes_as_shown(sibyl):
    command, *lines = example("first-steps.md", "$ sibyl play").splitlines()
    moves = "".join(line[2:] + "\n" for line in lines if line.startswith("> "))
    game = sibyl.spawn(*shlex.split(command)[2:], stdin=subprocess.PIPE, stderr=subprocess.STDOUT)
    printed = iter(game.communicate(moves)[0].splitlines())
    assert all(line in printed for line in lines if not line.startswith("> "))


def test_the_log_is_written_as_shown(sibyl):
    sibyl.run("learn", "--local", "regex:(a|b)*abb", "--algorithm", "kv", "--log", "log")
    shapes = [(line["type"], line.keys()) for line in read_log(sibyl.folder / "log")]
    for line in map(json.loads, example("runs.md", '"membership"').splitlines()):
        assert (line["type"], line.keys()) in shapes


def test_the_models_are_read(sibyl):
    for line in example("models.md", '"kind"').splitlines():
        model, _ = converted(sibyl, saved(sibyl, "model.json", line))
        assert model["kind"] == json.loads(line)["kind"]


def test_the_suite_runs(sibyl):
    saved(sibyl, "suite.json", example("suites.md", '"targets"'))
    shutil.copy(STARTERS / "learner.py", sibyl.folder)
    (sibyl.folder / "models").mkdir()
    sibyl.run("convert", "mealy:n=5,k=2,outputs=2", "models/small.dot")
    sibyl.run("bench", "suite.json", "--out", "out", "--seeds", 1)
    rows = results(sibyl.folder / "out")
    assert len(rows) == 4 * 3 * 2 and {row["status"] for row in rows} == {"ok"}


def test_the_contest_loads(server):
    organiser = server.organiser
    organiser.run("contest", "load", saved(organiser, "c.json", example("contests.md", '"zone"')))
    assert "spring" in organiser.run("contest", "show").stdout


def test_the_lab_starts_and_says_what_is_shown(server):
    def outline(text):
        return re.sub(r"http://\S+?:\d+|(?<=token=).*|\w{3}-\w{3}-\w{3}", "", text).strip()

    organiser = server.organiser
    assert outline(example("teach.md", "Join code")) in outline(
        organiser.run("lab", "start", "dfa").stdout)
    organiser.run("convert", "regex:a*b", "lock.jff")
    lab = saved(organiser, "lab.json", example("labs.md", '"exercises"'))
    assert "Suffixes" in organiser.run("lab", "start", lab).stdout


def test_the_first_client_runs(server):
    server.organiser.run("target", "add", "t", "regex:(a|b)*ab")
    subprocess.run(["protoc", f"-I{ROOT / 'proto'}", f"--python_out={server.folder}",
                    "sibyl.proto"], check=True)
    assert subprocess.check_output(
        [sys.executable, "-c", example("protocol.md", "sibyl_pb2"), server.address, server.token,
         "t"], cwd=server.folder) == b"[1, 0]\n"


def converse(sibyl, source, transcript, *options, models=()):
    """Asserts that a program which says the lines after `<-` hears those after `->`."""
    said, shown = (re.findall(rf"^{arrow} (\{{.*\}})", transcript, re.M) for arrow in ("<-", "->"))
    models = iter(models)
    saved(sibyl, "said", re.sub(r'\{"kind": "dfa", \.\.\.\}', lambda _: json.dumps(next(models)),
                                "\n".join(said) + "\n"))
    sibyl.run("learn", "--local", source, *options, "--program",
              f"cat said; head -n {len(said) + 1} >heard", status=None)
    heard = read_log(sibyl.folder / "heard")
    assert [line | {"seed": 0} for line in heard[-len(shown):]] == [
        json.loads(line) | {"seed": 0} for line in shown]


def test_the_conversations_go_as_shown(sibyl):
    wrong, right = (converted(sibyl, f"regex:{regex}")[0] for regex in ("a|bb", "a|b"))
    converse(sibyl, "regex:a|b", example("own-learner.md", '"final"'), "--counterexamples",
             "shortest", models=[wrong, right, right])
    turnstile = {"kind": "mealy", "alphabet": ["coin", "push"], "initial": 0,
                 "transitions": [[1, 0], [1, 0]], "outputs": [["unlock", "no"], ["no", "lock"]]}
    converse(sibyl, saved(sibyl, "turnstile.json", json.dumps(turnstile)),
             example("programs.md", '"continue"'))
