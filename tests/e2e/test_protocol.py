"""Each duty of proto/sibyl.proto, by a client that shares no code with the programs."""
import random
import re
import struct
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import raw
from support.raw import Raw, Refused, pb

# Words that end in "ab".
DFA = {"kind": "dfa", "alphabet": ["a", "b"], "initial": 0, "accepting": [2],
       "transitions": [[1, 0], [1, 2], [1, 0]]}
NOTHING = pb.Machine(size=1, next=[0, 0], labels=[0])
A, B = 0, 1


def accepts(word):
    return int(list(word[-2:]) == [A, B])


def host(client, name="t", machine=raw.dfa(DFA), signature=None, **rules):
    signature = signature or pb.Signature(inputs=2, input_names="ab")
    for key in {"budget", "equivalence_budget", "attempts"} & set(rules):
        rules[key] = pb.Limit(most=rules[key])
    task = pb.Task(signature=signature, rules=pb.Rules(**rules))
    client.request(add_target=pb.AddTarget(name=name, task=task, machine=machine, key=bytes(32)))
    return client.open(name)


def counts(client, name="t"):
    told = client.status(name).attempt.counts
    return told.membership, told.resets, told.symbols, told.equivalence


def refusal(action, *arguments, **options):
    with pytest.raises(Refused) as caught:
        action(*arguments, **options)
    return f"{caught.value.code}: {caught.value.message}"


@pytest.fixture
def connect(server):
    clients = []

    def make(token=server.token):
        clients.append(Raw(server.address, token))
        return clients[-1]

    yield make
    for each in clients:
        each.close()


@pytest.fixture
def client(connect):
    return connect()


def test_the_hello_comes_first_and_must_be_right(server, connect, client):
    token = client.call("team.add", name="owls")["token"]
    assert (client.welcome.organiser, connect(token).welcome.team) == (True, "owls")
    for body, expected in [({"hello": pb.Hello(version=1, token="0" * 64)}, "DENIED: .*token"),
                           ({"hello": pb.Hello(version=2, token=token)}, "version"),
                           ({"status": pb.GetStatus(target="t")}, "hello")]:
        stranger = connect(None)
        assert re.search(expected, refusal(stranger.request, **body))
        assert stranger.receive() is None
    assert refusal(host, connect(token)).startswith("DENIED")


def test_every_word_is_charged_repeats_included(client):
    host(client)
    batch = [[], [A, B], [A, B], [B, A, B], [B]] * 3
    assert client.ask(batch) == [accepts(word) for word in batch]
    assert client.ask([]) == []
    assert counts(client) == (15, 15, 24, 0)


def test_prefix_labels_and_continued_words(client):
    host(client, prefix_labels=True)
    answers = client.membership(raw.words([[A, B, A], [B], []], continues=[0, 1, 0]))
    assert raw.unpack_bits(answers.values, 7) == [0, 0, 1, 0] + [0, 1] + [0]
    assert counts(client) == (2, 2, 4, 0)
    host(client, "bits")
    assert client.ask([[A]]) + client.ask([[B], [B]], continues=[1, 0]) == [0, 1, 0]
    assert counts(client, "bits") == (3, 2, 3, 0)


def test_large_alphabets_take_two_bytes(client):
    names = [f"{number:03}" for number in range(300)]
    signature = pb.Signature(kind="MEALY", inputs=300, input_names=names, output_names=names)
    host(client, machine=pb.Machine(size=1, next=[0] * 300, labels=range(299, -1, -1)),
         signature=signature)
    symbols = struct.pack("<3H", 0, 299, 256)
    answers = client.membership(pb.Words(symbols=symbols, lengths=[2, 0, 1]))
    assert (answers.count, answers.values) == (3, struct.pack("<3H", 299, 0, 43))


def test_assignments_are_packed_bits(client):
    x0_and_x17 = pb.Machine(size=4, start=2, next=[0, 0, 1, 1, 0, 3, 0, 1], labels=[18, 18, 0, 17])
    host(client, machine=x0_and_x17, signature=pb.Signature(kind="OBDD", inputs=18),
         counterexamples="SHORTEST")
    batch = [[random.Random(seed * 18 + i).getrandbits(1) for i in range(18)] for seed in range(40)]
    answers = client.membership(raw.assignments(batch))
    assert raw.unpack_bits(answers.values, 40) == [word[0] & word[17] for word in batch]
    assert "17 variables" in refusal(client.membership, raw.assignments([[0] * 17]))
    assert "INVALID" in refusal(client.membership, pb.Words(symbols=b"\0\0\4", lengths=[18]))
    verdict = client.equivalence(pb.Machine(size=2, next=[0, 0, 1, 1], labels=[18, 18]))
    assert (verdict.counterexample.symbols, verdict.answer.values) == (b"\1\0\2", b"\1")
    assert client.equivalence(x0_and_x17).equal
    assert counts(client) == (40, 40, 720, 2)


