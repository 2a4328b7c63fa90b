"""`target serve`: a live system that is lent to a server."""
import json
import re
import shlex
import signal
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from support.contests import contest_file, write
from support.hosting import call
from support.manual import example
from support.package import package
from support.programs import PATIENCE, Sibyl, wait_until
from support.raw import Raw, Refused, words
from support.rosters import MOODLE
from support.systems import adapter, is_right, set_up

MEALY = "mealy:n=10,k=3,outputs=3"


def counter(size):
    """`a` counts up, and `b` tells the count, so each state has an output of its own."""
    return {"kind": "mealy", "alphabet": ["a", "b"], "initial": 0,
            "transitions": [[(state + 1) % size, state] for state in range(size)],
            "outputs": [["up", f"n{state}"] for state in range(size)]}


class Loan:
    def __init__(self, server, source):
        pinned = {"SIBYL_FINGERPRINT": server.info.get("fingerprint", "")}
        self.server, self.organiser, self.lenders = server, server.organiser.using(**pinned), []
        if isinstance(source, dict):
            (server.folder / "source.json").write_text(json.dumps(source))
            source = "source.json"
        self.described = set_up(self.organiser, source)
        self.token = self.organiser.json("team", "add", "hares")["token"]
        self.team = self.organiser.using(SIBYL_TOKEN=self.token)

    def command(self, *options, faults=()):
        return ("target", "serve", "box", "--system", adapter("--tally", "tally", *faults),
                *self.described, *options)

    def start(self, *options, **how):
        self.lenders.append(self.organiser.spawn(*self.command(*options, **how)))
        assert self.lenders[-1].stdout.readline().startswith("Serving box"), self.stop(status=1)
        return self

    def stop(self, number=signal.SIGINT, status=0):
        """Gives what the oldest lender has said."""
        lender = self.lenders.pop(0)
        if number:
            lender.send_signal(number)
        said = lender.communicate(timeout=PATIENCE)[1]
        assert lender.returncode == status and "Sanitizer" not in said, said
        return said

    def learning(self, *options):
        return "learn", "box", "--effort", 0.1, "--out", "learned.json", *options

    def counts(self):
        return self.team.json("status", "box")

    def system(self):
        return self.team.json("tasks")[0]["system"]

    def connect(self, token=None, **options):
        return package.connect(self.server.address, token or self.token, **options)

    def post(self, path, **body):
        request = Request(f"http://{self.server.http}{path}", json.dumps(body).encode(),
                          {"Authorization": f"Bearer {self.token}"})
        with urlopen(request, timeout=PATIENCE) as response:
            return json.load(response)

    def taken(self):
        return (self.server.folder / "tally").read_text()


@pytest.fixture
def lend(server):
    loans = []

    def make(source=MEALY, on=server):
        loans.append(Loan(on, source))
        return loans[-1]

    yield make
    for loan in loans:
        while loan.lenders:
            loan.stop()


@pytest.mark.parametrize("source", [MEALY, "moore:n=8,k=3,outputs=3", "dfa:n=10,k=2",
                                    "obdd:n=20,m=20"])
def test_each_kind_is_learned_and_counted_and_nothing_is_marked(lend, source):
    loan = lend(source).start("--jobs", 3)
    result = loan.team.json(*loan.learning())
    assert is_right(loan.team) and result["correct"] is None
    counts = loan.counts()
    assert (counts["cost"], counts["equivalence"]) == (result["cost"], 0)
    assert counts["state"] == "closed"
    assert "no reference model" in loan.team.refusal("submit", "box", "learned.json")


def test_a_submission_that_cannot_be_marked_opens_and_gives_up_no_attempt(lend):
    loan = lend().start("--attempts", 2)
    assert "no reference model" in loan.team.refusal("submit", "box", "target.json")
    assert loan.counts()["attempt"] is None
    loan.team.run("ask", "box", "a")
    loan.team.refusal("submit", "box", "target.json", "--new-attempt")
    assert (loan.counts()["attempt"], loan.counts()["state"]) == (1, "open")


def test_a_reference_model_answers_equivalence_queries(lend):
    loan = lend().start("--reference", "target.json")
    result = loan.team.json("learn", "box", "--algorithm", "kv")
    assert result["correct"] and result["equivalence"] and loan.counts()["state"] == "solved"
    assert loan.taken().count("S") >= result["symbols"] > 0


