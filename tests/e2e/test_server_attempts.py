"""Attempts, sessions and retries: what is charged, and what is not."""
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.hosting import (call, counted, counter, counts, echo, enrol, host, player, record,
                             refused, rejoin)
from support.raw import Raw, pack_bits, pb, unpack_words, words

BATCH = [[0, 0, 0], [], [0, 1], [1, 1]]


def interrupt(server, how):
    if how == "kill":
        server.kill()
        server.start()
    elif how == "restart":
        server.restart()


@pytest.mark.parametrize("how", ["reconnect", "restart", "kill"])
def test_a_resent_request_gets_the_same_answer_and_is_charged_once(server, how):
    host(server, budget=6)
    raw = player(server)
    first = raw.membership(words(BATCH))
    verdict = raw.equivalence(counter(1))
    cut = raw.membership(words(BATCH))
    assert (first.count, cut.count) == (4, 2)
    interrupt(server, how)
    with rejoin(server, raw) as raw:
        assert raw.position == 7
        assert raw.membership(words(BATCH), position=0) == first
        assert raw.equivalence(counter(1), position=4) == verdict
        assert raw.membership(words(BATCH), position=5) == cut
        assert raw.ask(BATCH) == []
        assert counts(raw) == (6, 10, 1)


@pytest.mark.parametrize("how", ["restart", "kill"])
def test_counterexamples_and_continued_words_go_on_after_a_restart(server, how):
    host(server, machine=counter(7))
    traces = []
    for name in ("calm", "interrupted"):
        token = enrol(server, name)
        raw = player(server, token)
        trace = [raw.ask([[0] * 5]), raw.equivalence(counter(2))]
        if name == "interrupted":
            interrupt(server, how)
            raw = rejoin(server, raw, token)
        trace += [raw.ask([[0, 0]], [True]), *map(raw.equivalence, map(counter, (2, 3, 4, 7)))]
        raw.close()
        traces.append(trace)
    assert traces[0] == traces[1]
    assert traces[0][2] == [1] and traces[0][-1].equal


def test_an_old_position_buys_no_new_answers(server):
    host(server)
    with player(server) as raw:
        raw.ask(BATCH)
        raw.equivalence(counter(1))
        raw.equivalence(counter(2))
        for batch, position in [(BATCH[::-1], 0), (BATCH + [[0]], 0), (BATCH, 1), (BATCH, 4),
                                (BATCH, 7)]:
            with refused("CONFLICT", "position"):
                raw.membership(words(batch), position=position)
        for position in (0, 4, 7):
            with refused("CONFLICT", "position"):
                raw.equivalence(counter(3), position=position)
        assert counts(raw) == (4, 7, 2)


def test_the_last_32_requests_can_be_sent_again(server):
    host(server)
    with player(server) as raw:
        for _ in range(40):
            raw.ask([[0]])
        assert raw.membership(words([[0]]), position=8).count == 1
        with refused("CONFLICT", "no recent request"):
            raw.membership(words([[0]]), position=7)


def test_a_new_session_pays_for_its_reset(server):
    host(server, machine=echo(), kind="MEALY", budget=2)
    answered = []
    for _ in range(3):
        with player(server) as raw:
            answered.append(raw.membership(words([[0], [1]], [True, True])).count)
    assert answered == [2, 2, 0]


@pytest.mark.parametrize("length", [3, 30000])
def test_connections_racing_for_one_budget_never_pass_it(server, length):
    host(server, budget=100)

    def race(_):
        with player(server) as raw:
            return sum(len(raw.ask([[0] * length] * 3)) for _ in range(12))

    with ThreadPoolExecutor(6) as pool, player(server) as raw:
        assert sum(pool.map(race, range(6))) == 100
        assert counts(raw) == (100, 100 * length, 0)


def test_two_connections_of_one_session_are_charged_once_for_a_long_check(server):
    host(server, machine=counter(30000), counterexamples="SHORTEST")
    with player(server) as old, player(server, session=old.session) as new:
        for raw in (old, new):
            raw.send(equivalence=pb.Equivalence(position=0, hypothesis=counter(29999)))
        verdicts = [raw.receive().verdict for raw in (old, new)]
        assert verdicts[0] == verdicts[1]
        assert unpack_words(verdicts[0].counterexample) == [[0] * 29999]
        assert counts(new) == (0, 0, 1)


