"""What comes with an installation: man pages, completion, the systemd unit and metrics."""
import re
import subprocess
import urllib.error
import urllib.request

import pytest

from support.programs import BUILD, SIBYLD

MADE = BUILD / "packaging"


def words_of(text):
    return set(re.findall(r"[\w-]+", text))


def manual(name):
    return words_of(re.sub(r"\\f[BR]|\\\(..", " ", (MADE / name).read_text()).replace("\\-", "-"))


def test_the_man_pages_hold_all_of_the_help(sibyl):
    for command in ["learn", "target add", "contest archive", "suites"]:
        told = sibyl.run(*command.split(), "--help").stdout.removeprefix("Usage:")
        assert words_of(told) <= manual("sibyl.1")
    told = subprocess.check_output([SIBYLD, "--help"], text=True).split(None, 1)[1]
    assert words_of(told) - {"Hosts"} <= manual("sibyld.8")


@pytest.mark.parametrize("line, offered", [
    ("sibyl lea", ["learn"]),
    ("sibyl target ", ["add", "list", "remove", "serve"]),
    ("build/sibyl target add maze --bud", ["--budget"]),
    ("sibyl learn --no-c", ["--no-cache"]),
    ("sibyl inspect ", []),
    ("sibyld --li", ["--limit", "--listen"]),
])
def test_completion(line, offered):
    script = ('. "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); '
              '_sibyl "$1" "${!#}"; echo "${COMPREPLY[@]}"')
    command = ["bash", "-c", script, MADE / "sibyl", *line.split(" ")]
    assert subprocess.check_output(command, text=True).split() == offered


def test_metrics_are_the_organisers_and_count_queries(server):
    def scrape(token):
        request = urllib.request.Request(f"http://{server.http}/metrics",
                                         headers={"Authorization": f"Bearer {token}"})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return reply.read().decode().splitlines()

    server.organiser.run("target", "add", "maze", "dfa:n=3,k=2")
    token = server.organiser.json("team", "add", "owls")["token"]
    server.client(token).run("ask", "maze", "a", "b", "ab")
    assert {"sibyl_healthy 1", "sibyl_teams 1", "sibyl_attempts_total 1",
            "# TYPE sibyl_membership_queries_total counter",
            "sibyl_membership_queries_total 3", "sibyl_resets_total 3", "sibyl_symbols_total 4",
            "sibyl_cost_total 7"} <= set(scrape(server.token))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        scrape(token)