@pytest.mark.parametrize("option", ["--counterexamples=long", "--start-state=s"])
def test_an_option_about_a_model_needs_a_reference(sibyl, option):
    assert "goes with --reference" in sibyl.refusal(
        "target", "serve", "box", "--system", "cat", "--alphabet", "a", option, status=2)


def test_the_organiser_hears_of_a_reference_that_is_wrong_and_teams_hear_the_system(lend):
    loan = lend(counter(4))
    (loan.server.folder / "old.json").write_text(json.dumps(counter(3)))
    loan.start("--reference", "old.json", "--counterexamples", "shortest")
    assert loan.team.json("ask", "box", "aaab")["answers"] == [["up", "up", "up", "n3"]]
    with loan.connect() as client:
        assert client.open("box").equivalence(counter(4)).answer[-1] == "n0"
    assert "differ on `aaab`" in loan.stop()


@pytest.mark.parametrize("source", [MEALY, "moore:n=8,k=3,outputs=3", "dfa:n=10,k=2",
                                    "obdd:n=20,m=20"])
def test_noise_reaches_no_team_and_costs_it_nothing(lend, source):
    loan = lend(source)
    reset = ["--reset", "RESET"] * source.startswith(("dfa", "obdd"))  # or the noise starts again
    # The lender's batches go by the clock, so only --once leaves nothing to chance.
    loan.start(*reset, faults=["--noise", 0.01, "--once", "--seed", 4])
    noisy = loan.team.json(*loan.learning())
    assert is_right(loan.team) and loan.counts()["cost"] == noisy["cost"]
    assert "the system is noisy" in loan.stop()
    loan.start(*reset)
    assert loan.team.json(*loan.learning())["cost"] == noisy["cost"]
    assert "noisy" not in loan.stop()


@pytest.mark.parametrize("step", [2, 3, 4, 6])
def test_even_the_first_garbled_reply_is_outvoted(lend, step):
    loan = lend(counter(3)).start("--reference", "target.json", faults=["--glitch", step])
    assert loan.team.json("ask", "box", "ab")["answers"] == [["up", "n1"]]
    assert "differ" not in loan.stop()


def test_heavy_noise_that_always_gives_the_same_output_takes_more_votes(lend):
    switch = {**counter(2), "outputs": [["off", "on"], ["on", "off"]]}
    loan = lend(switch).start(faults=["--noise", 0.05])
    assert loan.team.json("ask", "box", "ab" * 2500)["answers"] == [
        ["off", "off", "on", "on"] * 1250]


def test_a_long_tie_in_which_no_label_was_far_ahead_is_still_noise(lend):
    switch = {**counter(2), "outputs": [["off", "on"], ["on", "off"]]}
    loan = lend(switch).start(faults=["--glitch", 4, 6, 8, 10, 12, 13])  # the probe takes two steps
    assert loan.team.json("ask", "box", "b")["answers"] == [["on"]]


def test_a_steady_system_soon_runs_each_word_once_and_a_later_slip_is_reported(lend):
    trusted = 2 * (1 + 4000)  # steps, with the probe
    loan = lend(counter(3)).start(faults=["--glitch", trusted + 3])
    loan.team.run("ask", "box", "a" * 4000)
    assert loan.team.json("ask", "box", "bab")["answers"] != [["n0", "up", "n1"]]
    assert loan.taken().count("S") == trusted + 3
    assert "the word `bab` ended in `n1`" in loan.team.refusal("ask", "box", "babb")
    assert loan.team.json("ask", "box", "bab")["answers"] == [["n0", "up", "n1"]]


def test_a_team_is_told_the_word_on_which_the_system_is_nondeterministic(lend):
    loan = lend(counter(3)).start(faults=["--coin", "a a b"])
    report = r"nondeterministic, or its reset does not work: the word `[ab]*b` ended in `(hea|tai)"
    assert re.search(report, loan.team.refusal(*loan.learning()))
    assert loan.team.json("ask", "box", "ab")["answers"] == [["up", "n1"]]
    assert re.search(report, loan.stop())


