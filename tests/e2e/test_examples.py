"""Runs the `sh` blocks of each page of the manual, in order, in one shell that stops at a failure.

What a page takes for granted goes in GIVEN, and what its reader fills in goes in BLANKS. Examples
in other languages are run by the tests of their own topics.
"""
import re
import shutil
import subprocess

import pytest

from support.programs import BUILD, PATIENCE, ROOT, SIBYL, SIBYLD

# A block with one of these installs something, or needs other machines or LearnLib.
NOT_HERE = re.compile(r"\b(sudo|docker|buildah|pip|parallel|sbatch|javac|java|ssh)\s")

# Servers take free loopback ports, clients follow them, and a sweep runs only a slice.
SHELL = r"""
set -eu -o pipefail
server=
stop() { [ -z "$server" ] || { kill "$server" && wait "$server"; }; }
trap stop EXIT
trap 'echo "failed: $BASH_COMMAND" >&2' ERR
sibyld() {
    stop
    exec 3< <(exec sibyld "$@" --listen 127.0.0.1:0 --http 127.0.0.1:0)
    server=$!
    read -r _ <&3 && read -r _ SIBYL_SERVER _ <&3 && read -r _ http <&3
}
sibyl() {
    [ "$1" != bench ] || set -- "$@" --part 1/500
    command sibyl "$@"
}
curl() { command curl --fail --noproxy '*' "${@/#http:\/\/127.0.0.1:7412\//$http}"; }
wget() { command wget --no-proxy "${@/#http:\/\/127.0.0.1:7412\//$http}"; }
"""

REDIRECTED = re.compile(r"http://127\.0\.0\.1:7412/|--(listen|http|address) \S+")
ELSEWHERE = re.compile(r"(://|--server |SIBYL_SERVER=)\w|:741[12]")

HOSTING = "sibyld --data data; export SIBYL_TOKEN=$(cat data/organiser.token)\n"
LEARNER = "cp client/program/starters/learner.py my_learner.py\n"
CONTEST = HOSTING + """
echo '{"name": "c", "categories": [{"name": "warm-up", "source": "dfa:n=5,k={k}",
  "grid": {"k": [2]}, "budget": 500}], "phases": [{"name": "practice"}, {"name": "final"}]}' >c.json
sibyl contest load c.json
invitation=$(sibyl team add hares | grep -o 'sibyl://.*')
SIBYL_TOKEN=$(expr "$invitation" : 'sibyl://\\(.*\\)@')
"""

GIVEN = {
    "benchmarks.md": LEARNER,
    "competing.md": CONTEST + LEARNER + "unset SIBYL_TOKEN",
    "formats.md": HOSTING + """
        sibyl convert 'regex:(a|b)*abb' homework.jff
        sibyl convert mealy:n=3,k=2,outputs=2 OpenSSH.dot
        printf '%s\\n' .model '.inputs a' '.outputs q' '.names a q' '0 1' >alu4.blif""",
    "http.md": CONTEST + """
        key=$(sibyl zulu-key practice/warm-up-k2/1 | grep -Eom1 '[0-9a-f]{32}')""",
}

BLANKS = {
    r"SIBYL_TOKEN=\.\.\.":
        "SIBYL_TOKEN=$(sibyl team add hares --token-file data/organiser.token --json"
        " | grep -o '\"token\": *\"[^\"]*' | cut -d'\"' -f4)",
    r"'sibyl://TOKEN@[^']*'": '"$invitation"',
    r"=KEY\b": "='$key'",
    r"SOURCE --algorithm ALGORITHM --seed SEED \[RULES\]": "dfa:n=5,k=2 --algorithm kv --seed 1",
    r"\bCOMMITMENT\b": "$(sibyl audit results | awk '$1 ~ /^commitment/ {print $2}')",
    r"\bSEAL\b": "$(sha256sum <results/SHA256SUMS | cut -c-64)",
    r"sibyl backup monday.sibyl": r"\g<0> --token-file contest/organiser.token",
    r"^(sibyld .*) &$": r"\1",
    r"^\./run .*": "",
}


def examples(page):
    blocks = re.findall(r"^```(sh|console)\n(.*?)^```", page.read_text(), re.M | re.S)
    return "".join(text if language == "sh" else "".join(re.findall(r"^\$ (.*\n)", text, re.M))
                   for language, text in blocks if not NOT_HERE.search(text))


PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if examples(page)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, sibyl, tmp_path):
    script = examples(page)
    for blank, filling in BLANKS.items():
        script = re.sub(blank, filling, script, flags=re.M)
    assert not ELSEWHERE.search(REDIRECTED.sub("", script)), "an example names another server"
    for folder in ["docs/examples", "client/program/starters"]:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "build").symlink_to(BUILD)
    env = {**sibyl.env, "HOME": str(tmp_path), "SIBYL_SERVER": "127.0.0.1:0",
           "PATH": f"{SIBYL.parent}:{SIBYLD.parent}:{sibyl.env['PATH']}"}
    done = subprocess.run(["bash", "-Ec", f"{SHELL}{GIVEN.get(page.name, '')}\n{script}"],
                          cwd=tmp_path, env=env, stdin=subprocess.DEVNULL, capture_output=True,
                          text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr[-2000:]
