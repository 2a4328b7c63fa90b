"""The commitment, the chain of rulings and receipts, against an organiser who rewrites history."""
import ctypes
import hashlib
import json
import shutil
import struct

import pytest

from support.contests import TASK, amend, close_and_archive, connect, contest_file, load
from support.labs import Refused, Visitor
from support.manual import example
from support.proxy import Proxy

XXH3 = ctypes.CDLL("libxxhash.so.0").XXH3_64bits_withSeed
XXH3.argtypes, XXH3.restype = [ctypes.c_char_p, ctypes.c_size_t, ctypes.c_uint64], ctypes.c_uint64


def rewrite(path, change):
    """Passes each record through `change`, which drops it by giving None, and makes the checksums
    good."""
    old, position = path.read_bytes(), 32
    new = old[:position]
    while position < len(old):
        size, = struct.unpack_from("<I", old, position)
        record = change(old[position + 16:position + 16 + size])
        position += 16 + size
        if record:
            checksum = XXH3(record, len(record), len(new))
            seal = XXH3(struct.pack("<QQ", len(record), checksum), 16, 0) & 0xFFFFFFFF
            new += struct.pack("<IIQ", len(record), seal, checksum) + record
    assert new != old
    path.write_bytes(new)


def edit_journal(server, old, new):
    server.stop()
    rewrite(server.data / "journal", lambda record: record.replace(old, new))
    (server.data / "sibyl.db").unlink()
    server.start()


def roll_back(server, play):
    """The organiser lets `play` happen, and then goes back to a copy of the folder."""
    server.stop()
    copy = shutil.copytree(server.data, server.folder / "copy")
    server.start()
    outcome = play()
    server.stop()
    shutil.rmtree(server.data)
    copy.rename(server.data)
    server.start()
    return outcome


def ask_unseen(server, team, *words):
    with connect(server, team) as raw:
        raw.open(TASK, "CURRENT")
        raw.ask(words)


def kept(server):
    path, = (server.folder / ".state" / "sibyl" / "receipts").iterdir()
    return path


def audit(server, *options, status=1):
    return server.organiser.json("audit", close_and_archive(server), *options, status=status)


@pytest.fixture
def owls(server):
    load(server, contest_file())
    return server.team("owls")


@pytest.mark.parametrize("old, new", [
    (b'"weight":2', b'"weight":9'), (b'"transitions":[[1,0]', b'"transitions":[[1,1]'),
    (b'"edition":2', b'"edition":1')])
def test_the_commitment_covers_the_file_and_its_models(server, old, new):
    commitment = load(server, contest_file(source="regex:(a|b)*abb", weight=2))["commitment"]
    edit_journal(server, old, new)
    changed, unpublished = audit(server, "--commitment", commitment)["mismatches"]
    assert "the `load` of" in changed and "does not match its signature" in changed
    assert f"not the published {commitment}" in unpublished


def test_the_commitment_binds_the_key_and_tells_nothing_of_a_model(start_server):
    shown = []
    for server in start_server(), start_server():
        load(server, contest_file(source="regex:(a|b)*abb"))
        amend(server, contest_file(source="regex:(a|b)*aba"))
        contest = Visitor(server).call("contest")
        bound = (contest["key"] + contest["contents"]).encode()
        assert hashlib.sha256(bound).hexdigest() == contest["commitment"]
        shown += [contest[key] for key in ("key", "contents", "chain")]
    assert len(set(shown)) == 6


def test_the_signing_key_stays_out_of_the_archive(server, owls):
    seed = (server.data / "journal").read_bytes().split(b'{"seed":"')[1][:64]
    assert all(seed not in path.read_bytes() for path in close_and_archive(server).iterdir())