def test_a_reset_that_does_not_work_is_not_taken_for_noise(lend):
    fuse = {**counter(2), "transitions": [[0, 1], [1, 1]]}
    loan = lend(fuse).start(faults=["--no-reset"])
    for word in "b", "ab":
        assert "reset does not work: the word `b`" in loan.team.refusal("ask", "box", word)
    assert loan.counts()["cost"] == 0


def test_the_budget_holds_and_the_system_is_asked_no_more(lend):
    loan = lend(counter(3)).start("--budget", 2)
    assert "answered 2 of 3" in loan.team.refusal("ask", "box", "b", "ab", "aab")
    assert loan.counts()["membership"] == 2
    assert loan.taken().count("S") == 2 * (1 + 3)  # with the probe, and twice while it is new


@pytest.mark.parametrize("end", ["stop", "kill"])
def test_outputs_reach_every_client_and_outlive_the_server(lend, end):
    loan = lend(counter(300)).start()
    every = [f"n{state}" for state in range(300)]
    with loan.connect() as client:
        attempt = client.open("box")
        assert attempt.ask_one("aab")[-1] == "n2"
        assert loan.team.json("ask", "box", "ab" * 299)["answers"][0][1::2] == every[1:]
        getattr(loan.server, end)()
        loan.server.start()
        assert attempt.ask_one("ab", continues=True) == ("up", "n3")
        assert set(attempt.task.outputs) == {"up", *every[1:]}
    opened = loan.post("/play/open", task="box")
    assert loan.post("/play/ask", attempt=opened["id"], words=["b"])["answers"] == [["n0"]]
    lines = loan.post("/api/attempt.record", attempt=opened["id"])["queries"]
    assert [line["answer"][-1] for line in lines if "answer" in line] == ["n2", "n299", "n3", "n0"]


def test_a_system_is_lent_over_tls_and_through_a_restart(lend, start_server):
    server = start_server("--tls")
    loan = lend(on=server).start("--jobs", 2, "--patience", PATIENCE)
    assert "speaks TLS" in loan.organiser.using(SIBYL_FINGERPRINT="").refusal(*loan.command())
    loan.team.run("ask", "box", "ab")
    server.restart()
    loan.team.run(*loan.learning("--patience", PATIENCE))
    assert is_right(loan.team)


@pytest.mark.parametrize("end", ["stop", "kill"])
def test_a_restart_while_the_system_works_loses_nothing_and_charges_once(lend, end):
    loan = lend(counter(5))
    stall = "open('stalled', 'w')\nwhile not os.path.exists('go'): time.sleep(0.01)"
    loan.start("--patience", PATIENCE, faults=["--after", f"a a={stall}"])
    asker = loan.team.spawn("ask", "box", "b", "aab", "--patience", PATIENCE)
    wait_until((loan.server.folder / "stalled").exists, "the system to be at work")
    getattr(loan.server, end)()
    loan.server.start()
    (loan.server.folder / "go").touch()
    assert asker.communicate(timeout=PATIENCE)[0] == "n0\nup up n2\n"
    assert (loan.counts()["membership"], loan.counts()["cost"]) == (2, 6)


@pytest.mark.parametrize("is_stopped", [False, True], ids=["lender waits", "lender stopped"])
@pytest.mark.parametrize("pruned", [False, True], ids=["whole", "pruned"])
def test_a_restored_server_is_lent_to_as_before(lend, pruned, is_stopped):
    options = "--budget", 9, "--patience", PATIENCE
    loan = lend(counter(5)).start(*options)
    server = loan.server
    loan.team.run("ask", "box", "ab")
    if pruned:
        loan.organiser.run("server", "prune")
    loan.organiser.run("backup", "saved")
    loan.team.run("ask", "box", "aab")  # an output that the backup lacks
    if is_stopped:
        loan.stop()
    server.stop()
    server.data = server.folder / "restored"
    server.arguments = ["--restore", server.folder / "saved"]
    server.start()
    if is_stopped:
        assert loan.system() == "away"
        loan.start(*options)
    asked = loan.team.json("ask", "box", "aaab", "aab", "ab", "--patience", PATIENCE)
    assert [answer[-1] for answer in asked["answers"]] == ["n3", "n2", "n1"]
    assert (asked["attempt"], loan.counts()["membership"]) == (1, 4)