def test_teams_playing_at_once_get_their_own_answers_and_counts(server):
    host(server)

    def play(number):
        chance = random.Random(number)
        batches = [[chance.choices((0, 1), k=chance.randrange(9)) for _ in range(number + 1)]
                   for _ in range(20)]
        with player(server, enrol(server, f"team {number}")) as raw:
            for index, batch in enumerate(batches):
                raw.send(membership=pb.Membership(position=index * len(batch), words=words(batch)))
            for batch in batches:
                assert raw.receive().answers.values == pack_bits([*map(counted, batch)])
            assert counts(raw) == (20 * (number + 1), sum(map(len, sum(batches, []))), 0)

    with ThreadPoolExecutor(16) as pool:
        list(pool.map(play, range(16)))


def test_changes_apply_to_the_last_hypothesis_that_got_a_verdict(server):
    host(server)
    grown = pb.Machine(changes=True, size=3, rows=[1, 2], next=[2, 1, 0, 2], labels=[0, 0])
    with player(server) as raw:
        with refused("CONFLICT", "send it whole"):
            raw.equivalence(grown)
        assert not raw.equivalence(counter(2)).equal
        with refused("INVALID"):
            raw.equivalence(pb.Machine(changes=True, size=2, rows=[0], next=[0, 9], labels=[0]))
        assert raw.equivalence(grown).equal
        assert raw.status("t").attempt.state == pb.Attempt.SOLVED
        with refused("DENIED", "solved"):
            raw.ask(BATCH)
        assert counts(raw) == (0, 0, 2)


def test_attempts_are_counted_and_a_new_one_closes_the_last(server):
    host(server, attempts=2)
    with player(server, mode="NEW") as first, player(server, mode="NEW") as second:
        assert second.open("t", "NEW", second.session).status.attempt.number == 2
        with refused("DENIED", "replaced"):
            first.ask(BATCH)
        server.restart()
    with player(server) as raw:
        assert raw.request(finish=pb.Empty()).state == pb.Attempt.CLOSED
        with refused("DENIED", "no attempts are left"):
            raw.open("t")


def test_a_refused_open_leaves_the_connection_in_its_session(server):
    host(server)
    with player(server) as raw:
        raw.ask(BATCH)
        with refused("NOT_FOUND", "`nothing`"):
            raw.open("nothing")
        assert raw.ask(BATCH) == [1, 1, 0, 1]


def test_equivalence_queries_keep_to_their_rules(server):
    host(server, "none", equivalence_budget=0)
    host(server, "one", equivalence_budget=1)
    with player(server, target="none") as raw, refused("DENIED", "no equivalence"):
        raw.equivalence(counter(3))
    with player(server, target="one") as raw:
        raw.equivalence(counter(1))
        with refused("BUDGET"):
            raw.equivalence(counter(3))


@pytest.mark.parametrize("how", ["reconnect", "restart", "kill"])
def test_the_lock_holds_everywhere_and_the_submission_is_the_only_one(server, how):
    host(server, machine=counter(9), equivalence_budget=0)
    asked = [[int(bit) for bit in f"{n:b}"[1:]] for n in range(1, 64)]
    raw = player(server)
    raw.ask(asked)
    test = unpack_words(raw.request(test=pb.Empty()))
    assert len(test) == 1800 and not [word for word in test if word in asked]
    interrupt(server, how)
    with rejoin(server, raw) as raw, player(server) as other:
        for each in (raw, other):
            with refused("DENIED", "locked"):
                each.ask(test[:1])
        assert unpack_words(other.request(test=pb.Empty())) == test
        labels = [counted(word, 9) ^ (index < 18) for index, word in enumerate(test)]
        entry = pb.Submit(labels=pb.Answers(count=1800, values=pack_bits(labels)))
        with refused("INVALID"):
            raw.request(submit=pb.Submit(labels=pb.Answers(count=8, values=b"\0")))
        assert raw.request(submit=entry).score == pb.Score(correct=1782, total=1800)
        interrupt(server, how)
    with rejoin(server, raw) as raw:
        assert raw.request(submit=entry).score.correct == 1782
        with refused("CONFLICT", "one submission"):
            raw.request(submit=pb.Submit(hypothesis=counter(9)))


