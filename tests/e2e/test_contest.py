"""The organiser's commands, on a running contest."""
import csv
import io
import json
import resource
import urllib.request

import pytest

from support.contests import (TASK, amend, close_and_archive, connect, contest_file, guess, load,
                              lock, moment, submit_labels, table, write)
from support.hosting import call, refused
from support.programs import ROOT
from support.raw import pb, unpack_bits

EXAMPLES = ROOT / "docs" / "examples"


def percent(attempt):
    return 100 * attempt.score.correct / attempt.score.total


@pytest.mark.parametrize("source, spread, says", [
    ("obdd:n=5000,m=3", 0, "at most"), ("obdd:n=4,m=5", 50, "allows a size of 2")])
def test_a_shape_that_no_machine_fits_is_refused_wherever_it_enters(server, source, spread, says):
    bad = write(server.folder, contest_file(source=source, spread=spread), "bad.json")
    for command in "check", "load":
        assert says in server.organiser.refusal("contest", command, bad)
    load(server, contest_file({"practice": True}))
    assert says in server.organiser.refusal("contest", "amend", bad, "--reason", "test")
    with refused("INVALID", says):
        call(server, "contest.practice", source=source, spread=spread)


def test_the_zulu_example_is_a_grid_with_zoned_times(sibyl):
    contest = sibyl.json("contest", "check", EXAMPLES / "zulu.json", "--budgets")
    final = contest["phases"][1]
    assert (final["start"], final["end"]) == ("2030-03-01T08:00:00Z", "2030-03-31T16:00:00Z")
    assert len(final["cells"]) == 16
    budgets = {cell["name"]: cell["budget"] for cell in contest["cells"]}
    assert 100 <= budgets["dfa-n50-k2"] < budgets["dfa-n400-k15"]


def test_the_obdd_example_is_played_and_audited(server):
    server.organiser.run("contest", "load", EXAMPLES / "obdd.json")
    owls = server.team("owls")
    owls.run("compete", "main/exact-n25-m50/1", "main/rationed/1")
    cells = table(owls)["owls"]["cells"]
    assert [cell["finished"] for cell in cells] == [1, 0, 0, 0, 1] and cells[0]["score"] == 33.3333
    audit = server.organiser.json("audit", close_and_archive(server))
    assert audit["standings"] == [owls.json("standings")]


@pytest.mark.parametrize("zone, time, cause", [
    ("Europe/Paris", "2030-03-31 02:30", "skip 2030-03-31 02:30"),
    ("Europe/Paris", "2030-10-27 02:30", "twice show 2030-10-27 02:30"),
    ("Europe/Pariss", "2030-01-01 09:00", "no time zone `Europe/Pariss`"),
    ("Europe", "2030-01-01 09:00", "no time zone `Europe`"),
])
def test_a_time_that_is_not_one_moment_is_refused(sibyl, zone, time, cause):
    name = write(sibyl.folder, {**contest_file({"start": time}), "zone": zone})
    assert cause in sibyl.refusal("contest", "check", name)


def test_a_shape_that_no_machine_has_is_found_by_the_check(sibyl):
    name = write(sibyl.folder, contest_file(source="obdd:n=500,m=3"))
    assert "category `dfa`: obdd:n=500,m=3" in sibyl.refusal("contest", "check", name)


def test_phases_open_and_end_on_time(server):
    file = contest_file({"start": moment(hours=1), "end": moment(hours=2)})
    load(server, file)
    owls = server.team("owls")
    assert "`main` starts at" in owls.refusal("ask", TASK, "a")
    file["phases"][0]["start"] = moment(hours=-1)
    amend(server, file)
    owls.run("ask", TASK, "a")
    assert "--early" in server.organiser.refusal("contest", "close")
    file["phases"][0]["end"] = moment(minutes=-1)
    amend(server, file)
    assert "`main` ended at" in owls.refusal("ask", TASK, "a")
    server.organiser.run("contest", "close")