def test_a_client_that_cannot_read_new_outputs_is_refused_before_it_pays(lend):
    loan = lend().start()
    with Raw(loan.server.address, loan.token) as raw, pytest.raises(Refused, match="upgrade"):
        raw.open("box")
    assert loan.counts()["attempt"] is None


@pytest.mark.parametrize("source", [counter(5), "moore:n=8,k=2,outputs=3"])
def test_a_continued_word_goes_on_from_its_own_session(lend, source):
    loan = lend(source).start()
    with loan.connect() as first, loan.connect() as second:
        mine, other = first.open("box"), second.open("box")
        a, b = mine.task.alphabet
        whole = mine.ask_one([a, a, b, a, b, b])
        initial = len(whole) - 6
        parts = mine.ask([[a], [a, b]], [False, True]) + [mine.ask_one([a], continues=True)]
        other.ask_one([b, a])
        parts.append(mine.ask_one([b, b], continues=True))
    assert parts[0] + sum((part[initial:] for part in parts[1:]), ()) == whole


def test_a_query_that_is_sent_again_is_free_and_does_not_reach_the_system(lend):
    loan = lend("dfa:n=10,k=2").start()
    with Raw(loan.server.address, loan.token) as raw:
        raw.open("box")
        first = raw.membership(words([[0, 1], [1]]), position=0)
        taken = loan.taken()
        assert raw.membership(words([[0, 1], [1]]), position=0) == first
    assert loan.taken() == taken and loan.counts()["membership"] == 2


def test_nothing_is_charged_while_the_system_is_away(lend):
    loan = lend().start()
    assert loan.system() == "present"
    loan.stop()
    wait_until(lambda: loan.system() == "away", "the lender to be missed")
    assert "is away" in loan.team.refusal("ask", "box", "a", "--patience", 0)
    with loan.connect(patience=0) as client, pytest.raises(package.SystemAway):
        client.open("box").ask_one("a")
    with pytest.raises(HTTPError) as refusal:
        loan.post("/play/ask", attempt=loan.post("/play/open", task="box")["id"], words=["a"])
    assert refusal.value.code == 503 and loan.counts()["cost"] == 0


def test_a_learner_waits_for_a_lender_that_dies_in_a_query_and_pays_once(lend):
    loan = lend()
    (loan.server.folder / "hold").write_text("200")
    loan.start(faults=["--hold", "hold"])
    learner = loan.team.spawn(*loan.learning("--json", "--patience", PATIENCE))
    wait_until((loan.server.folder / "hold.held").exists, "the system to hang")
    loan.stop()
    assert "is away" in learner.stderr.readline()
    loan.start()
    output, said = learner.communicate(timeout=PATIENCE)
    assert learner.returncode == 0 and "the system is back" in said and is_right(loan.team)
    assert loan.counts()["cost"] == json.loads(output)["cost"]


def test_a_word_that_crashes_the_system_is_refused_and_the_rest_go_on(lend):
    loan = lend(counter(3)).start("--jobs", 2, faults=["--after", "a a=os._exit(3)"])
    assert "fails on the word `aab`" in loan.team.refusal("ask", "box", "b", "aab", "ab")
    assert loan.counts()["cost"] == 0
    assert loan.team.json("ask", "box", "ab")["answers"] == [["up", "n1"]]
    assert "a word is refused" in loan.stop()


def test_a_system_that_is_down_is_away_until_it_starts_again(lend):
    model = "target.json"
    loan = lend(counter(3)).start(
        faults=["--after", f"b b=os.path.exists('done') or [open('done', 'w'), "
                           f"os.rename('{model}', 'moved'), os._exit(1)]"])
    asker = loan.team.spawn("ask", "box", "bb", "--patience", PATIENCE)
    assert "is away" in asker.stderr.readline()
    (loan.server.folder / "moved").rename(loan.server.folder / model)
    assert asker.communicate(timeout=PATIENCE)[0] == "n0 n0\n"
    assert loan.counts()["membership"] == 1


def test_a_lender_that_is_silent_is_taken_for_away(lend, start_server):
    loan = lend(on=start_server("--limit", "lender-seconds=1")).start()
    loan.lenders[0].send_signal(signal.SIGSTOP)
    try:
        assert "is away" in loan.team.refusal("ask", "box", "a", "--patience", 0)
    finally:
        loan.lenders[0].send_signal(signal.SIGCONT)
    loan.team.run("ask", "box", "a")


