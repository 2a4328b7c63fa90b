"""Signing up for a public contest, the names that teams may take, and their learners' names."""
import csv
import json
import shutil

import pytest

from support.contests import (amend, close_and_archive, contest_file, guess, load, moment, post,
                              sign_up, table)
from support.hosting import call, refused
from support.programs import ROOT, Server

PUBLIC = {**contest_file(source="dfa:n=5,k=2"), "signup": True}


@pytest.fixture
def organiser(server):
    load(server, PUBLIC)
    return server.organiser


def state(server, token):
    return post(server, "/api/signup.state", token=token)


def waiting(organiser):
    return {row["name"]: row for row in organiser.json("team", "queue")}


def test_a_token_works_once_its_team_is_approved(server, organiser):
    token = sign_up(server, "Owls", members="Ann and Bo")["token"]
    server.kill()
    server.start()
    assert waiting(organiser)["Owls"]["members"] == "Ann and Bo"
    assert state(server, token)["state"] == "waiting" and table(organiser) == {}
    assert "token" in server.client(token).refusal("tasks")
    organiser.run("team", "approve", "Owls")
    assert "no sign-up called" in organiser.refusal("team", "approve", "Owls")
    server.restart()
    assert state(server, token)["state"] == "approved" and waiting(organiser) == {}
    guess(server, server.client(token))
    assert table(organiser)["Owls"]["rank"] == 1
    assert not any(token.encode() in path.read_bytes()
                   for path in server.data.rglob("*") if path.is_file())


def test_a_rejected_token_does_not_open_a_later_team_of_that_name(server, organiser):
    first = sign_up(server, "Owls")["token"]
    organiser.run("team", "reject", "Owls", "--reason", "who are you?")
    sign_up(server, "Owls")
    organiser.run("team", "approve", "Owls")
    assert state(server, first) == {"name": "Owls", "state": "rejected", "reason": "who are you?"}
    assert "token" in server.client(first).refusal("tasks")
    assert state(server, "0" * 64)["error"] == "not-found"


def test_only_the_organiser_sees_contact_details(server, organiser):
    owls = server.client(sign_up(server, "Owls", "private@example.org", members="private")["token"])
    sign_up(server, "private foxes", "private@example.org")
    organiser.run("team", "approve", "Owls")
    assert organiser.json("team", "list")[0]["details"]["contact"] == "private@example.org"
    for command in ["queue"], ["approve", "private foxes"], ["reject", "private foxes"]:
        assert "only the organiser" in owls.refusal("team", *command)
    assert post(server, "/api/organiser.page")["error"] == "denied"
    assert "private" not in json.dumps(post(server, "/api/board"))
    guess(server, owls)
    assert not any(b"private" in path.read_bytes() for path in close_and_archive(server).iterdir())


def test_the_file_says_when_teams_may_sign_up(server):
    assert sign_up(server, "Owls")["error"] == "not-found"
    load(server, contest_file())
    assert "not taking sign-ups" in sign_up(server, "Owls")["message"]
    amend(server, {**contest_file(), "signup": True})
    assert "token" in sign_up(server, "Owls")
    amend(server, {**contest_file({"end": moment(seconds=-1)}), "signup": True})
    assert "not taking sign-ups" in sign_up(server, "Foxes")["message"]
    assert "HOST:PORT" in amend(server, {**PUBLIC, "address": "a';b:1"}, status=1).stderr


def test_sign_ups_are_bounded(server, organiser):
    for form in ({"name": "x" * 201}, {"name": "a\nb"}, {"name": "\u200b"}, {"name": 5},
                 {"contact": "nobody"}, {"contact": "a@" + "b" * 300}, {"members": "x" * 501},
                 {"ranked": False}):
        assert "error" in post(server, "/signup", **{"name": "Owls", "contact": "a@b", **form})
    answers = [sign_up(server, f"team {number}") for number in range(70)]
    assert all("token" in answer for answer in answers[:60])
    assert "from your network" in answers[-1]["message"]


def test_a_full_queue_refuses_and_settled_places_are_used_again(server, organiser):
    def sign_up_many(names):
        for start in range(0, len(names), 50):
            server.restart()  # which forgets how many this address has sent
            assert all("token" in sign_up(server, name) for name in names[start:start + 50])

    first, second = ([f"{batch} {number}" for number in range(500)] for batch in "ab")
    sign_up_many(first)
    assert "500 sign-ups are waiting" in sign_up(server, "late")["message"]
    for name in first[1:]:
        call(server, "signup.reject", name=name)
    sign_up_many(second[:499])
    for name in second[:10]:
        call(server, "signup.reject", name=name)
    sign_up_many(["c", "d", "e"])
    assert list(waiting(organiser)) == [first[0], *second[10:499], "c", "d", "e"]


