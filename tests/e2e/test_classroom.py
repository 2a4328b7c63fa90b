"""Labs: joining, playing, the lecturer's powers, and what students must never be told."""
import csv
import io
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.contests import load
from support.labs import Lab, Refused, Visitor
from support.limits import LIMITS
from support.raw import Raw

NOTHING = {"kind": "dfa", "alphabet": ["0", "1"], "initial": 0, "accepting": [],
           "transitions": [[0, 0]]}


def one(source="catalogue:parity", **settings):
    return {"name": "lab", "minutes": 30,
            "exercises": [{"name": "e", "source": source, **settings}]}


def refused(text):
    return pytest.raises(Refused, match=text)


def marks(server, *options):
    printed = server.organiser.run("lab", "marks", *options).stdout
    return {row["name"]: row for row in csv.DictReader(io.StringIO(printed))}


@pytest.fixture
def lab(server):
    return Lab(server, one(budget=3, equivalence=6, points=5, solution="odd ones"))


@pytest.mark.parametrize("options", [[], ["--marked"]])
@pytest.mark.parametrize("name", ["dfa", "mealy", "moore", "obdd"])
def test_a_learner_can_finish_each_ready_lab_over_tcp(server, name, options):
    lab = Lab(server, name, *options)
    client = server.client(lab.join("Ada").token)
    for task in client.json("tasks"):
        assert client.json("learn", task["name"], "--no-log")["exact"], task
    assert lab.students()["Ada"]["state"] == "done"
    assert marks(server)["Ada"]["points"] == marks(server)["Ada"]["out of"]


def test_the_page_and_tcp_share_one_budget(server, lab):
    ada = lab.join("Ada").open("e")
    assert server.client(ada.token).run("ask", "lab/e", "1").stdout == "1\n"
    assert ada.ask("11", ["1", "0"], "0") == [False, True]
    assert ada.ask("0") == []
    assert lab.students()["Ada"]["why"] == "out of queries"
    server.organiser.run("lab", "extend", "--student", "Ada", "--queries", 1)
    assert ada.ask("0", "1") == [False]


def test_the_lecturer_sees_who_is_stuck_and_who_is_done(lab):
    ada, bob, cy, _ = (lab.join(name).open("e") for name in ("Ada", "Bob", "Cy", "Di"))
    assert ada.check(lab.target("e")) is None
    assert [bob.check(NOTHING) for _ in range(5)] == [["1"]] * 5
    cy.ask("10")
    assert [(each["state"], each["points"]) for each in lab.students().values()] == [
        ("done", 5), ("stuck", 0), ("working", 0), ("joined", 0)]
    assert lab.call("lab.queries", attempt=cy.attempt)["queries"][-1]["word"] == ["1", "0"]


def test_a_student_is_working_only_while_she_can(lab):
    lab.join("Ada").open("e").ask("10")
    lab.join("Bob")
    for call, arguments, state in [("lab.close", {}, "unfinished"),
                                   ("lab.extend", {"student": "Ada", "minutes": 30}, "working"),
                                   ("lab.reveal", {"exercise": "e"}, "unfinished")]:
        lab.call(call, **arguments)
        assert [each["state"] for each in lab.students().values()] == [state, "joined"]


def test_reset_close_extend_and_reveal(server, lab):
    ada, bob = lab.join("Ada").open("e"), lab.join("Bob").open("e")
    for student in (ada, bob):
        student.check(lab.target("e"))
    with refused("no attempts are left"):
        ada.open("e")
    server.organiser.run("lab", "reset", "e", "--student", "Ada")
    assert [row["points"] for row in marks(server).values()] == ["0", "5"]
    ada.open("e")
    server.organiser.run("lab", "close")
    with refused("lab is over"):
        ada.ask("1")
    lab.call("lab.extend", student="Ada", minutes=5)
    assert ada.ask("1") == [True]
    with refused("lab is over"):
        lab.join("Cy")
    lab.call("lab.extend", minutes=10)
    assert round((ada.call("lab.me")["ends"] - bob.call("lab.me")["ends"]) / 60000) == 5
    server.organiser.run("lab", "reveal", "e")
    assert ada.exercise("e")["target"] == lab.target("e")
    with refused("revealed"):
        ada.check(lab.target("e"))
    with refused("revealed"):
        lab.call("lab.reset", exercise="e")


def test_marked_work_gives_each_student_her_own_target_across_a_crash(server):
    lab = Lab(server, one("dfa:n=2,k=2"), "--marked")  # only 24 such machines exist
    for number in range(20):
        if number == 10:
            server.kill()
            server.start()
        lab.join(f"S{number}").open("e")
    assert len({json.dumps(lab.target("e", student=name)) for name in lab.students()}) == 20


