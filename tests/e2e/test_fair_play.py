"""One test for each way in which a team might play unfairly."""
import itertools
import json
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.contests import (TASK, amend, connect, contest_file, guess, load, lock, moment,
                              submit_labels, table)
from support.raw import Raw, Refused, dfa, frame, pb, words

PROBES = [list(word) for length in range(7) for word in itertools.product((0, 1), repeat=length)]
ONE_STATE = {"initial": 0, "accepting": [], "transitions": [[0, 0]]}


def behaviour(server, team, task=TASK):
    """What a new attempt's target says to every short word."""
    with connect(server, team) as raw:
        raw.open(task, "NEW")
        return tuple(raw.ask(PROBES))


def refusal(action, *arguments, **options):
    with pytest.raises(Refused) as caught:
        action(*arguments, **options)
    return caught.value


def charged(team, task=TASK):
    return team.json("status", task)["membership"]


def test_a_reconnect_keeps_the_count_and_a_new_attempt_has_a_new_target(server):
    load(server, contest_file(attempts=2))
    owls = server.team("owls")
    first = behaviour(server, owls)
    with connect(server, owls) as raw:
        assert raw.open(TASK).status.attempt.counts.membership == len(PROBES)
        assert tuple(raw.ask(PROBES)) == first
    assert charged(owls) == 2 * len(PROBES)
    assert behaviour(server, owls) != first


def test_a_hosted_target_in_a_contest_cannot_be_learned_outside_it(server):
    owls = server.team("owls")
    for name in ("known", "fresh"):
        server.organiser.run("target", "add", name, "dfa:n=10,k=2")
    owls.run("ask", "known", "ab")
    (server.folder / "known.json").write_text(json.dumps(contest_file(source="hosted:known")))
    assert "`owls` has already played" in server.organiser.refusal("contest", "load", "known.json")
    load(server, contest_file(source="hosted:fresh"))
    server.restart()
    assert "no target called `fresh`" in owls.refusal("ask", "fresh", "ab")
    owls.run("ask", TASK, "ab")


def test_an_abandoned_attempt_counts(server):
    load(server, contest_file(attempts=2))
    owls = server.team("owls")
    with connect(server, owls) as raw:
        raw.open(TASK, "NEW")
        raw.open(TASK, "NEW")
        raw.request(finish=pb.Empty())
    server.restart()
    with connect(server, owls) as raw:
        for mode in ("NEW", "CURRENT"):
            assert "no attempts are left" in refusal(raw.open, TASK, mode).message


def test_teams_cannot_make_accounts_and_have_their_own_targets(server):
    load(server, contest_file(targets=2))
    teams = [server.team(name) for name in ("owls", "foxes", "hares")]
    assert "organiser" in teams[0].refusal("team", "add", "owls2")
    assert refusal(Raw, server.address, "0" * 64).code == "DENIED"
    seen = {behaviour(server, team, f"main/dfa/{i}") for team in teams for i in (1, 2)}
    assert len(seen) == 6


def test_shared_targets_are_shared(server):
    load(server, contest_file(shared=True))
    assert behaviour(server, server.team("owls")) == behaviour(server, server.team("foxes"))


def test_one_team_cannot_name_anothers_attempt(server):
    load(server, contest_file({"practice": True}))
    owls, foxes = server.team("owls"), server.team("foxes")
    own_task = owls.json("practice", "dfa:n=5,k=2")["name"]
    with connect(server, owls) as owner, connect(server, foxes) as other:
        owner.open(TASK)
        owner.ask(PROBES)
        attempt = owner.call("attempt.list")[0]["id"]
        assert refusal(other.open, TASK, "RESUME", owner.session, attempt=1).code == "CONFLICT"
        assert refusal(other.call, "attempt.record", attempt=attempt).code == "NOT_FOUND"
        assert refusal(other.call, "attempt.list", team="owls").code == "DENIED"
        assert refusal(other.open, own_task).code == "NOT_FOUND"
        assert other.open(TASK, session=owner.session).status.attempt.counts.membership == 0
        other.ask([[0]])
    assert (charged(owls), charged(foxes)) == (len(PROBES), 1)


def test_there_is_one_submission_and_its_score_can_be_withheld(server):
    file = contest_file({"scores": "withheld", "start": moment(hours=-2), "end": moment(hours=1)})
    load(server, file)
    owls = server.team("owls")
    with connect(server, owls) as raw:
        raw.open(TASK)
        count = len(lock(raw))
        assert not submit_labels(raw, [1] * count).HasField("score")
        assert "one submission" in refusal(submit_labels, raw, [0] * count).message
        assert not raw.status(TASK).attempt.HasField("score")
        assert raw.call("attempt.list")[0]["correct"] is None
        assert raw.call("progress")["times"] == []
        assert refusal(raw.call, "standings", live=True).code == "DENIED"
        assert (table(owls)["owls"]["score"], table(owls)["owls"]["pending"]) == (0, 1)
        file["phases"][0]["end"] = moment(seconds=-1)
        amend(server, file)
        score = raw.status(TASK).attempt.score
    assert table(owls)["owls"]["score"] == round(100 * score.correct / 1800, 4) > 0