def test_a_hypothesis_goes_whole_or_as_changes(client):
    host(client, counterexamples="SHORTEST")
    changes = pb.Machine(size=4, changes=True, rows=[2, 0, 1, 3], next=[1, 0, 1, 0, 1, 2, 3, 3],
                         labels=[0, 0, 0, 1])
    assert refusal(client.equivalence, changes).startswith("CONFLICT")
    assert raw.unpack_words(client.equivalence(NOTHING).counterexample) == [[A, B]]
    assert not client.equivalence(changes).equal
    for faulty, cause in [(dict(size=5), "row 4 is new"), (dict(size=3), "shrink"),
                          (dict(size=4, start=4), "start"),
                          (dict(size=4, rows=[9], next=[0, 0], labels=[0]), "row 9"),
                          (dict(size=4, rows=[0, 1], next=[3, 3, 0, 7], labels=[1, 1]), "state 1")]:
        assert cause in refusal(client.equivalence, pb.Machine(changes=True, **faulty))
    assert client.equivalence(
        pb.Machine(size=4, changes=True, rows=[2], next=[1, 0], labels=[1])).equal
    assert counts(client)[3] == 3
    assert client.status("t").attempt.state == pb.Attempt.SOLVED


@pytest.mark.parametrize("policy", ["RANDOM", "SHORTEST", "LONG"])
def test_counterexamples_depend_on_behaviour_and_seed_alone(client, policy):
    host(client, counterexamples=policy)
    padded = pb.Machine(size=3, start=2, next=[0, 0, 2, 1, 1, 2], labels=[1, 0, 0])
    seen = []
    for hypothesis in NOTHING, padded:
        client.open("t", "NEW", seed=5)
        seen.append([raw.unpack_words(client.equivalence(hypothesis).counterexample)[0]
                     for _ in range(4)])
    assert seen[0] == seen[1] and all(map(accepts, seen[0]))


def test_a_batch_is_cut_at_the_budget_and_stops_those_behind_it(client):
    host(client, budget=3, equivalence_budget=1, prefix_labels=True)
    for position, words in [(0, raw.words([[A], [B]])), (2, raw.words([[A], [B]])),
                            (4, raw.words([[B]], continues=[1]))]:
        client.send(membership=pb.Membership(position=position, words=words))
    replies = [client.receive() for _ in range(3)]
    assert [reply.answers.count for reply in replies[:2]] == [2, 1]
    assert replies[2].error.code == pb.Error.CONFLICT
    client.position = 3
    assert client.ask([[A]]) == []
    client.equivalence(NOTHING)
    assert refusal(client.equivalence, NOTHING).startswith("BUDGET")
    assert counts(client) == (3, 3, 3, 1)


@pytest.mark.parametrize("crash", [False, True])
def test_requests_sent_again_are_charged_once(server, connect, client, crash):
    host(client, budget=100)
    batches = [raw.words([[A], [B] * (i % 2)], continues=[0, 1]) for i in range(31)]
    first = [client.membership(batch) for batch in batches] + [client.equivalence(NOTHING)]
    before = counts(client)
    if crash:
        server.kill()
        server.start()
    again = connect()
    assert again.open("t", "RESUME", client.session, attempt=1).position == 63
    resent = [again.membership(batch, position=2 * i) for i, batch in enumerate(batches)]
    assert resent + [again.equivalence(NOTHING, position=62)] == first
    assert "CONFLICT" in refusal(again.membership, raw.words([[B], [B]]), position=60)
    assert "CONFLICT" in refusal(again.membership, batches[0], position=64)
    assert counts(again) == before
    assert again.ask([[B]], continues=[1]) == [1]
    assert "CONFLICT" in refusal(again.membership, batches[0], position=0)


def test_the_winning_query_and_an_opening_can_be_sent_again(connect, client):
    host(client, attempts=2)
    assert client.open("t", "NEW").status.attempt.number == 2
    assert connect().open("t", "NEW", client.session).status.attempt.number == 2
    assert client.equivalence(raw.dfa(DFA)).equal
    again = connect()
    again.open("t", "RESUME", client.session, attempt=2)
    assert again.equivalence(raw.dfa(DFA), position=0).equal
    assert counts(again)[3] == 1
    assert "solved" in refusal(again.ask, [[A]])
    assert refusal(again.open, "t").startswith("DENIED: no attempts")
    assert refusal(again.open, "t", "RESUME", attempt=2).startswith("CONFLICT")