def test_a_pause_keeps_attempts_and_outlasts_a_restart(server):
    load(server, contest_file())
    owls = server.team("owls")
    owls.run("ask", TASK, "a")
    server.organiser.run("contest", "pause", "--reason", "moving house")
    server.organiser.run("contest", "announce", "Back at noon \x1b[2J")
    server.kill()
    server.start()
    assert "paused" in owls.refusal("ask", TASK, "a", "--patience", "0")
    shown = owls.run("contest", "show").stdout
    assert "moving house" in shown and "Back at noon" in shown and "\x1b" not in shown
    server.organiser.run("contest", "resume")
    owls.run("ask", TASK, "b")
    assert owls.json("status", TASK)["membership"] == 2


def test_a_freeze_hides_later_results_from_all_but_the_organiser(server):
    load(server, contest_file())
    owls, foxes = server.team("owls"), server.team("foxes")
    early = percent(guess(server, owls))
    server.organiser.run("contest", "freeze")
    late = percent(guess(server, foxes))
    frozen = table(owls)
    assert frozen["owls"]["score"] == round(early, 4)
    assert [frozen["foxes"][key] for key in ("score", "pending", "last")] == [0, 1, None]
    with connect(server, owls) as raw:
        assert raw.call("progress")["teams"][1]["scores"] == [0]
    live = table(server.organiser, "--live")
    assert live["foxes"]["score"] == round(late, 4) and table(owls) == frozen
    server.organiser.run("contest", "unfreeze")
    assert table(owls) == live


def test_void_and_reinstate(server):
    load(server, contest_file(targets=2))
    owls = server.team("owls")
    score = percent(guess(server, owls))
    assert table(owls)["owls"]["score"] == round(score / 2, 4)
    assert "--reason" in server.organiser.refusal("contest", "void", "main/dfa/2", status=2)
    server.organiser.run("contest", "void", "main/dfa/2", "--reason", "leaked")
    assert table(owls)["owls"]["score"] == round(score, 4)
    assert "voided" in owls.refusal("ask", "main/dfa/2", "a")
    server.organiser.run("contest", "reinstate", "main/dfa", "--reason", "it was not")
    assert table(owls)["owls"]["score"] == round(score / 2, 4)


def test_a_granted_attempt_is_public_and_the_best_counts(server):
    load(server, contest_file())
    owls, foxes = server.team("owls"), server.team("foxes")
    scores = [percent(guess(server, owls))]
    server.organiser.run("contest", "grant", "owls", TASK, "--reason", "power cut")
    scores.append(percent(guess(server, owls)))
    assert table(owls)["owls"]["score"] == round(max(scores), 4)
    assert "no attempts are left" in owls.refusal("ask", TASK, "a")
    assert foxes.json("tasks")[0]["attempts_left"] == 1
    ruling = foxes.json("contest", "show")["rulings"][-1]
    assert (ruling["event"], ruling["team"], ruling["reason"]) == ("grant", "owls", "power cut")


def test_every_ruling_is_the_organisers_alone(server):
    load(server, contest_file())
    with connect(server, server.team("owls")) as raw:
        for verb in ("load amend pause resume freeze unfreeze announce void reinstate grant close "
                     "export").split():
            raw.send(call=pb.Call(name=f"contest.{verb}"))
            assert raw.receive().error.code == pb.Error.DENIED
        for verb in ("import", "rank", "unrank"):
            raw.send(call=pb.Call(name=f"team.{verb}"))
            assert raw.receive().error.code == pb.Error.DENIED


def test_an_amendment_cannot_change_what_has_been_played(server):
    load(server, contest_file())
    amend(server, contest_file(budget=600))
    server.team("owls").run("ask", TASK, "a")
    server.restart()
    for changed in (contest_file(budget=700), contest_file(budget=600, name="other")):
        assert f"`{TASK}` has been played" in amend(server, changed, status=1).stderr
    assert "already holds" in server.organiser.refusal("contest", "load", "contest.json")