def test_the_lock_holds_on_every_connection_over_http_and_after_a_crash(server):
    load(server, contest_file())
    owls = server.team("owls")
    key = owls.json("zulu-key", TASK)["key"]
    with connect(server, owls) as first, connect(server, owls) as second:
        first.open(TASK)
        second.open(TASK)
        first.ask(PROBES)
        test_words = lock(first)
        assert len(test_words) == 1800 and not any(word in PROBES for word in test_words)
        assert "locked" in refusal(second.ask, test_words[:1]).message
    server.kill()
    server.start()
    with connect(server, owls) as raw:
        raw.open(TASK)
        assert "locked" in refusal(raw.ask, test_words[:1]).message
        assert lock(raw) == test_words
    with pytest.raises(urllib.error.HTTPError) as caught:
        urllib.request.urlopen(f"http://{server.http}/zulu/oracle.php?problem={key}&word=ab")
    assert b"locked" in caught.value.read()


def test_the_secret_is_fresh_committed_to_and_told_only_at_the_close(start_server):
    servers = [start_server(), start_server()]
    loaded = [load(each, contest_file()) for each in servers]
    assert loaded[0]["secret"] is None and loaded[0]["commitment"] != loaded[1]["commitment"]
    assert len({behaviour(each, each.team("owls")) for each in servers}) == 2
    foxes = servers[0].team("foxes")
    for command in (("backup", "copy"), ("contest", "rescore")):
        assert "organiser" in foxes.refusal(*command)
    servers[0].restart().organiser.run("contest", "close")
    secret = foxes.json("contest", "show")["secret"]
    servers[0].organiser.run("contest", "archive", "archive")
    foxes.run("audit", "archive", "--secret", secret, "--commitment", loaded[0]["commitment"])


def test_connections_that_race_share_one_attempt_and_one_budget(server):
    load(server, contest_file(budget=1000))
    owls = server.team("owls")

    def drain(_):
        with connect(server, owls) as raw:
            raw.open(TASK)
            return sum(iter(lambda: len(raw.ask(PROBES[:7])), 0))

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(drain, range(6))) == charged(owls) == 1000


def test_an_answer_is_charged_through_a_crash_or_a_hang_up(server):
    load(server, contest_file())
    owls = server.team("owls")
    with connect(server, owls) as raw:
        raw.open(TASK)
        raw.ask(PROBES)
        server.kill()
    server.start()
    assert charged(owls) == len(PROBES)
    with connect(server, owls) as raw:
        raw.open(TASK)
        raw.send(membership=pb.Membership(position=0, words=words(PROBES)))
        assert raw.input.read(1)  # the reply has begun; hang up on the rest
    assert charged(owls) == 2 * len(PROBES)


def test_errors_and_metadata_are_the_same_whatever_the_target(server):
    server.organiser.run("convert", "dfa:n=17,k=2,seed=1", "telltale.json")
    file = contest_file(source="dfa:n=100,k=2", equivalence=True)
    file["categories"].append({"name": "fixed", "source": "{f}.json", "grid": {"f": ["telltale"]}})
    load(server, file)

    def all_that_is_told(name):
        with connect(server, server.team(name)) as raw:
            told = [raw.call("tasks"), raw.call("contest")["cells"], raw.open(TASK),
                    refusal(raw.ask, [[0, 1, 2]]).message,
                    refusal(raw.equivalence, dfa({**ONE_STATE, "transitions": [[0, 1]]})).message,
                    refusal(submit_labels, raw, [1]).message, raw.status(TASK),
                    raw.open("main/fixed-f1/1")]
        return str(told)

    told = all_that_is_told("owls")
    assert told == all_that_is_told("foxes")
    assert "telltale" not in told and "17" not in told


def test_the_size_that_teams_are_told_is_a_bound(server):
    load(server, contest_file(spread=50, targets=6, scoring="queries", budget=None))
    owls = server.team("owls")
    sizes = {owls.json("learn", f"main/dfa/{i + 1}", "--no-log")["size"] for i in range(6)}
    assert len(sizes) > 1 and all(15 <= size <= 30 for size in sizes)


def test_a_huge_query_is_counted_in_symbols_and_capped(server):
    load(server, contest_file())
    owls = server.team("owls")
    with connect(server, owls) as raw:
        raw.open(TASK)
        assert refusal(raw.ask, [bytes(1_000_001)]).code == "LIMIT"
        raw.ask([bytes(1_000_000)])
        assert refusal(raw.ask, [[0]], continues=[1]).code == "LIMIT"
        submit_labels(raw, [1] * len(lock(raw)))
    assert table(owls)["owls"]["symbols"] == 1_000_000