def test_everything_survives_a_restart(server, lab):
    ada = lab.join("Ada").open("e")
    lab.call("lab.reset", exercise="e")
    ada.open("e").check(lab.target("e"))
    lab.call("lab.door", open=False)
    before = {**lab.call("lab.view"), "now": 0}
    server.restart()
    assert {**lab.call("lab.view"), "now": 0} == before
    assert ada.exercise("e")["attempt"]["state"] == "solved"
    with refused("closed that lab"):
        lab.join("Bob")
    assert Lab(server, one()).name == "lab-2"


def test_a_name_is_one_student_until_the_lecturer_lets_her_rejoin(lab):
    zoe = lab.join("  Zoë   Li ", code=lab.code.lower().replace("-", " ")).open("e")
    for alike in ("ZOE\u0308 li", "Zoë\u00a0Li\u00a0", "Zo\u200bë Li \u200b"):
        with refused("someone has joined under that name"):
            lab.join(alike)
    lab.call("lab.readmit", student="Zoë Li")
    assert lab.join("zoë li").exercise("e")["attempt"]["id"] == zoe.attempt
    with refused("401"):
        zoe.ask("1")
    with refused("someone has joined"):
        lab.join("Zoë Li")
    for name in ("", " ", "\u200b", "x" * 121, "bell\a"):
        with refused("give your name"):
            lab.join(name)


def test_a_join_can_be_repeated_with_its_ticket_until_she_leaves(server, lab):
    def join(ticket):
        body = {"code": lab.code, "name": "Ada", "ticket": ticket}
        return Visitor(server, Visitor(server).post("/join", body)["token"])

    join("a" * 32)
    with refused("someone has joined"):
        join("b" * 32)
    with refused("16 or more"):
        join("a")
    ada = join("a" * 32)
    ada.call("lab.leave")
    with refused("401"):
        ada.call("lab.me")
    with refused("someone has joined"):
        join("a" * 32)
    assert marks(server)["Ada"]["removed"] == "false"
    with refused("403"):
        Visitor(server, server.token).call("lab.leave")


def test_her_work_is_kept_for_her_alone(server, lab):
    ada, bob = lab.join("Ada").open("e"), lab.join("Bob")
    for work in "old", "new":
        ada.call("lab.save", attempt=ada.attempt, work=work)
    with refused("at most"):
        ada.call("lab.save", attempt=ada.attempt, work="x" * (LIMITS["SB_MAX_WORK"] + 1))
    for name, more in [("lab.work", {}), ("lab.save", {"work": ""})]:
        with refused("404"):
            bob.call(name, attempt=ada.attempt, **more)
    server.restart()
    assert ada.call("lab.work", attempt=ada.attempt) == {"revision": 2, "work": "new"}


def test_a_glance_or_a_grant_leaves_her_stuck_and_a_grant_reaches_every_exercise(server):
    lab = Lab(server)
    ada = lab.join("Ada").open("first")
    second, third = (each["name"] for each in lab.call("lab.view")["exercises"][1:3])
    for _ in range(5):
        ada.check(NOTHING)
    ada.open(second)
    server.organiser.run("lab", "extend", "--queries", 20)
    server.organiser.run("lab", "extend", "--queries", 5, "--student", "ADA")
    server.restart()
    ada.open(third)
    lab.join("Late").open("first")
    row, late = lab.students().values()
    assert (row["why"], row["exercise"]) == ("5 wrong hypotheses", 0)
    assert [(each["budget"], each["equivalence_budget"])
            for each in row["attempts"][:3] + late["attempts"][:1]] == [
        (1025, 103)] * 3 + [(1020, 102)]


def test_commands_name_what_they_change_and_spare_an_ended_lab(server, lab):
    def said(*words):
        return server.organiser.run("lab", *words).stderr

    zoe = lab.join("Zoë")
    assert "Reset `e` in the lab `lab` for Zoë." in said("reset", "e", "--student", "ZOE\u0308")
    zoe.open("e").check(lab.target("e"))
    assert "Closed the lab `lab`." in said("close")
    assert "--force" in server.organiser.refusal("lab", "reset", "e")
    assert marks(server)["Zoë"]["points"] == "5"
    said("reset", "e", "--force")
    assert marks(server)["Zoë"]["points"] == "0"
    assert "Revealed `e` in the lab `lab`." in said("reveal", "e")
    lab.call("lab.remove", student="zoë")
    assert "removed" in server.organiser.run("lab", "show").stdout


@pytest.mark.parametrize("source, wrong", [("catalogue:parity", "regex:0*10*"),
                                           ("obdd:n=8,m=4", "obdd:n=6,m=4,seed=1"),
                                           ("mealy:n=4,k=2,outputs=2",
                                            "mealy:n=3,k=2,outputs=2,seed=1")])
