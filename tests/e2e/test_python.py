"""The Python package, against the real server."""
import contextlib
import itertools
import json
import random
import signal
import socket
import subprocess
import sys
import threading
import time

import pytest

from support import models
from support.contests import TASK, close_and_archive, contest_file, load
from support.manual import example
from support.package import PACKAGE, package
from support.programs import PATIENCE, ROOT, wait_until
from support.proxy import Proxy


def answer_of(model, word):
    """As the package gives it: outputs are a tuple."""
    answer = models.answer(model, word)
    return tuple(answer) if "outputs" in model else answer


def host(server, source, *rules):
    server.organiser.run("target", "add", "t", source, *rules)
    server.organiser.run("convert", source, "t.json")
    return json.loads((server.folder / "t.json").read_text())


def random_words(task, count):
    rng = random.Random(1)
    if task.kind == "obdd":
        return [rng.choices([0, 1], k=task.inputs) for _ in range(count)]
    return [rng.choices(task.alphabet, k=rng.choice([0, 1, 7, 200])) for _ in range(count)]


@pytest.fixture(autouse=True)
def own_settings(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / ".config"))
    for name in "SERVER", "TOKEN", "FINGERPRINT", "PLAINTEXT":
        monkeypatch.delenv(f"SIBYL_{name}", raising=False)


@pytest.fixture
def client(server):
    with package.connect(server.address, server.token) as connected:
        yield connected


@pytest.mark.parametrize("source", [
    "dfa:n=20,k=3,seed=1", "dfa:n=5,k=300,seed=1", "mealy:n=9,k=3,outputs=4,seed=1",
    "mealy:n=9,k=300,outputs=400,seed=1", "moore:n=9,k=3,outputs=4,seed=1",
    "obdd:n=30,m=19,seed=1"])
def test_every_kind_is_asked_compared_and_scored(server, client, source):
    model = host(server, source)
    attempt = client.open("t")
    words = random_words(attempt.task, 200)
    expected = [answer_of(model, word) for word in words]
    gap = " " if attempt.task.inputs == 300 else ""
    assert attempt.ask(words) == expected
    assert attempt.ask(gap.join(map(str, word)) for word in words) == expected
    for shift in 1, 2:
        key = "root" if "root" in model else "initial"
        wrong = {**model, key: (model[key] + shift) % 5}
        word, answer = attempt.equivalence(wrong)
        assert answer == answer_of(model, word) != answer_of(wrong, word)
    assert attempt.equivalence(model) is None
    progress = attempt.progress()
    assert (progress.state, progress.membership, progress.equivalence) == ("solved", 400, 3)

    attempt = client.open("t")
    if attempt.task.hidden_test:
        with pytest.raises(package.Denied, match="submit a hypothesis"):
            attempt.test_words()
    else:
        labels = [answer_of(model, word) for word in attempt.test_words()]
        assert attempt.submit_labels(labels).score == 100
        attempt = client.open("t")
    assert attempt.submit(model).score == 100


def test_a_model_may_order_its_alphabet_as_it_likes(server, client):
    host(server, "regex:(a|b)*a")
    assert client.open("t").equivalence({
        "kind": "dfa", "alphabet": ["b", "a"], "initial": 0, "accepting": [1],
        "transitions": [[0, 1], [0, 1]]}) is None


def test_prefixes_and_continued_words(server, client):
    host(server, "regex:(a|b)*ab", "--prefix-labels")
    attempt = client.open("t")
    assert attempt.ask_prefixes(["aba", "b"], [False, True]) == [(0, 0, 1, 0), (0, 1)]
    assert (attempt.ask_one("a"), attempt.ask_one("b", continues=True)) == (False, True)
    assert attempt.progress().membership == 2


def test_big_batches_are_split_and_a_spent_budget_keeps_its_answers(server, client):
    host(server, "regex:(a|b)*ab", "--budget", 140_000)
    attempt = client.open("t")
    assert attempt.ask(["a" * 999_998 + end for end in ["ab", "aa"] * 3]) == [True, False] * 3
    words = list(map("".join, itertools.product("ab", repeat=18)))
    with pytest.raises(package.BudgetSpent) as spent:
        attempt.ask(words)
    assert spent.value.answers == [word.endswith("ab") for word in words[:139_994]]


def test_slips_are_named_and_cost_nothing(server, client):
    model = host(server, "regex:(a|b)*ab")
    attempt = client.open("t")
    for words, cause in [(["ab", "a\0"], "word 2"), ([["", "ab"]], "'' is"), ("ab", "ask_one"),
                         ([[0]], "0 is not"), ([5], "word 1"), ([iter("ab")], "word 1")]:
        with pytest.raises(package.Invalid, match=cause):
            attempt.ask(words)
    for change, cause in [({"transitions": [[0], [0, 0, 0], [0, 0]]}, "state 0"),
                          ({"transitions": [[0, 9]] * 3}, "`b`"), ({"initial": -1}, "-1"),
                          ({"accepting": [3]}, "accepting"), ({"alphabet": "ac"}, "alphabet"),
                          ({"transitions": [0, 1, 2]}, "shaped")]:
        with pytest.raises(package.Invalid, match=cause):
            attempt.equivalence({**model, **change})
    with pytest.raises(package.NotFound):
        client.open("u")
    with pytest.raises(package.Denied):
        package.connect(server.address, "0" * 64)
    assert (attempt.progress().membership, attempt.progress().equivalence) == (0, 0)