def test_an_amendment_is_spelled_out_and_cannot_be_changed(server, owls):
    amend(server, contest_file(weight=2))
    amend(server, contest_file(weight=9))
    said = server.organiser.run("audit", close_and_archive(server, "honest")).stderr
    assert "weight: null became 2" in said
    assert example("audits.md", "a typo").splitlines()[1] in said
    edit_journal(server, b'"weight":9', b'"weight":3')
    server.organiser.run("contest", "archive", "forged")
    assert "the `amend` of" in server.organiser.refusal("audit", "forged")


def test_a_ruling_cannot_be_taken_out_of_an_archive(server, owls):
    server.organiser.run("contest", "grant", "owls", TASK, "--reason", "a favour")
    archive = close_and_archive(server)
    rewrite(archive / "record", lambda record: None if b"a favour" in record else record)
    assert "or a ruling before it was taken out" in owls.refusal("audit", archive)


def test_a_ruling_that_was_undone_shows_by_the_chain_and_by_a_receipt(server, owls):
    early = owls.json("contest", "show")["chain"]

    def rule():
        server.organiser.run("contest", "announce", "Ties go to the earlier team.")
        owls.run("ask", TASK, "ab")
        return owls.json("contest", "show")["chain"]

    late = roll_back(server, rule)
    ask_unseen(server, owls, [0, 1])
    by_receipt, by_chain = audit(server, "--chain", late)["mismatches"]
    assert "the rulings until then are not those in the record" in by_receipt and late in by_chain
    kept(server).unlink()
    owls.run("audit", "archive", "--chain", early)


def test_every_command_keeps_a_receipt_for_just_what_it_saw(server):
    file = contest_file(targets=2)
    file["categories"] += [
        {"name": "mealy", "source": "mealy:n=20,k=3,outputs=300", "scoring": "queries"},
        {"name": "labels", "source": "dfa:n=20,k=2", "prefix_labels": True, "budget": 900},
        {"name": "obdd", "source": "obdd:n=30,m=40", "scoring": "queries"}]
    load(server, file)
    owls = server.team("owls")
    owls.run("ask", TASK, "ab", "")
    assert kept(server).stem == owls.json("contest", "show")["commitment"]
    assert owls.run("ask", TASK, "ba").stderr == ""
    server.restart()
    owls.run("submit", TASK, "regex:(a|b)*")
    owls.run("learn", "main/mealy/1")
    server.kill()
    server.start()
    owls.run("compete")
    found = audit(server, status=0)
    assert found["attempts"] == 5 and found["receipts"] >= 7 and found["unseen"] == []


def test_a_run_over_a_connection_that_keeps_dropping_agrees_with_its_receipt(server):
    load(server, contest_file(source="dfa:n=120,k=3", scoring="queries", budget=10 ** 6))
    owls = server.team("owls")
    with Proxy(server.address, lambda: (1 << 30, 1500)) as proxy:
        owls.using(SIBYL_SERVER=proxy.address).run("learn", TASK, "--algorithm", "kv")
    found = audit(server, status=0)
    assert proxy.cuts > 2 and found["receipts"] and found["unseen"] == []


@pytest.mark.parametrize("scoring", ["queries", "accuracy"])
def test_a_run_that_resumes_after_a_lost_reply_agrees_with_its_receipt(server, scoring):
    load(server, contest_file(source="dfa:n=100,k=3", scoring=scoring, budget=5000))
    learn = "learn", TASK, "--algorithm", "kv"
    with Proxy(server.address, lambda: (1 << 30, 800)) as proxy:
        owls = server.team("owls").using(SIBYL_SERVER=proxy.address)
        for _ in range(3):
            assert "no receipt was kept" in owls.refusal(*learn, "--patience", 0)
        proxy.allowance = lambda: (1 << 30, 1 << 30)
        owls.run(*learn)
    unseen, = audit(server, status=0)["unseen"]
    assert 0 < unseen["unseen"] < unseen["requests"]