def test_a_file_that_was_refuted_is_not_charged_again(server, source, wrong):
    ada = Lab(server, one(source)).join("Ada")
    first, second = (server.client(ada.token).run("lab", "answer", "lab/e", wrong) for _ in "12")
    assert first.stdout == second.stdout and "no query was spent" in second.stderr
    assert ada.exercise("e")["attempt"]["equivalence"] == 1


def test_hostile_names_stay_text_in_the_marks(server, lab):
    for name in ("=1+1", '"];', "<script>", "Li, Zoë", "@SUM(A1)"):
        lab.join(name)
    lab.call("lab.remove", student="<script>")
    assert {name: row["removed"] for name, row in marks(server).items()} == {
        "'=1+1": "false", '"];': "false", "<script>": "true", "Li, Zoë": "false",
        "'@SUM(A1)": "false"}


def test_wrong_codes_are_slowed_and_the_class_still_gets_in(lab):
    def seconds_to_refuse():
        started = time.monotonic()
        with refused("no lab has that code"):
            lab.join("Eve", code=lab.code + "2")
        return time.monotonic() - started

    with ThreadPoolExecutor(60) as pool:
        assert max(pool.map(lambda _: seconds_to_refuse(), range(60))) > 1.9
        list(pool.map(lab.join, map(str, range(60))))
    assert len(lab.students()) == 60


def test_the_server_stops_cleanly_while_guesses_are_held(server, lab):
    guess = b'{"code": "x", "name": "Eve"}'
    guessers = [socket.create_connection(server.http.split(":")) for _ in range(50)]
    for each in guessers:
        each.sendall(b"POST /join HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n%s"
                     % (len(guess), guess))
        lab.call("server.health")
    for each in guessers[::2]:
        each.close()
    server.stop()
    for each in guessers:
        each.close()


def test_a_sweep_frees_only_unused_seats(server, lab):
    idle, _ = lab.join("Idle").open("e"), lab.join("Removed")
    lab.join("Asker").open("e").ask("1")
    lab.join("Guesser").open("e").check(NOTHING)
    lab.call("lab.remove", student="Removed")
    lab.call("lab.door", open=False)
    assert server.organiser.json("lab", "sweep") == {"freed": 1}
    assert "Seats freed: 0." in server.organiser.run("lab", "sweep").stderr
    server.restart()
    assert list(lab.students()) == list(marks(server)) == ["Removed", "Asker", "Guesser"]
    with refused("401"):
        idle.ask("1")
    with refused("closed that lab"):
        lab.join("Idle")
    lab.call("lab.door", open=True)
    assert lab.join("Idle").open("e").ask("1") and "Idle" in marks(server)
    for name in "Idle", "Removed":
        with refused("someone has joined"):
            lab.join(name)


def test_a_student_who_loops_is_slowed(server, lab):
    """Each request counts for 50 µs at least, and she has 2% of the time after a second's worth."""
    ada = lab.join("Ada")
    with Raw(server.address, ada.token) as raw:
        started = time.monotonic()
        for _ in range(800):
            raw.call("server.health")
        assert time.monotonic() - started > 0.9


def test_a_student_is_told_nothing_of_targets_or_of_others(server, lab):
    ada, bob = lab.join("Ada").open("e"), lab.join("Bob").open("e")
    bob.ask("1101101")
    bob.check(lab.target("e"))
    ada.ask("1")
    ada.check(NOTHING)
    for name in ("lab.me", "lab.handout", "tasks", "attempt.list", "server.info"):
        ada.call(name)
    for name in ("view", "queries", "target", "marks", "extend", "close", "door", "reset", "reveal",
                 "remove", "readmit", "sweep", "start", "link", "list", "qr"):
        with refused("403"):
            ada.call(f"lab.{name}")
    with refused("404"):
        ada.call("attempt.record", attempt=bob.attempt)
    with refused("404"):
        ada.post("/play/ask", {"attempt": bob.attempt, "words": ["1"]})
    for secret in ("Bob", bob.call("lab.me")["pseudonym"], "transitions", "odd ones", "parity"):
        assert secret not in ada.heard
    assert "transitions" in bob.heard and "odd ones" in bob.heard


def test_a_link_runs_one_lab_only(server, lab):
    other = Lab(server)
    attempt = other.join("Ada").open("first").attempt
    for name, arguments in [("lab.view", {"lab": "dfa"}), ("lab.queries", {"attempt": attempt}),
                            ("team.list", {}), ("lab.link", {})]:
        with refused("40[34]"):
            lab.call(name, **arguments)
    token = server.organiser.json("lab", "link", "--lab", "lab")["token"]
    assert Visitor(server, token).call("lab.view")["code"] == lab.code
    with refused("401"):
        lab.call("lab.view")


