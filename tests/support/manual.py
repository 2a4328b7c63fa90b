"""The manual's pages, and the examples in them."""
import functools
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

from support.programs import PATIENCE, ROOT, SIBYL, SIBYLD

PAGES = {path.name: path for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])}


class Block(NamedTuple):
    language: str
    text: str


@functools.cache
def parsed(page):
    return MarkdownIt("commonmark").enable("table").parse(PAGES[page].read_text())


def blocks(page):
    return [Block(token.info, token.content) for token in parsed(page)
            if token.type in ("fence", "code_block")]


def example(page, words):
    """The page's one block that holds these words. Give both as plain strings: that is how
    tests/e2e/test_examples.py knows that the block has a test of its own."""
    found = [block.text for block in blocks(page) if words in block.text]
    assert len(found) == 1, f"{page} has {len(found)} examples with `{words}`"
    return found[0]


def claims(folder):
    """The arguments of each call of `example` under a folder."""
    return {claim[1::2] for test in (ROOT / folder).rglob("*.py") for claim in re.findall(
        r"""\bexample\((["'])(.+?)\1,\s+(["'])(.+?)\3\)""", test.read_text())}


# Servers take free loopback ports, clients follow them, and a standard suite runs only a slice.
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
    [[ $1 != bench || -f $2 ]] || set -- "$@" --part 1/500
    command sibyl "$@"
}
curl() { command curl --fail --noproxy '*' "${@/#http:\/\/127.0.0.1:7412\//$http}"; }
wget() { command wget --no-proxy "${@/#http:\/\/127.0.0.1:7412\//$http}"; }
export PIP_NO_INDEX=1 PIP_FIND_LINKS="/usr/share/python-wheels $PWD"
"""

REDIRECTED = re.compile(r"http://127\.0\.0\.1:7412/|--(listen|http|address) \S+")
ELSEWHERE = re.compile(r"(://|--server |SIBYL_SERVER=)\w|:741[12]")
INTRUSIVE = re.compile(r"(\b(sudo|docker|buildah|parallel|sbatch|ssh)|\./run)\s")


def run_shell(sibyl, script, given=""):
    """Runs `given`, then an example, in one shell that stops at a failure. Gives its output."""
    assert not ELSEWHERE.search(REDIRECTED.sub("", script)), "an example names another server"
    assert not INTRUSIVE.search(script), "this example needs a test of its own, in tests/system"
    env = {**sibyl.env, "HOME": str(sibyl.folder), "SIBYL_SERVER": "127.0.0.1:0",
           "PATH": f"{SIBYL.parent}:{SIBYLD.parent}:{Path(sys.executable).parent}:"
                   + sibyl.env["PATH"]}
    script = re.sub(r"^(sibyld .*) &$", r"\1", script, flags=re.M)
    done = subprocess.run(["bash", "-Ec", f"{SHELL}{given}\n{script}"], cwd=sibyl.folder, env=env,
                          stdin=subprocess.DEVNULL, capture_output=True, text=True,
                          timeout=PATIENCE)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout
