"""The commands that talk to a server, and how they find it."""
import socket
import struct
import threading

import pytest

from support import raw
from support.programs import read_log
from support.raw import pb

ENDS_IN_AB = "regex:(a|b)*ab"


@pytest.fixture
def team(server):
    server.organiser.run("target", "add", "t", ENDS_IN_AB)
    return server.team("owls")


def test_ask_prints_an_answer_a_line_and_status_counts_them(server, team):
    assert team.json("status", "t")["attempt"] is None
    assert team.run("ask", "t", "bab", "", "ε", "a b", "ba").stdout.split() == list("10010")
    assert team.json("ask", "t", "ab") == {"attempt": 1, "answers": [True]}
    status = team.json("status", "t")
    assert [status[key] for key in ("membership", "symbols", "equivalence")] == [6, 9, 0]
    assert server.organiser.json("status", "t")["membership"] == 0


def test_ask_speaks_each_kinds_notation(server, tmp_path):
    (tmp_path / "m.json").write_text("""{"kind": "mealy", "alphabet": ["ACK", "SYN"], "initial": 0,
        "transitions": [[0, 1], [1, 1]], "outputs": [["rst", "syn"], ["ok", "rst"]]}""")
    server.organiser.run("target", "add", "m", "m.json")
    server.organiser.run("target", "add", "f", "formula:x1 & !x2")
    assert server.organiser.run("ask", "m", "SYN ACK", "", "ACK").stdout == "syn ok\n\nrst\n"
    assert server.organiser.run("ask", "f", "10", "11").stdout == "1\n0\n"


def test_a_spent_budget_stays_spent(server):
    server.organiser.run("target", "add", "t", ENDS_IN_AB, "--budget", 2)
    done = server.organiser.run("ask", "t", "ab", "a", "b", status=1)
    assert done.stdout == "1\n0\n" and "answered 2 of 3 words" in done.stderr
    assert "budget of 2" in server.organiser.refusal("ask", "t", "a")
    assert server.organiser.json("ask", "t", "a", "--new-attempt")["attempt"] == 2


def test_targets_are_listed_and_removed(server, team):
    assert [row["size"] for row in server.organiser.json("target", "list")] == [3]
    assert "size" not in team.json("target", "list")[0]
    assert [(row["name"], row["open"]) for row in team.json("tasks")] == [("t", True)]
    assert "organiser" in team.refusal("target", "remove", "t")
    assert "`t`" in server.organiser.refusal("target", "add", "t", "regex:a")
    server.organiser.run("target", "remove", "t")
    assert team.json("target", "list") == []


def test_a_target_with_no_seed_cannot_be_drawn_again(server, tmp_path):
    models = set()
    for name in "ab":
        server.organiser.run("target", "add", name, "dfa:n=20,k=2")
        server.organiser.run("learn", name, "--out", "m.json")
        models.add((tmp_path / "m.json").read_text())
    assert len(models) == 2


def test_each_run_has_its_own_attempt_where_attempts_are_free(team, tmp_path):
    team.run("ask", "t", "a", "b")
    for number in 2, 3:
        result, status = team.json("learn", "t", "--log", "log"), team.json("status", "t")
        assert (status["attempt"], status["membership"]) == (number, result["membership"])
        assert len(read_log(tmp_path / "log")) == status["membership"] + status["equivalence"]
    assert "this is attempt 4" in team.run("ask", "t", "a").stderr


def test_a_limited_attempt_is_never_given_up_unasked(server, team):
    server.organiser.run("target", "add", "few", ENDS_IN_AB, "--attempts", 2)
    team.run("ask", "few", "a", "b")
    result, status = team.json("learn", "few"), team.json("status", "few")
    paid = result["membership"] + 2 - result["reused"]
    assert (status["attempt"], status["membership"]) == (1, paid)
    assert "--new-attempt" in team.refusal("ask", "few", "a")
    team.run("learn", "few")
    assert "no attempts are left" in team.refusal("learn", "few")


@pytest.mark.parametrize("rules", [["--budget", 5], ["--no-equivalence"]])
def test_a_run_that_ends_unsolved_still_uses_its_attempt(server, rules):
    server.organiser.run("target", "add", "t", "dfa:n=9,k=2,seed=1", "--attempts", 2, *rules)
    for number in 1, 2:
        server.organiser.run("learn", "t")
        assert server.organiser.json("status", "t")["attempt"] == number
    assert "no attempts are left" in server.organiser.refusal("learn", "t")


def test_submit_scores_a_model(team):
    assert "`c`" in team.refusal("submit", "t", "regex:c")
    assert team.json("submit", "t", "regex:(b|a)*ab")["score"] == 100


def test_slips_are_named_and_cost_nothing(server, team, sibyl):
    assert "`c`" in team.refusal("ask", "t", "ab", "abc")
    assert "no target called `u`" in team.refusal("ask", "u", "a")
    assert "token" in server.client("0" * 64).refusal("ask", "t", "a")
    assert "SIBYL_TOKEN" in sibyl.refusal("ask", "t", "a", "--server", server.address)
    for address in "127.0.0.1:x", "127.0.0.1:65536", ":1", "[::1":
        assert "HOST:PORT" in team.refusal("ask", "t", "a", "--server", address, status=2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = "127.0.0.1:%d" % unused.getsockname()[1]
        assert f"{address}: Connection refused" in team.refusal("status", "t", "--server", address)
    assert team.json("status", "t")["attempt"] is None


@pytest.mark.parametrize("form", ["{}", "\ufeff{}\r\n", " {}\n\n"])
def test_a_token_file_may_be_saved_by_any_editor(server, sibyl, tmp_path, form):
    (tmp_path / "token").write_text(form.format(server.token))
    sibyl.run("tasks", "--server", server.address, "--token-file", "token")


def test_an_invitation_is_all_that_a_team_needs(start_server, sibyl, tmp_path):
    server, other = start_server("--tls"), start_server()
    organiser = "--token-file", server.data / "organiser.token"
    sibyl.run("target", "add", "t", "dfa:n=200,k=5", *organiser)
    invitation = sibyl.json("team", "add", "owls", *organiser)["invitation"]
    assert invitation.endswith(f"@{server.address}/{server.info['fingerprint']}")
    assert sibyl.json("join", "-", input=f"Welcome: <{invitation}>.\r\n")["team"] == "owls"
    assert (tmp_path / ".config/sibyl/invitation").stat().st_mode & 0o077 == 0
    assert sibyl.json("learn", "t")["exact"]

    assert "not the expected" in sibyl.refusal("join", invitation[:-64] + "0" * 64)
    assert "damaged" in sibyl.refusal("join", invitation[:-1])
    assert "not whole" in sibyl.refusal("join", invitation[:60])
    assert "no token for this server" in sibyl.refusal("tasks", "--server", other.address)
    assert sibyl.json("status", "t")["state"] == "solved"


def test_tls_on_one_side_only_is_explained(start_server):
    secure, plain = start_server("--tls"), start_server()
    assert "TLS" in secure.organiser.refusal("tasks")
    assert "TLS" in plain.organiser.refusal("tasks", "--fingerprint", secure.info["fingerprint"])
    spaced = ":".join(secure.info["fingerprint"].upper()[i:i + 2] for i in range(0, 64, 2))
    secure.organiser.run("tasks", "--fingerprint", spaced)


STATUS = pb.Status(task=pb.Task(signature=pb.Signature(inputs=1, input_names="a")),
                   attempt=pb.Attempt(number=1))
HONEST = {"hello": {"welcome": pb.Welcome(version=1)}, "status": {"status": STATUS},
          "open": {"opened": pb.Opened(status=STATUS)}}


def serve_one(listener, replies):
    with listener.accept()[0] as client, client.makefile("rb") as stream:
        while header := stream.read(4):
            request = pb.Request.FromString(stream.read(struct.unpack(">I", header)[0]))
            count = len(request.membership.words.lengths)
            zeros = {"answers": pb.Answers(count=count, values=bytes((count + 7) // 8))}
            client.sendall(raw.frame(
                pb.Reply(id=request.id, **replies.get(request.WhichOneof("body"), zeros))))


def verdict(symbols, value):
    word = pb.Words(symbols=symbols, lengths=[len(symbols)])
    return {"verdict": pb.Verdict(counterexample=word, answer=pb.Answers(count=1, values=value))}


@pytest.mark.parametrize("lie", [
    {"status": {"status": pb.Status(task=pb.Task(signature=pb.Signature(inputs=9)))}},
    {"open": {"welcome": pb.Welcome()}},
    {"membership": {"answers": pb.Answers(count=999, values=bytes(125))}},
    {"membership": {"answers": pb.Answers(count=1)}},
    {"equivalence": {"verdict": pb.Verdict()}},
    {"equivalence": verdict(b"\7", b"\1")},
    {"equivalence": verdict(b"\0", b"\0")},
])
def test_a_faulty_server_is_not_believed(sibyl, lie):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve_one, args=(listener, {**HONEST, **lie}), daemon=True).start()
        client = sibyl.using(SIBYL_SERVER="127.0.0.1:%d" % listener.getsockname()[1],
                             SIBYL_TOKEN="t")
        assert "faulty reply" in client.refusal("learn", "t", "--algorithm", "kv")


def test_a_frame_past_the_servers_limit_is_refused_at_once(start_server):
    organiser = start_server("--limit", "frame=2000").organiser
    assert "2000" in organiser.refusal("target", "add", "t", "dfa:n=100000,k=20")
    organiser.run("target", "add", "t", "regex:a*")
    assert "2000" in organiser.refusal("ask", "t", *["a" * 100_000] * 10, "--patience", 600)


def test_the_token_of_a_stopped_server_goes_nowhere_else(server, sibyl):
    server.stop()
    said = sibyl.refusal("target", "list", "--token-file", server.data / "organiser.token")
    assert f"no server is running on {server.data}" in said


@pytest.mark.parametrize("source, rules", [
    ("mealy:n=40,k=4,outputs=3,seed=1", []),
    ("moore:n=40,k=4,outputs=3,seed=1", []),
    ("dfa:n=40,k=3,seed=1", ["--prefix-labels"]),
    ("obdd:n=20,m=20,seed=1", []),
])
def test_the_record_reads_as_the_teams_own_log(server, source, rules):
    server.organiser.run("target", "add", "t", source, *rules)
    server.organiser.run("learn", "t", "--log", "own.jsonl")
    recorded = [{key: line[key] for key in line if key not in ("time", "session")}
                for line in server.organiser.json("record")[2:]]
    assert recorded == read_log(server.folder / "own.jsonl")


@pytest.mark.parametrize("rules, kind", [([], "membership"), (["--prefix-labels"], "continuation")])
def test_the_record_joins_each_continued_word_to_its_own_client(server, rules, kind):
    server.organiser.run("target", "add", "t", "regex:(a|b)*ab", *rules)
    with raw.Raw(server.address, server.token) as one, \
            raw.Raw(server.address, server.token) as other:
        for client, word in (one, [0]), (other, [1]):
            client.open("t")
            client.ask([word])
        for client in one, other:
            client.ask([[1]], [True])
    assert [(line["type"], line["word"], line["answer"])
            for line in server.organiser.json("record")[-2:]] == [
        (kind, ["a", "b"], True), (kind, ["b", "b"], False)]


def test_the_record_of_a_team_with_thousands_of_attempts_is_whole(server):
    server.organiser.run("target", "add", "t", "regex:a")
    team = server.team("owls")
    with raw.Raw(server.address, team.settings["SIBYL_TOKEN"]) as client:
        for _ in range(2100):
            client.send(open=pb.Open(target="t", mode="NEW"))
        while client.receive().id < client.last_id:
            pass
    numbers = [line["number"] for line in team.json("record") if line["type"] == "attempt"]
    assert numbers == list(range(1, 2101))