def test_a_hypothesis_is_submitted_with_no_lock_before_it(server):
    host(server, equivalence_budget=0)
    with player(server) as raw:
        with refused("INVALID"):
            raw.request(submit=pb.Submit(hypothesis=pb.Machine(size=1, next=[0], labels=[1])))
        assert raw.ask(BATCH) == [1, 1, 0, 1]
        assert raw.request(submit=pb.Submit(hypothesis=counter(3))).score.correct == 1800


def test_a_team_reaches_only_its_own_attempts(server):
    host(server)
    with player(server, enrol(server, "ants")) as ants, \
            Raw(server.address, enrol(server, "bees")) as bees:
        ants.ask(BATCH)
        with refused("CONFLICT", "no such session"):
            bees.open("t", "RESUME", ants.session, attempt=1)
        with refused("NOT_FOUND"):
            bees.call("attempt.record", attempt=1)
        with refused("DENIED"):
            bees.call("attempt.list", team="ants")
        assert bees.call("attempt.list") == []
        assert "size" not in bees.call("target.list")[0]
    assert [(row["team"], row["membership"]) for row in call(server, "attempt.list")] == [
        ("ants", 4)]


def test_the_record_holds_every_query_in_order_across_pages(server):
    host(server)
    chance = random.Random(1)
    asked = [chance.choices((0, 1), k=150) for _ in range(4000)]
    with player(server) as raw, player(server, enrol(server)) as other:
        for start in range(0, len(asked), 400):
            raw.ask(asked[start:start + 400])
            other.ask(BATCH)
        raw.equivalence(counter(3))
        opening, *lines, last = record(raw)
    assert (opening["type"], last["type"], last["counterexample"]) == ("open", "equivalence", None)
    assert [(line["word"], line["answer"]) for line in lines] == [
        (["ab"[symbol] for symbol in word], bool(counted(word))) for word in asked]


def test_a_removed_target_takes_no_queries_and_its_name_starts_afresh(server):
    host(server, attempts=1)
    with player(server) as raw:
        with refused("CONFLICT", "already"):
            host(server)
        call(server, "target.remove", name="t")
        with refused("NOT_FOUND", "withdrawn"):
            raw.ask(BATCH)
    server.restart()
    assert call(server, "target.list") == []
    host(server, machine=counter(2), attempts=1)
    server.restart()
    with player(server) as raw:
        assert raw.ask([[0, 0]]) == [1]


def test_revoking_a_token_cuts_its_connections_and_reissuing_keeps_the_counts(server):
    host(server)
    old = enrol(server)
    with player(server, old) as raw:
        raw.ask(BATCH)
        call(server, "team.revoke", name="team")
        with refused("DENIED", "revoked"):
            raw.ask(BATCH)
        assert raw.receive() is None
    new = call(server, "team.reissue", name="team")["token"]
    server.restart()
    with refused("DENIED"):
        Raw(server.address, old)
    with Raw(server.address, new) as raw:
        assert counts(raw) == (4, 7, 0)
    for path in server.data.iterdir():
        assert new.encode() not in path.read_bytes() and bytes.fromhex(new) not in path.read_bytes()


def test_runs_of_one_team_go_on_side_by_side_where_attempts_are_unlimited(server):
    host(server, budget=6)
    first, second = player(server, mode="NEW"), player(server, mode="NEW")
    assert first.ask(BATCH) == second.ask(BATCH) == [1, 1, 0, 1]
    second.close()
    for how in ("kill", "restart"):
        interrupt(server, how)
        first = rejoin(server, first)
        assert first.ask([[]]) == [1]
    first.close()
    assert [row["membership"] for row in call(server, "attempt.list")] == [6, 4]


def cycle(labels):
    rows = [step for state in range(len(labels)) for step in ((state + 1) % len(labels), state)]
    return pb.Machine(size=len(labels), next=rows, labels=labels)


def test_a_counterexample_longer_than_any_query_stays_on_record(server):
    """Two Fibonacci words, each repeated, agree for nearly the sum of their lengths."""
    shorter, longer = [0], [0, 1]
    while len(longer) < 800000:
        shorter, longer = longer, longer + shorter
    host(server, machine=cycle(longer), counterexamples="SHORTEST")
    with player(server) as raw:
        length = raw.equivalence(cycle(shorter)).counterexample.lengths[0]
        assert len(record(raw)[1]["counterexample"]) == length > 10**6