def test_attempts_share_a_client_and_outlive_cuts_and_restarts(server):
    model = host(server, "dfa:n=30,k=2,seed=1")
    server.organiser.run("target", "add", "u", "regex:a*")
    rng = random.Random(1)
    with Proxy(server.address, lambda: (rng.randint(900, 1500), rng.randint(300, 500))) as proxy:
        client = package.connect(proxy.address, server.token)
        first, second = client.open("t"), client.open("u")
        for number, word in enumerate(random_words(first.task, 100)):
            assert first.ask_one(word) == answer_of(model, word)
            assert first.equivalence({**model, "accepting": [number % 30]})
            assert second.ask_one("a")
            if number == 50:
                server.restart()
        assert (first.progress().membership, first.progress().equivalence) == (100, 100)
        assert second.progress().membership == 100 and proxy.cuts > 20
        client.close()


def test_tls_is_pinned_and_a_joined_invitation_is_found(start_server, sibyl):
    server = start_server("--tls")
    token_file = server.data / "organiser.token"
    with package.connect(token_file=token_file) as organiser:
        token = organiser.call("team.add", name="owls")["token"]
    with pytest.raises(package.Denied, match="not the expected"):
        package.connect(server.address, token, fingerprint="0" * 64)
    with pytest.raises(package.Error, match="TLS"):
        package.connect(server.address, token)
    sibyl.run("join", f"sibyl://{token}@{server.address}/{server.info['fingerprint']}")
    with package.connect() as team:
        assert team.team == "owls"


def test_the_pages_examples_run(server):
    def run(script, *arguments):
        return subprocess.check_output(
            [sys.executable, "-c", script, *arguments], text=True,
            env={**server.organiser.env, "PYTHONPATH": str(PACKAGE)})

    server.organiser.run("target", "add", "lock", "regex:(a|b)*abb")
    assert run(example("python.md", "lock")) == "('a', 'b') [False, True, False]\n"
    host(server, "dfa:n=30,k=3,seed=1")
    assert run(example("python.md", "access, suffixes"), "t").startswith("30 states")
    assert server.organiser.json("status", "t")["state"] == "solved"


def test_it_has_the_current_messages(tmp_path):
    compiled = tmp_path / "sibyl.binpb"
    subprocess.run(["protoc", f"-I{ROOT / 'proto'}", f"-o{compiled}", "sibyl.proto"], check=True)
    held = PACKAGE / "sibyl" / compiled.name
    assert held.read_bytes() == compiled.read_bytes(), "run ./run generate"


def test_a_refusal_that_is_cut_short_inside_a_character_is_still_read(client):
    for padding in range(3):
        with pytest.raises(package.NotFound):
            client.call("x" * padding + "€" * 2000)


@pytest.mark.parametrize("payload", [b"\x08", b"\x08\x01\x1a\x03\x1a\x01\xff"])
def test_a_malformed_reply_is_named(payload):
    def reply(listener):
        with listener.accept()[0] as peer:
            peer.sendall(len(payload).to_bytes(4, "big") + payload)
            peer.makefile("rb").read()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=reply, args=[listener], daemon=True).start()
        with pytest.raises(package.ConnectionFailed, match="malformed"):
            package.connect("127.0.0.1:%d" % listener.getsockname()[1], "token")


def test_it_has_the_programs_version(sibyl):
    version = sibyl.run("--version").stdout.split()[1]
    assert f'version = "{version}"' in (PACKAGE / "pyproject.toml").read_text()


@pytest.mark.parametrize("options", [[], ["--tls"]])
def test_both_clients_name_the_port_for_browsers(start_server, options):
    server = start_server(*options)
    fingerprint = server.info.get("fingerprint") or ""
    with pytest.raises(package.ConnectionFailed, match="for browsers"):
        package.connect(server.http, server.token, fingerprint=fingerprint)
    mistaken = server.organiser.using(SIBYL_SERVER=server.http, SIBYL_FINGERPRINT=fingerprint)
    assert "for browsers" in mistaken.refusal("tasks")


def test_a_token_file_that_is_of_no_use_sends_nothing(server, tmp_path, monkeypatch):
    monkeypatch.setattr(socket, "create_connection", lambda *_: pytest.fail("it dialled"))
    monkeypatch.setenv("SIBYL_TOKEN", server.token)
    server.stop()
    with pytest.raises(package.ConnectionFailed, match="no server is running"):
        package.connect(token_file=server.data / "organiser.token")
    (tmp_path / "empty").touch()
    for name in "empty", "absent":
        with pytest.raises(package.Invalid, match=name):
            package.connect(token_file=tmp_path / name)