def test_only_a_lab_gives_or_takes_a_place_in_it(server, lab):
    ada, organiser = lab.join("Ada"), Visitor(server, server.token)
    forged = {"name": "eve", "details": {"classroom": {"lab": "lab", "lecturer": True}}}
    with refused("only the server"):
        organiser.call("team.add", **forged)
    with refused("only the server"):
        organiser.call("team.import", teams=[forged])
    with refused("belongs to a lab"):
        organiser.call("team.import", teams=[{"name": "lab/Ada", "details": {}}])
    organiser.call("team.add", name="owls", details={"classroom": "B12"})
    server.restart()
    assert len(lab.call("lab.view")["students"]) == 1
    with refused("for that lab alone"):
        ada.call("target.list")


def test_students_have_no_part_in_a_contest(server, lab):
    student = lab.join("Ada")
    ada = server.client(student.token)
    server.organiser.run("target", "add", "t", "regex:a*")
    load(server, {"name": "cup", "phases": [{"name": "now"}],
                  "categories": [{"name": "dfa", "source": "dfa:n=5,k=2", "budget": 50}]})
    owls = server.team("owls")
    owls.run("compete", "--no-log")
    for task in owls.json("tasks"):
        assert "no target called" in ada.refusal("ask", task["name"], "a")
    with refused("that lab alone"):
        student.call("contest.practice")
    for view in ("standings", "progress"):
        assert [row["team"] for row in student.call(view)["teams"]] == ["owls"]
    server.organiser.run("contest", "close")
    server.organiser.run("contest", "archive", "archive")
    server.organiser.run("audit", "archive")
    assert not any(b"lab/" in path.read_bytes() for path in (server.folder / "archive").iterdir()
                   if path.is_file())


@pytest.mark.parametrize("file, options, message", [
    (one(), ["--marked"], "exercise 1: in a marked lab each student has her own target"),
    (one("dfa:n=4,k=2,seed=1"), ["--marked"], "has a seed"),
    (one("dfa:n=4,k=2,seed=1"), [], "has a seed"),
    (one("dfa:n=1001,k=2"), [], "limits are 1000 and 32"),
    (one("dfa:n=3,k=33"), [], "limits are 1000 and 32"),
    (one(budget=100001), [], "exercise 1: `budget`"),
    (one(hint="x" * 2001), [], "over the limit of 2000 bytes"),
    (one(bugdet=3), [], "bugdet"),
    (one("absent.jff"), [], "absent.jff"),
    ({"name": "lab", "exercises": one()["exercises"] * 2}, [], "exercise 2: an earlier"),
    ({"name": "lab", "exercises": one()["exercises"] * 13}, [], "1 to 12"),
    ([], [], "a lab is a JSON object"),
])
def test_a_bad_lab_file_is_explained_and_starts_nothing(server, file, options, message):
    (server.folder / "lab.json").write_text(json.dumps(file))
    assert message in server.organiser.refusal("lab", "start", "lab.json", *options)
    assert server.organiser.json("lab", "list") == []


def test_the_server_s_refusal_names_the_lab_file(server):
    (server.folder / "lab.json").write_text(json.dumps(one(points=-1)))
    assert "lab.json: exercise 1: `points`" in server.organiser.refusal("lab", "start", "lab.json")


def test_a_ready_lab_is_a_file_to_start_from(server):
    (server.folder / "mine.json").write_text(server.organiser.run("lab", "file", "obdd").stdout)
    site = "https://lab.example"
    printed = server.organiser.run("lab", "start", "mine.json", "--site", site).stdout
    assert site in printed and server.organiser.json("lab", "list")[0]["code"] in printed


@pytest.mark.parametrize("path, body, message", [
    ("/play/ask", {"words": ["2"]}, "400"),
    ("/play/ask", {"words": ["1"] * 1001}, "1 to 1000 words"),
    ("/play/ask", {"words": ["1" * 20001]}, "at most 20000 symbols"),
    ("/play/check", {"model": {**NOTHING, "transitions": [[0, None]]}}, "400"),
    ("/play/check", {"model": {**NOTHING, "alphabet": ["a", "b"]}}, "400"),
    ("/play/guess", {}, "404"),
])
def test_a_bad_query_costs_nothing(lab, path, body, message):
    ada = lab.join("Ada").open("e")
    with refused(message):
        ada.post(path, {"attempt": ada.attempt, **body})
    attempt = ada.exercise("e")["attempt"]
    assert attempt["membership"] == attempt["equivalence"] == 0
