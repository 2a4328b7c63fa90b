"""Every kind of work that leaves the loop, all at once. `./run threads` runs it under
ThreadSanitizer."""
from concurrent.futures import ThreadPoolExecutor

from support.contests import TASK, contest_file, load, lock, submit_labels
from support.hosting import call, counter, counts, enrol, host, player, record
from support.labs import Lab, Visitor
from support.programs import Server
from support.raw import Raw, words

ROUNDS = 5


def ask_and_read_back(server, token):
    with player(server, token) as raw:
        for _ in range(ROUNDS):
            raw.ask([[0, 1] * 40000])
            raw.membership(words([[0, 1] * 40000]), position=raw.position - 1)
            assert not raw.equivalence(counter(9000)).equal
        assert counts(raw) == (ROUNDS, ROUNDS * 80000, ROUNDS)


def compete(server, token):
    with Raw(server.address, token) as raw:
        for _ in range(ROUNDS):
            raw.open(TASK, "NEW")
            raw.ask([[0]])
            submit_labels(raw, [1] * len(lock(raw)))
            assert record(raw, raw.call("attempt.list", task=TASK)[-1]["id"])


def study(lab, name):
    student = lab.join(name)
    for exercise in student.call("lab.me")["exercises"]:
        assert student.open(exercise["name"]).ask("")


def replay(server):
    for seed in range(ROUNDS):
        assert Visitor(server).call("replay", algorithm="kv", source=f"dfa:n=5,k=2,seed={seed}")


def replace_targets(server):
    for _ in range(ROUNDS):
        host(server, "passing", counter(20000))
        with player(server, target="passing") as raw:
            raw.ask([[0] * 80000])
        call(server, "target.remove", name="passing")


def keep_copies(server):
    for _ in range(ROUNDS):
        call(server, "export.read", file=call(server, "contest.export")["file"])
        backup = call(server, "backup")["file"]
    return server.data / "exports" / backup


def test_all_at_once(start_server, tmp_path):
    server = start_server("--limit", "checkpoint=2000")
    host(server, machine=counter(10000), budget=1000)
    load(server, contest_file(attempts=ROUNDS, budget={"baseline": 1}))
    lab = Lab(server, {"name": "own", "title": "Own targets", "marked": True, "exercises": [
        {"name": "first", "source": "dfa:n=5,k=2", "budget": 10}]})
    tokens = [enrol(server, f"team {number}") for number in range(3)]
    ask_and_read_back(server, server.token)
    server.restart()  # the background check now has a journal to read
    with ThreadPoolExecutor(16) as pool:
        jobs = [pool.submit(work, server, token)
                for work in (ask_and_read_back, compete) for token in tokens]
        jobs += [pool.submit(study, lab, name) for name in ("Ada", "Bo", "Cy")]
        jobs += [pool.submit(work, server) for work in (replay, replace_targets, keep_copies)]
        backup = [job.result() for job in jobs][-1]
    before = call(server, "attempt.list")
    call(server, "journal.prune", all=True)
    assert call(server.restart(), "attempt.list") == before
    with Server(tmp_path, "restored", "--restore", backup) as restored:
        assert call(restored, "server.health") == {}
