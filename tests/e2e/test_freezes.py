"""Hidden results stay hidden until `unfreeze` or the close."""
import pytest

from support.contests import (TASK, amend, close_and_archive, contest_file, guess, load, moment,
                              table)


def shown(team, *options):
    return table(team, *options)["owls"]["finished"]


def test_a_freeze_takes_the_open_phases_and_not_one_that_has_ended(server):
    file = contest_file()
    file["phases"] += [{"name": "side", "start": moment(hours=-3)},
                       {"name": "sprint", "start": moment(hours=-2), "end": moment(hours=-1)},
                       {"name": "final", "start": moment(hours=1)}]
    load(server, file)
    owls, organiser = server.team("owls"), server.organiser
    assert "has ended" in organiser.refusal("contest", "freeze", "--phase", "sprint")
    assert "`main`, `side`" in organiser.run("contest", "freeze").stderr
    assert "already frozen" in organiser.refusal("contest", "freeze")
    for phase in "main", "side":
        guess(server, owls, f"{phase}/dfa/1")
        assert shown(owls, "--phase", phase) == 0
    lifted = organiser.json("contest", "unfreeze", "--phase", "side")
    assert (lifted["changed"], lifted["frozen"]) == (["side"], ["main"])
    assert organiser.json("contest", "unfreeze")["changed"] == ["main"]
    assert shown(owls, "--phase", "main") == 1


@pytest.mark.parametrize("before, after", [
    ({"freeze": moment(hours=-1)}, {"freeze": moment(days=1)}),
    ({"freeze": moment(hours=-1)}, {}),
    ({"freeze": moment(hours=-1)}, {"start": moment(days=1)}),
    ({"freeze": moment(hours=-1)}, {"end": "now"}),
    ({"scores": "withheld"}, {})])
def test_no_amendment_shows_a_hidden_result(server, before, after):
    load(server, contest_file(before))
    owls = server.team("owls")
    guess(server, owls)
    own = owls.json("status", TASK)
    after = {key: moment() if value == "now" else value for key, value in after.items()}
    for _ in range(2):
        assert "contest unfreeze" in amend(server, contest_file(after)).stderr
        assert shown(owls) == 0
        assert owls.json("status", TASK)["score"] == own["score"]
        server.restart()
    assert shown(owls) == 0
    server.organiser.run("contest", "unfreeze")
    assert shown(owls) == 1


def test_the_close_shows_what_an_amendment_kept_hidden_and_the_audit_agrees(server):
    load(server, contest_file({"scores": "withheld", "freeze": moment(hours=-1)}))
    owls = server.team("owls")
    guess(server, owls)
    amend(server, contest_file())
    owls.run("audit", close_and_archive(server))
    assert shown(owls) == 1


def test_a_freeze_that_is_planned_after_a_thaw_takes_effect(server):
    load(server, contest_file({"freeze": moment(hours=-2)}))
    server.organiser.run("contest", "unfreeze")
    amend(server, contest_file({"freeze": moment(hours=-1)}))
    owls = server.team("owls")
    guess(server, owls)
    assert shown(owls) == 0


def test_a_phase_that_nobody_has_played_can_stop_withholding(server):
    load(server, contest_file({"scores": "withheld"}))
    amend(server, contest_file())
    owls = server.team("owls")
    guess(server, owls)
    assert shown(owls) == 1