def test_rescoring_tries_other_weights_and_changes_nothing(server):
    file = contest_file()
    file["categories"].append({"name": "unplayed", "source": "dfa:n=5,k=2"})
    load(server, file)
    owls = server.team("owls")
    score = percent(guess(server, owls))
    standings = owls.json("standings")
    assert server.organiser.json("contest", "rescore") == standings
    file["categories"][0]["weight"] = 3
    trial = server.organiser.json("contest", "rescore", write(server.folder, file))
    assert trial["teams"][0]["score"] == pytest.approx(score * 3 / 4, abs=1e-4)
    assert owls.json("standings") == standings
    amend(server, file)
    assert owls.json("standings") == trial


def test_a_constant_scores_half_on_an_obdd(server):
    load(server, contest_file(source="obdd:n=30,m=40", targets=2))
    owls = server.team("owls")
    for label in (0, 1):
        with connect(server, owls) as raw:
            raw.open(f"main/dfa/{label + 1}")
            constant = pb.Machine(size=2, start=label, next=[0, 0, 1, 1], labels=[40, 40])
            assert percent(raw.request(submit=pb.Submit(hypothesis=constant))) == 50


def test_labels_and_a_hypothesis_score_alike(server):
    load(server, contest_file(shared=True, source="dfa:n=8,k=2", budget=None))
    owls, foxes = server.team("owls"), server.team("foxes")
    owls.run("compete")
    with connect(server, foxes) as raw, connect(server, server.organiser) as spy:
        raw.open(TASK)
        spy.open(TASK)
        assert percent(submit_labels(raw, spy.ask(lock(raw)))) == 100
    assert [row["score"] for row in table(owls).values()] == [100, 100]


def test_a_baseline_has_a_score_but_no_place(server):
    load(server, contest_file(source="dfa:n=20,k=3", budget="baseline", shared=True))
    baseline, owls = server.team("baseline"), server.team("owls")
    server.organiser.run("team", "unrank", "baseline", "--reason", "it is the baseline")
    assert owls.run("tasks").stdout.splitlines()[1].split()[3] == "baseline"
    assert [(task["budget"], task["calibrated"]) for task in owls.json("tasks")] == [(None, True)]
    baseline.run("compete", "--algorithm", "zulu-baseline")
    rows = table(owls)
    assert rows["baseline"]["rank"] is None and rows["baseline"]["score"] > 0
    assert rows["owls"]["rank"] == 1


def test_practice_tasks(server):
    file = contest_file({"practice": True})
    load(server, file)
    owls = server.team("owls")
    zulu = owls.run("practice", "dfa:n=20,k=3", "--no-equivalence").stdout.strip()
    exact = owls.json("practice", "mealy:n=9,k=2,outputs=2")["name"]
    assert "seed" in owls.refusal("practice", "dfa:n=20,k=3,seed=1")
    assert "at most" in owls.refusal("practice", "dfa:n=5001,k=2")
    server.restart()
    owls.run("compete", zulu)
    assert owls.json("learn", exact)["size"] == 9
    assert table(owls)["owls"]["finished"] == 0
    file["phases"][0]["practice"] = False
    amend(server, file)
    assert "no practice phase" in owls.refusal("practice", "dfa:n=20,k=3")
    assert server.organiser.json("audit", close_and_archive(server))["attempts"] == 2


def test_revoke_and_reissue(server):
    load(server, contest_file())
    owls = server.team("owls")
    owls.run("ask", TASK, "a")
    server.organiser.run("team", "revoke", "owls")
    assert "token" in owls.refusal("ask", TASK, "a")
    again = server.client(server.organiser.json("team", "reissue", "owls")["token"])
    assert again.json("status", TASK)["membership"] == 1
    owls.refusal("status", TASK)


def test_standings_as_csv_keep_names_as_text(server):
    load(server, contest_file())
    score = round(percent(guess(server, server.team("=1+1"))), 4)
    server.team('a,"b"')
    rows = list(csv.DictReader(io.StringIO(server.organiser.run("standings", "--csv").stdout)))
    assert [(row["rank"], row["team"]) for row in rows] == [("1", "'=1+1"), ("2", 'a,"b"')]
    assert float(rows[0]["score"]) == float(rows[0]["score:dfa"]) == score