@pytest.mark.parametrize("taken, alike, different", [
    ("Owls", ["owls", "OWLS", "\u041ewls", "0wls", "OwIs", "Öwls", "O\u0308wls", "Ow\u200bls",
              "Ｏｗｌｓ", "Øwls", "Owls\u00a0"], ["Owl", "Owls 2", "Fowls"]),
    ("Ibis mail", ["ibis mail", "lbis mail", "Ibis  mail", "Ibis rnail"], ["Ibis mall"]),
    ("BETA", ["\u0412\u0415\u0422\u0410", "beta"], ["бета"]),
    ("ハト", ["ﾊﾄ"], ["バト"]),
    ("कल", [], ["कुल"]),
])
def test_names_that_look_alike_are_refused(server, organiser, taken, alike, different):
    sign_up(server, taken)
    for name in alike:
        assert "looks like it" in sign_up(server, name)["message"], name
    organiser.run("team", "approve", taken)
    for name in alike:
        assert f"looks like `{taken}`" in sign_up(server, name)["message"]
        with refused("CONFLICT", "looks like"):
            call(server, "team.add", name=name)
    for name in different:
        call(server, "team.add", name=name)
    assert "looks like" in sign_up(server, "Organiser")["message"]


def test_a_roster_is_held_to_the_same_names(server):
    server.team("Foxes")
    for rows in "Hares\nOwls\n\u041ewls\n", "Hares\nfoxes\n":
        (server.folder / "roster.csv").write_text("team\n" + rows)
        assert "looks like" in server.organiser.refusal("team", "import", "roster.csv")
    assert [team["name"] for team in server.organiser.json("team", "list")] == ["Foxes"]


def test_a_dry_run_checks_names_and_addresses(sibyl):
    roster = sibyl.folder / "roster.csv"
    roster.write_text("team\nOwls\nHares\n\u041ewls\n")
    assert "looks like `Owls`" in sibyl.refusal("team", "import", roster, "--dry-run")
    roster.write_text("team,mail\nOwls,a@example.org\nHares,b@example.org\nFoxes,A@example.org\n")
    notes = sibyl.run("team", "import", roster, "--dry-run").stderr
    assert "`Foxes` has the same mail address as `Owls`" in notes and "Hares" not in notes


def test_a_repeated_address_is_flagged(server, organiser):
    (server.folder / "roster.csv").write_text(
        "team,mail\nOwls,ann@example.org\nFoxes,bo@example.org; Ann <ANN@example.org>\n"
        "Hares,cy@example.org\n")
    notes = organiser.run("team", "import", "roster.csv").stderr
    assert "`Foxes` has the same mail address as `Owls`" in notes and "Hares" not in notes
    for name, contact in [("a", "cy+2@example.org"), ("b", "di@example.org"),
                          ("c", "Di@example.org"), ("d", "ed@example.org")]:
        sign_up(server, name, contact)
    assert [row["same_address_as"] for row in waiting(organiser).values()] == [
        "Hares", "c", "b", None]


def test_a_learners_name_reaches_the_archive(server, organiser):
    owls, foxes = server.team("Owls"), server.team("Foxes")
    guess(server, foxes)
    assert "learner" not in foxes.run("standings").stdout
    owls.run("team", "learner", "a draft")
    heading, *lines = foxes.run("standings").stdout.splitlines()
    assert heading.split()[-1] == "learner"
    assert [line.endswith("  a draft") for line in lines] == ["Owls" in line for line in lines]
    owls.run("team", "learner", "TTT, tuned")
    assert "control character" in owls.refusal("team", "learner", "a\x1bb")
    server.restart()
    archive = close_and_archive(server)
    assert "closed" in owls.refusal("team", "learner", "too late")
    with (archive / "standings-main.csv").open() as file:
        assert {row["team"]: row["learner"] for row in csv.DictReader(file)} == {
            "Owls": "TTT, tuned", "Foxes": ""}
    organiser.run("audit", archive)


def test_teams_that_0_2_0_stored_keep_their_names(tmp_path):
    shutil.copytree(ROOT / "tests" / "samples" / "lookalikes-2", tmp_path / "data")
    names = ["Owls", "owls", "\u041ewls"]
    (tmp_path / "roster.csv").write_text("\n".join(["team", *names, "Foxes"]))
    with Server(tmp_path) as server:
        server.organiser.run("team", "import", "roster.csv")
        assert [team["name"] for team in server.organiser.json("team", "list")] == [*names, "Foxes"]
        server.client(server.organiser.json("team", "reissue", "owls")["token"]).run("tasks")
        assert "looks like" in server.organiser.refusal("team", "add", "OWLS")