def test_only_the_servers_counts_score(server):
    load(server, contest_file(source="dfa:n=10,k=2", scoring="queries", budget=None))
    owls = server.team("owls")
    with connect(server, owls) as raw:
        raw.open(TASK)
        raw.ask([[0] * 200 + word for word in PROBES])  # too long for the learner to ask again
    reported = owls.json("learn", TASK, "--no-log")["membership"]
    assert table(owls)["owls"]["membership"] == reported + len(PROBES)


def test_a_team_at_its_limits_stalls_only_itself(start_server):
    server = start_server("--limit", "team-connections=2", "--limit", "team-journal=20000",
                          "--limit", "team-output=10000", "--limit", "team-rate=50")
    load(server, contest_file(budget=None))
    hogs, owls = server.team("hogs"), server.team("owls")
    with connect(server, hogs) as flood, connect(server, hogs) as raw:
        assert "team-connections" in refusal(connect, server, hogs).message
        raw.open(TASK)
        raw.ask([bytes(300_000)])
        assert "team-journal" in refusal(raw.ask, [[0]]).message
        flood.socket.sendall(frame(pb.Request(call=pb.Call(name="contest"))) * 3000)  # never read
        assert guess(server, owls).score.total == 1800


def test_a_long_equivalence_check_is_cut_short_at_no_cost(start_server):
    server = start_server("--limit", "equivalence-work=100")
    load(server, contest_file(source="dfa:n=300,k=2", shared=True, scoring="queries", budget=None))
    hogs = server.team("hogs")
    assert "equivalence-work" in hogs.refusal("learn", TASK, "--no-log")
    assert len(behaviour(server, server.team("owls"))) == len(PROBES)


def test_calibration_does_not_hold_up_other_teams(server):
    file = contest_file()
    file["categories"].append({"name": "slow", "source": "dfa:n=20000,k=15", "budget": "baseline"})
    load(server, file)
    waiting = [connect(server, server.team(f"slow{i}")) for i in range(20)]
    with connect(server, server.team("owls")) as raw, connect(server, server.organiser) as chair:
        raw.open(TASK)
        for each in waiting:
            each.send(open=pb.Open(target="main/slow/1", session=1))
        raw.ask(PROBES)
        assert submit_labels(raw, [1] * len(lock(raw))).score.total == 1800
        assert len(chair.call("attempt.list", task="main/slow/1")) < len(waiting) / 2
    server.stop()  # which does not wait for the rest
    for each in waiting:
        each.close()


def test_practice_targets_cannot_fill_the_servers_memory(server):
    load(server, contest_file({"practice": True}))
    hogs, owls = server.team("hogs"), server.team("owls")
    wide = ["practice", "obdd:n=3,m=10000", "--attempts", 1000]
    first, second = (hogs.json(*wide)["name"] for _ in range(2))
    with connect(server, hogs) as raw:
        for number in range(10_000_000 // 10_006):
            raw.send(open=pb.Open(target=(first, second)[number % 2], mode="NEW"))
        while raw.receive().id < raw.last_id:
            pass
        assert len(raw.call("attempt.list")) == 999
        assert "transitions and inputs in all" in refusal(raw.open, second, "NEW").message
        raw.open(TASK)
    with connect(server, owls) as raw:
        raw.open(owls.json(*wide)["name"])


def test_one_teams_openings_do_not_hold_up_those_of_others(server):
    file = contest_file()
    file["categories"].append(
        {"name": "slow", "source": "dfa:n=20000,k=15", "budget": "baseline", "targets": 30})
    load(server, file)
    hogs, others = server.team("hogs"), [server.team(f"team{i}") for i in range(8)]
    waiting = [connect(server, hogs) for _ in range(30)]
    for number, each in enumerate(waiting, 1):
        each.send(open=pb.Open(target=f"main/slow/{number}", session=1))
    for team in others:
        with connect(server, team) as raw:
            raw.open(TASK)
    with connect(server, hogs) as raw:
        assert len(raw.call("attempt.list")) < len(waiting) / 2
    server.stop()
    for each in waiting:
        each.close()


@pytest.mark.parametrize("seed", [1, 2])
def test_a_session_that_is_started_twice_cannot_spoil_the_audit(server, seed):
    load(server, contest_file(scoring="queries"))
    team = server.team("owls")
    with connect(server, team) as old, connect(server, team) as new:
        old.open(TASK)
        old.equivalence(pb.Machine(size=1, next=[0, 0], labels=[0]))
        for session in range(1, 257):
            new.send(open=pb.Open(target=TASK, session=session))
        while new.receive().id < new.last_id:
            pass
        new.open(TASK, session=old.session, seed=seed)
        new.equivalence(pb.Machine(size=2, next=[1, 1, 0, 0], labels=[1, 0]))
        for label in (1, 0):
            old.equivalence(pb.Machine(changes=True, size=1, rows=[0], next=[0, 0], labels=[label]))
    server.organiser.run("contest", "rescore")