def test_the_record_holds_every_query(server):
    load(server, contest_file(budget=None))
    owls = server.team("owls")
    asked = [unpack_bits(i.to_bytes(2, "little"), 14) for i in range(5000)]
    with connect(server, owls) as raw:
        raw.open(TASK)
        answers = raw.ask(asked)
    printed = server.organiser.run("record", "owls", "--task", TASK).stdout
    lines = [json.loads(line) for line in printed.splitlines()]
    assert lines == owls.json("record") and lines[0]["membership"] == 5000
    assert [(line["word"], line["answer"]) for line in lines if line["type"] == "membership"] == [
        (["ab"[symbol] for symbol in word], answer) for word, answer in zip(asked, answers)]


def test_a_live_backup_restores_the_contest(server, start_server):
    commitment = load(server, contest_file(targets=2))["commitment"]
    owls = server.team("owls")
    guess(server, owls)
    answers = owls.run("ask", "main/dfa/2", "a", "ab", "bba").stdout
    server.organiser.run("backup", "copy")
    assert (server.folder / "copy").stat().st_mode & 0o077 == 0
    assert "already there" in server.organiser.refusal("backup", "copy")
    assert not list((server.data / "exports").iterdir())
    restored = start_server("--restore", server.folder / "copy")
    moved = restored.client(owls.settings["SIBYL_TOKEN"])
    assert table(moved) == table(owls)
    assert "paused" in moved.refusal("ask", "main/dfa/2", "a")
    restored.organiser.run("contest", "resume")
    restored.arguments = []
    shown = restored.restart().organiser.json("contest", "show")
    assert [ruling["event"] for ruling in shown["rulings"]] == ["load", "restore", "resume"]
    assert moved.run("ask", "main/dfa/2", "a", "ab", "bba").stdout == answers
    restored.organiser.run("audit", close_and_archive(restored), "--commitment", commitment)


def test_a_ruling_that_cannot_be_recorded_does_not_take_effect(server):
    load(server, contest_file())
    server.team("owls").run("ask", TASK, "a")
    size = (server.data / "journal").stat().st_size
    _, most = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, most))
    assert "cannot write" in server.organiser.refusal("contest", "close")
    contest = server.organiser.json("contest", "show")
    assert (contest["closed"], contest["secret"], len(contest["rulings"])) == (None, None, 1)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (most, most))
    assert "has been played" in amend(server, contest_file(budget=1), status=1).stderr


def test_anyone_reads_the_standings_over_http(server):
    load(server, contest_file())
    guess(server, server.team("owls"))
    with urllib.request.urlopen(f"http://{server.http}/api/standings?phase=main") as reply:
        assert json.load(reply) == server.organiser.json("standings")


def test_a_contest_from_roster_to_audit_over_tls(start_server, sibyl):
    server = start_server("--tls")

    def organise(*arguments):
        return sibyl.json(*arguments, "--token-file", server.data / "organiser.token")

    commitment = organise("contest", "load", write(sibyl.folder, contest_file()))["commitment"]
    invitation = organise("team", "import", EXAMPLES / "roster.csv")[0]["invitation"]
    assert invitation.endswith(server.info["fingerprint"])
    sibyl.run("join", invitation)
    sibyl.run("compete")
    organise("contest", "close")
    seal = organise("contest", "archive", "results")["seal"]
    audit = sibyl.json("audit", "results", "--commitment", commitment, "--seal", seal)
    assert audit["standings"] == [sibyl.json("standings")] and audit["attempts"] == 1


@pytest.mark.parametrize("file, advice", [
    (contest_file(), None),
    (contest_file(budget=None), "has no budget"),
    (contest_file(shared=True), "pool their queries"),
    (contest_file(equivalence=True), "free and unlimited"),
    (contest_file(scoring="queries", equivalence_cost=0), "free and unlimited"),
    (contest_file({"practice": True, "categories": []}), "never played"),
    (contest_file({"end": "2001-01-01T00:00Z"}), "has already ended"),
])
def test_the_check_points_out_what_is_seldom_meant(sibyl, file, advice):
    said = sibyl.run("contest", "check", write(sibyl.folder, file)).stderr
    notes = [line for line in said.splitlines() if "note:" in line]
    assert [advice in note for note in notes] == ([True] if advice else [])