class Integer:
    """No int, as NumPy's are not."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


def test_a_model_may_hold_other_integers(server, client):
    model = host(server, "regex:(a|b)*a")
    rows = [list(map(Integer, row)) for row in model["transitions"]]
    assert client.open("t").equivalence({**model, "transitions": rows}) is None


@pytest.mark.parametrize("source, words", [
    ("regex:(a|b)*ab", ["ab", ("a", "b"), "", "ba"]),
    ("catalogue:vending", ["", "coin coin", "coin"]),
    ("formula:x & !y", ["10", [1, 0], [True, True]])])
def test_a_program_takes_words_as_an_attempt_does(server, client, source, words):
    model = host(server, source)
    attempt = client.open("t")
    expected = attempt.ask(words), attempt.ask_one(words[1])
    models.saved(server.organiser, "p.py", f"""import sibyl
program = sibyl.Program()
assert (program.ask({words}), program.ask_one({words[1]!r})) == {expected}
program.equivalence({{**{model}, "accepting": set({model.get("accepting", [])})}})""")
    assert server.organiser.using(PYTHONPATH=str(PACKAGE)).json(
        "learn", "t", "--program", f"{sys.executable} p.py")["exact"]


def test_a_frame_past_the_servers_limit_is_refused_at_once(start_server):
    server = start_server("--limit", "frame=2000")
    host(server, "regex:a*")
    with package.connect(server.address, server.token) as client:
        attempt = client.open("t")
        with pytest.raises(package.PastLimit, match="2000"):
            attempt.ask(["a" * 1_000_000] * 4)
        assert attempt.ask_one("a")


@contextlib.contextmanager
def interrupted_after(event):
    """Python sleeps through a signal that comes just before it blocks, so more follow it."""
    taken = []

    def take(*_):
        if not taken:
            taken.append(True)
            raise KeyboardInterrupt

    def send(thread):
        event.wait(PATIENCE)
        while not taken:
            signal.pthread_kill(thread, signal.SIGUSR1)
            time.sleep(0.01)

    previous = signal.signal(signal.SIGUSR1, take)
    sender = threading.Thread(target=send, args=[threading.get_ident()])
    sender.start()
    try:
        yield
    finally:
        taken.append(True)
        sender.join()
        signal.signal(signal.SIGUSR1, previous)


@pytest.mark.parametrize("words, answers, charged", [
    (["ab", "a"], [True, False], 5), (["a", "b"], [False, False], 3)])
def test_an_attempt_is_usable_after_an_interruption(server, words, answers, charged):
    host(server, "regex:(a|b)*ab")
    with Proxy(server.address) as proxy, package.connect(proxy.address, server.token) as client:
        attempt = client.open("t")
        proxy.flowing.clear()
        with pytest.raises(KeyboardInterrupt) as stopped, interrupted_after(proxy.holding):
            attempt.ask(["a", "b"])
        proxy.flowing.set()
        assert stopped.value.answers == []
        assert attempt.ask(words) == answers and attempt.ask_one("bab")
        assert attempt.finish().membership == charged


@pytest.mark.parametrize("accepting, correct", [([0], True), ([], False)])
def test_a_submitted_model_is_judged(server, accepting, correct):
    host(server, "regex:a*")
    model = {"kind": "dfa", "alphabet": ["a"], "initial": 0, "accepting": accepting,
             "transitions": [[0]]}
    with package.connect(server.address, server.token) as client:
        assert client.open("t").submit(model).correct is correct


def test_a_receipt_passes_the_audit(server):
    load(server, contest_file())
    with package.connect(server.address, server.team("owls").settings["SIBYL_TOKEN"]) as client:
        attempt = client.open(TASK)
        attempt.ask(["ab", "ba"])
        receipt = attempt.receipt()
    assert receipt["statement"]["membership"] == 2
    (server.folder / "receipt.json").write_text(json.dumps(receipt))
    audit = server.organiser.json("audit", close_and_archive(server), "--receipts", "receipt.json")
    assert audit["receipts"] == 1


@pytest.mark.parametrize("spent", [False, True])
def test_a_team_mate_is_told_that_the_task_is_being_played(server, spent):
    host(server, "regex:ab", "--attempts", 3, "--budget", 2)
    with package.connect(server.address, server.token) as mate:
        with package.connect(server.address, server.token) as first:
            first.open("t")
            first.open("t").ask(["a", "b"][:1 + spent])
            with pytest.raises(package.Unavailable, match="being played"):
                mate.open("t")
            assert "being played" in server.organiser.refusal("learn", "t")
            assert mate.open("t", new=False).progress().membership == 1 + spent
        wait_until(lambda: not mate.status("t").attempt.played, "the hold to end")
        assert mate.open("t").number == 1 + spent


def test_free_attempts_go_on_side_by_side(server):
    host(server, "regex:ab")
    with package.connect(server.address, server.token) as first:
        with package.connect(server.address, server.token) as mate:
            attempts = first.open("t"), mate.open("t")
            assert [each.number for each in attempts if each.ask_one("ab")] == [1, 2]