def test_a_team_with_long_batches_and_many_connections_keeps_nobody_waiting(lend):
    loan = lend(counter(3)).start(faults=["--delay", 0.01])
    greedy = loan.server.team("wolves").settings["SIBYL_TOKEN"]

    def hog(_):
        with loan.connect(greedy, patience=0) as client, pytest.raises(package.SystemAway):
            client.open("box").ask(["aaa"] * 20000)

    with ThreadPoolExecutor(4) as pool:
        hogs = pool.map(hog, range(4))
        wait_until(lambda: len(loan.taken()) > 20, "the system to be busy")
        assert len(loan.team.json("ask", "box", *["ab"] * 10)["answers"]) == 10
        loan.stop()
        list(hogs)  # none had finished


def test_a_second_lender_takes_over_and_a_removal_ends_it(lend):
    loan = lend().start().start()
    assert "has taken over" in loan.stop(None, status=1)
    loan.team.run("ask", "box", "a")
    loan.organiser.run("target", "remove", "box")
    assert "has been removed" in loan.stop(None, status=1)


def test_what_cannot_be_lent_is_refused(lend):
    loan = lend()
    assert "only the organiser" in loan.team.refusal(*loan.command())
    loan.organiser.refusal("target", "serve", "box", "--system", "false", "--alphabet", "a")
    assert "does not fit" in loan.organiser.refusal(*loan.command("--reference", "dfa:n=3,k=2"))
    assert "--reference" in loan.organiser.refusal(*loan.command("--equivalence-budget", 3),
                                                   status=2)
    assert loan.organiser.json("target", "list") == []
    loan.start()
    assert "other rules" in loan.organiser.refusal(*loan.command("--budget", 5))
    assert "limit of 10000" in loan.team.refusal("ask", "box", "a" * 10001)
    loan.organiser.run("target", "remove", "box")
    loan.stop(None, status=1)
    loan.organiser.run("target", "add", "box", "target.json")
    assert "no live system" in loan.organiser.refusal(*loan.command())


def test_a_class_learns_it_with_the_tokens_that_a_labs_refusal_points_to(lend):
    loan = lend().start("--budget", 100000)
    lab = write(loan.server.folder, {"title": "Real", "exercises": [
        {"name": "real", "source": "hosted:box"}]})
    assert "`sibyl team import`" in loan.organiser.refusal("lab", "start", lab)
    (loan.server.folder / "class.csv").write_text(MOODLE)
    students = loan.organiser.json("team", "import", "class.csv")
    learners = [Sibyl(loan.server.folder).spawn("learn", "box", "--server", student["invitation"],
                                                "--effort", 0.1, "--out", f"{i}.json")
                for i, student in enumerate(students)]
    for i, learner in enumerate(learners):
        said = learner.communicate(timeout=PATIENCE)[1]
        assert learner.returncode == 0 and is_right(loan.team, f"{i}.json"), said
    assert len({row["team"] for row in call(loan.server, "attempt.list")}) == 4


def test_a_contest_and_zulus_calls_refuse_a_live_system(lend):
    loan = lend("dfa:n=10,k=2").start("--reference", "target.json")
    file = write(loan.server.folder, contest_file(source="hosted:box"))
    assert "Give a model of it" in loan.organiser.refusal("contest", "load", file)
    told = loan.team.json("zulu-key", "box")
    with pytest.raises(HTTPError) as refusal:
        urlopen(f"{told['url']}?word=a&problem={told['key']}", timeout=PATIENCE)
    assert b"cannot ask a live system" in refusal.value.read()


def test_the_guide_goes_as_shown(server):
    def parts(text):
        command, shown = text.splitlines()
        return shlex.split(command)[2:], shown + "\n"

    (server.folder / "door.py").write_text(example("live-system.md", "moves = "))
    serving, announced = parts(example("live-system.md", "$ sibyl target serve"))
    asking, answered = parts(example("live-system.md", "$ sibyl ask door"))
    with server.organiser.spawn(*serving) as lender:
        try:
            assert lender.stdout.readline() == announced
            assert server.team("hares").run(*asking).stdout == answered
        finally:
            lender.terminate()
