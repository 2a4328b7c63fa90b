"""What every command shares."""
import re

import pytest


def commands(sibyl):
    listing = sibyl.run("help", "all").stdout
    return re.findall(r"^  (\S+(?: \S+)?)  ", listing, re.MULTILINE)


def test_every_command_has_help_with_examples(sibyl):
    names = commands(sibyl)
    assert {"learn", "ask", "status", "inspect", "convert", "target add"} <= set(names)
    for name in names:
        shown = sibyl.run(*name.split(), "--help").stdout
        assert shown.startswith(f"Usage: sibyl {name} ") and "Examples:\n" in shown
        assert shown == sibyl.run("help", *name.split()).stdout


def test_help_leads_with_a_few_commands_and_its_groups_hold_them_all(sibyl):
    overview = sibyl.run("--help").stdout
    assert len(overview.splitlines()) < 30 and "\n  learn  " in overview
    *groups, everything = (sibyl.run("help", name).stdout
                           for name in re.findall(r"^  help (\w+)", overview, re.M))
    assert len(groups) > 1 and "\n".join(groups) == everything


@pytest.mark.parametrize("arguments, reason", [
    ([], "Usage: sibyl"),
    (["lern"], "no command `lern`"),
    (["target"], "target add"),
    (["inspect"], "needs SOURCE"),
    (["inspect", "a", "b"], "`b` is one argument too many"),
    (["learn", "t", "--seed"], "--seed needs a value"),
    (["learn", "t", "--json=1"], "--json takes no value"),
    (["learn", "--local", "dfa:n=2,k=2", "--counterexamples", "best"], "random, shortest or long"),
])
def test_wrong_usage_exits_with_2(sibyl, arguments, reason):
    done = sibyl.run(*arguments, status=2)
    assert reason in done.stderr and done.stdout == ""


def test_options_may_come_before_the_command(server):
    client = server.organiser.using(SIBYL_SERVER="")
    client.run("--server", server.address, "target", "add", "t", "dfa:n=3,k=2")
    assert client.json("--server", server.address, "learn", "t")["size"] == 3


def test_escape_codes_never_reach_the_terminal(sibyl):
    assert "\x1b" not in sibyl.refusal("inspect", "\x1b[2Jmissing.json")


def test_algorithms_say_what_they_learn_and_whence(sibyl):
    listed = {each["name"]: each for each in sibyl.json("algorithms")}
    assert listed["kv"]["learns"] == ["dfa", "mealy", "moore"]
    assert listed["qlearn"]["learns"] == ["obdd"]
    assert "Nakamura" in listed["qlearn"]["source"]
    assert all(each["bounds"] and each["needs"] for each in listed.values())