def test_a_dropped_query_is_proved(server, owls):
    owls.run("ask", TASK, "a")
    roll_back(server, lambda: owls.run("ask", TASK, "ab", "ba"))
    mismatch, = audit(server)["mismatches"]
    assert mismatch.split("Z: ")[1] == example("audits.md", "mismatch:").split("Z: ")[1].strip()
    receipt = json.loads(kept(server).read_text().splitlines()[1])
    assert list(receipt) == ["statement", "signature", "seen_from"]
    assert list(receipt["statement"]) == (
        "team task attempt time ended requests digest membership resets symbols equivalence cost "
        "key contents chain").split()


def test_a_dropped_attempt_is_proved(server, owls):
    roll_back(server, lambda: owls.run("ask", TASK, "ab"))
    assert "the record has no such attempt" in audit(server)["mismatches"][0]


def test_a_query_that_was_swapped_for_another_is_proved(server, owls):
    roll_back(server, lambda: owls.run("ask", TASK, "ab"))
    ask_unseen(server, owls, [1, 0])
    assert "not those that it was signed for" in audit(server)["mismatches"][0]


def test_a_query_invented_before_the_submission_is_proved(server, owls):
    owls.run("ask", TASK, "ab")
    roll_back(server, lambda: owls.run("submit", TASK, "regex:(a|b)*"))
    ask_unseen(server, owls, [1, 0])
    owls.using(XDG_STATE_HOME=str(server.folder / "else")).run("submit", TASK, "regex:(a|b)*")
    assert "requests were added" in audit(server)["mismatches"][0]


def test_queries_that_no_run_saw_are_listed(server, owls):
    owls.run("ask", TASK, "ab")
    ask_unseen(server, owls, [1, 0])
    owls.run("ask", TASK, "bb")
    ask_unseen(server, owls, [0, 0])
    assert audit(server, status=0)["unseen"] == [
        {"team": "owls", "task": TASK, "attempt": 1, "requests": 4, "unseen": 2}]


class Liar(Proxy):
    """Turns round the answer to a single word."""

    def _carry(self, ends, way, left):
        data = ends[way].recv(65536)
        if way == 1 and data[-5:-1] == b"\x08\x01\x12\x01":
            data = data[:-1] + bytes([data[-1] ^ 1])
        ends[1 - way].sendall(data)
        return bool(data)


def test_a_client_that_was_told_another_answer_than_the_record_has_says_so(server, owls):
    with Liar(server.address) as liar:
        said = owls.using(SIBYL_SERVER=liar.address).run("ask", TASK, "ab").stderr
    assert "is not for the queries and answers that this run saw" in said
    assert "saw other queries or answers" in audit(server)["mismatches"][0]


def test_a_receipt_from_http_is_checked_and_cannot_be_forged(server, owls):
    visitor = Visitor(server, owls.settings["SIBYL_TOKEN"])
    with pytest.raises(Refused, match="no such attempt"):
        visitor.call("attempt.receipt", task=TASK)
    ask_unseen(server, owls, [0], [1])
    receipt = visitor.call("attempt.receipt", task=TASK, number=1)
    path = server.folder / "receipt.json"
    path.write_text(json.dumps(receipt, indent=2, sort_keys=True), "utf-8-sig", newline="\r\n")
    assert audit(server, "--receipts", path, status=0)["receipts"] == 1
    forged = {**receipt, "statement": {**receipt["statement"], "membership": 1}}
    for text, cause in [(json.dumps(forged), "line 2: the receipt does not match its signature"),
                        ("{}", "line 2: this is not a receipt"), ('{"sta', "line 2: this is not")]:
        path.write_text(json.dumps(receipt) + "\n" + text)
        assert cause in owls.refusal("audit", "archive", "--receipts", path)


def test_a_receipt_that_cannot_be_kept_loses_no_answer(server, owls):
    (server.folder / "file").write_text("")
    done = owls.using(XDG_STATE_HOME=str(server.folder / "file")).run("ask", TASK, "ab")
    assert done.stdout and f"no receipt was kept for `{TASK}`" in done.stderr
