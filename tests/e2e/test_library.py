"""libsibyl, as `meson install` leaves it."""
import json
import os
import re
import shlex
import subprocess

import pytest

from support.contests import TASK, close_and_archive, contest_file, load
from support.programs import BUILD, ROOT, read_log

EXAMPLE = ROOT / "docs" / "examples" / "tree_learner.c"
SOURCE = "dfa:n=30,k=3,seed=4"


def output(*command, **options):
    return subprocess.check_output(command, text=True, **options)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    root = tmp_path_factory.mktemp("installed")
    output("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", root)
    return root


def built(root, source):
    """A program, compiled with what pkg-config says and with the build's sanitizers."""
    package, = root.rglob("sibyl.pc")
    flags = output("pkg-config", "--cflags", "--libs", "sibyl", env={
        **os.environ, "PKG_CONFIG_PATH": str(package.parent), "PKG_CONFIG_SYSROOT_DIR": str(root)})
    options = json.loads((BUILD / "meson-info" / "intro-buildoptions.json").read_text())
    sanitizers = [f"-fsanitize={option['value']}" for option in options
                  if option["name"] == "b_sanitize" and option["value"] != "none"]
    output("cc", "-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", *sanitizers, source,
           "-o", root / source.stem, *shlex.split(flags), f"-Wl,-rpath,{package.parents[1]}")
    return root / source.stem


@pytest.fixture(scope="module")
def example(installed):
    return built(installed, EXAMPLE)


def run(program, user, *arguments):
    return subprocess.run([program, *arguments], cwd=user.folder, env=user.env, text=True,
                          capture_output=True)


def test_it_exports_what_its_header_declares_and_nothing_else(installed):
    (library,), (header,) = installed.rglob("libsibyl.so"), installed.rglob("sibyl.h")
    exported = output("nm", "-D", "--defined-only", "--format=just-symbols", library).split()
    assert sorted(exported) == sorted(re.findall(r"(sibyl_\w+)\(", header.read_text()))


def test_the_example_learns_from_a_server_as_it_does_locally(server, example):
    server.organiser.run("target", "add", "t", SOURCE)
    team = server.team("ada")
    remote = run(example, team, "t", "--log", "remote.jsonl")
    local = run(example, team, "--local", SOURCE, "--log", "local.jsonl")
    assert (remote.returncode, local.returncode, remote.stderr) == (0, 0, "")
    status = team.json("status", "t")
    assert remote.stdout == local.stdout == (
        f"30 states, {status['membership']} membership and {status['equivalence']} equivalence "
        "queries\n")
    queries = [[line for line in read_log(team.folder / name) if "word" in line]
               for name in ("remote.jsonl", "local.jsonl")]
    assert queries[0] == queries[1] and len(queries[0]) == status["membership"]


@pytest.mark.parametrize("arguments, cause", [
    ([], "needs NAME or --local SOURCE"),
    (["absent"], "absent"),
    (["t", "--budget", "5"], "--budget goes with --local"),
    (["--local", SOURCE, "--colour"], "unknown option --colour"),
    (["--local", SOURCE, "--budget", "5"], "is spent"),
    (["--local", SOURCE, "--log", "no/folder/log"], "no/folder"),
])
def test_a_failure_names_its_cause(server, example, arguments, cause):
    done = run(example, server.organiser, *arguments)
    assert done.returncode == 1 and cause in done.stderr and done.stderr.count("\n") == 1


def test_a_submission_is_scored_by_the_server(server, installed, tmp_path):
    source = tmp_path / "submit.c"
    source.write_text("""#include <sibyl.h>
        #include <stdio.h>
        int main(int argc, char **argv) {
            sibyl_attempt *attempt;
            double accuracy;
            sibyl_machine all = {1, 0, (uint32_t[]){0, 0, 0}, (uint32_t[]){1}};
            if (!argc || sibyl_open(argv + 1, &attempt) || sibyl_submit(attempt, &all, &accuracy))
                return 1;
            printf("%f", accuracy);
            return sibyl_close(attempt);
        }""")
    server.organiser.run("target", "add", "t", "regex:a(a|b|c)*", "--no-equivalence")
    done = run(built(installed, source), server.organiser, "t")
    assert done.returncode == 0 and float(done.stdout) == 0.5
    assert server.organiser.json("status", "t")["state"] == "submitted"


def test_a_receipt_is_given_and_kept(server, installed):
    source = server.folder / "receipt.c"
    source.write_text("""#include <sibyl.h>
        #include <stdio.h>
        int main(int count, char **arguments) {
            sibyl_attempt *attempt;
            const sibyl_word empty = {NULL, 0, false}, *answers;
            const char *receipt;
            bool failed = sibyl_open(arguments + 1, &attempt) ||
                sibyl_ask(attempt, &empty, 1, &answers, NULL) || sibyl_receipt(attempt, &receipt);
            puts(failed ? sibyl_message(attempt) : receipt);
            return sibyl_close(attempt) || failed || !count;
        }""")
    load(server, contest_file())
    program, owls = built(installed, source), server.team("owls")
    assert json.loads(run(program, owls, TASK).stdout)["statement"]["membership"] == 1
    assert "no receipts" in run(program, owls, "--local", SOURCE).stdout
    audit = owls.json("audit", close_and_archive(server))
    assert (audit["receipts"], audit["unseen"]) == (2, [])


def test_it_holds_an_attempt_and_heeds_a_team_mates_hold(server, installed, example, tmp_path):
    (tmp_path / "holder.c").write_text("""#include <sibyl.h>
#include <stdio.h>
int main(int argc, char **argv) {
    sibyl_attempt *attempt;
    printf("%d %d\\n", argc, sibyl_open(argv + 1, &attempt));
    fflush(stdout);
    getchar();
    return sibyl_close(attempt);
}
""")
    server.organiser.run("target", "add", "t", SOURCE, "--attempts", 2)
    team = server.team("ada")
    with subprocess.Popen([built(installed, tmp_path / "holder.c"), "t"], env=team.env, text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == "2 0\n"
        assert "being played" in run(example, team, "t").stderr
        assert "being played" in team.refusal("learn", "t")
        assert team.json("status", "t")["membership"] == 0
        assert run(example, team, "t", "--new-attempt").returncode == 0