def test_sessions_share_a_budget_and_keep_their_own_words(connect, client):
    host(client, budget=150)

    def play(symbol):
        own = connect()
        own.open("t")
        answers = own.ask([[symbol]])
        for _ in range(100):
            answers += own.ask([[B]], continues=[1])
        return answers

    with ThreadPoolExecutor() as pool:
        after_a, after_b = pool.map(play, [A, B])
    assert len(after_a) + len(after_b) == counts(client)[0] == 150
    assert (after_a[:2], sum(after_a), sum(after_b)) == ([0, 1], 1, 0)


def test_the_zulu_round(connect, client):
    host(client, equivalence_budget=0, test="ZULU")
    other = connect()
    other.open("t")
    assert refusal(client.equivalence, NOTHING).startswith("DENIED")
    test = client.request(test=pb.Empty())
    assert client.request(test=pb.Empty()) == test
    assert "locked" in refusal(other.ask, [[A]])
    labels = [accepts(word) for word in raw.unpack_words(test)]
    labels[0] ^= 1

    def submit(bits):
        answers = pb.Answers(count=len(bits), values=raw.pack_bits(bits))
        return client.request(submit=pb.Submit(labels=answers))

    assert "1799 labels" in refusal(submit, labels[1:])
    assert submit(labels).score == submit(labels).score == pb.Score(correct=1799, total=1800)
    assert refusal(submit, [0] * 1800).startswith("CONFLICT")
    client.open("t")
    assert client.request(submit=pb.Submit(hypothesis=raw.dfa(DFA))).score.correct == 1800
    client.open("t")
    assert client.request(finish=pb.Empty()).state == pb.Attempt.CLOSED


def test_malformed_requests_cost_nothing_and_say_why(client):
    assert "open" in refusal(client.ask, [[A]])
    host(client)
    assert re.match("NOT_FOUND: .*`nowhere`", refusal(client.status, "nowhere"))
    assert re.match("NOT_FOUND: .*`dance`", refusal(client.call, "dance"))
    assert refusal(client.request).startswith("INVALID")
    for words, cause in [(raw.words([[A], [B, 2]]), "INVALID: word 2"),
                         (pb.Words(symbols=b"\0", lengths=[2 ** 32 - 1, 2]), "INVALID: the words'"),
                         (pb.Words(lengths=[0], continues=b"\0\0"), "INVALID: `continues`"),
                         (pb.Words(lengths=[0] * 65537), "LIMIT: a batch"),
                         (raw.words([bytes(10 ** 6)] * 5), "LIMIT: a batch"),
                         (raw.words([bytes(10 ** 6 + 1)]), "LIMIT: word 1")]:
        assert cause in refusal(client.membership, words)
    for machine, cause in [(pb.Machine(size=2, next=[0, 0, 0], labels=[0, 0]),
                            "state 1 has no transition on `b`"),
                           (pb.Machine(size=1, next=[0, 5], labels=[0]), "`b`"),
                           (pb.Machine(size=1, next=[0, 0], labels=[2]), "INVALID"),
                           (pb.Machine(size=2 ** 32 - 1), "LIMIT"), (pb.Machine(), "INVALID")]:
        assert cause in refusal(client.equivalence, machine)
    assert counts(client) == (0, 0, 0, 0)
    assert client.ask([[]] * 65536) == [0] * 65536
    assert client.ask([bytes(10 ** 6)]) == [0]


def test_bad_frames_end_only_their_own_connection(connect, client):
    host(client)
    query = raw.frame(pb.Request(id=1, membership=pb.Membership(words=raw.words([[A, B]] * 9))))
    # One field 9,000 times over, each merged into the last; as Words.symbols, with the tag changed.
    repeated = pb.Membership(words=raw.words([[]] * 50)).SerializeToString() * 9000
    merges = bytearray(raw.frame(pb.Words(symbols=repeated)))
    merges[4] = pb.Request.MEMBERSHIP_FIELD_NUMBER << 3 | 2
    for greeted, data, cause in [
            (False, struct.pack(">I", 1025), "limit of 1024"),
            (False, b"GET / HTTP/1.1\r\n\r\n", "frame|HTTP"),
            (True, struct.pack(">I", (256 << 20) + 1), "limit of 268435456"),
            (True, b"\0\0\0\3\xff\xff\xff", "well-formed"),
            (True, merges, "well-formed")]:
        rude = connect() if greeted else connect(None)
        rude.socket.sendall(data)
        reply = rude.receive()
        assert reply.id == 0 and re.search(cause, reply.error.message)
        assert rude.receive() is None
    for size in 2, 4, len(query) - 1:
        rude = connect()
        rude.open("t")
        rude.socket.sendall(query[:size])
        rude.close()
    assert client.ask([[A, B]]) == [1]
    assert counts(client) == (1, 1, 2, 0)
