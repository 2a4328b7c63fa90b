"""A contest played through crashes and cut connections. Each team keeps its own books, and the
server's record must agree with them."""
import contextlib
import random
import struct
import threading
from concurrent.futures import ThreadPoolExecutor

from google.protobuf.message import DecodeError

from support.contests import close_and_archive, contest_file, load, table
from support.hosting import call, counter, enrol, record
from support.programs import wait_until
from support.raw import Raw, frame, pack_bits, pb, unpack_bits, unpack_words, words

TEAMS, CRASHES, BUDGET, BATCH = 60, 20, 40, 6
TASKS = [f"main/dfa-n{n}-k{k}/1" for n in (10, 20) for k in (2, 3)]
REQUESTS = TEAMS * len(TASKS) * (BUDGET // BATCH + 4)


class Team:
    """Sends each request until it is answered, and cuts some connections on purpose."""

    def __init__(self, server, number, up, progress):
        self.server, self.up, self.progress = server, up, progress
        self.name = f"team {number}"
        self.token = enrol(server, self.name)
        self.chance = random.Random(number)
        self.raw = None
        self.told, self.scores, self.resent = {}, {}, 0

    def hang_up(self):
        if self.raw:
            self.raw.close()
        self.raw = None

    def try_once(self, task, session, body):
        if not self.raw:
            self.up.wait()
            self.raw = Raw(self.server.address, self.token)
            self.raw.open(task, "NEW", session)
        if self.chance.random() < 0.1:  # in the middle of the frame, or before the reply
            whole = frame(pb.Request(**body))
            self.raw.socket.sendall(whole[:self.chance.choice([len(whole) // 2, len(whole)])])
            raise ConnectionError
        return self.raw.request(**body)

    def request(self, task, session, **body):
        while True:
            with contextlib.suppress(OSError, DecodeError, struct.error):
                reply = self.try_once(task, session, body)
                self.progress.append(None)
                return reply
            self.resent += 1
            self.hang_up()

    def play(self, task):
        session, told = self.chance.getrandbits(60) + 1, []
        while len(told) < BUDGET:
            batch = [self.chance.choices((0, 1), k=self.chance.randrange(12)) for _ in range(BATCH)]
            answers = self.request(task, session, membership=pb.Membership(position=len(told),
                                                                           words=words(batch)))
            told += zip(batch, unpack_bits(answers.values, answers.count))
        self.request(task, session,
                     equivalence=pb.Equivalence(position=len(told), hypothesis=self.guess(task)))
        test = unpack_words(self.request(task, session, test=pb.Empty()))
        labels = pb.Answers(count=len(test), values=pack_bits([len(word) % 2 for word in test]))
        self.scores[task] = self.request(task, session, submit=pb.Submit(labels=labels)).score
        self.told[task] = told
        self.hang_up()

    @staticmethod
    def guess(task):
        return counter(1) if "k2" in task else pb.Machine(size=1, next=[0, 0, 0], labels=[1])

    def play_all(self):
        for task in TASKS:
            self.play(task)


def play_through_crashes(server):
    up, progress = threading.Event(), []
    teams = [Team(server, number, up, progress) for number in range(TEAMS)]
    with ThreadPoolExecutor(TEAMS) as pool:
        games = [pool.submit(team.play_all) for team in teams]
        try:
            for crash in range(1, CRASHES + 1):
                up.set()
                wait_until(lambda: len(progress) >= REQUESTS * crash // (CRASHES + 4)
                           or any(game.done() and game.exception() for game in games), "play")
                up.clear()
                server.kill()
                server.start()
        finally:
            up.set()
        for game in games:
            game.result()
    return teams


def check_books(server, team):
    attempts = call(server, "attempt.list", team=team.name)
    assert [(row["task"], row["membership"], row["equivalence"], row["correct"])
            for row in attempts] == [(task, BUDGET, 1, team.scores[task].correct) for task in TASKS]
    with Raw(server.address, team.token) as raw:
        for row in attempts:
            recorded = [([ord(symbol) - ord("a") for symbol in line["word"]], line["answer"])
                        for line in record(raw, row["id"]) if line["type"] == "membership"]
            assert recorded == team.told[row["task"]]


def test_sixty_teams_play_through_twenty_crashes(start_server):
    server = start_server("--limit", "checkpoint=300000")
    load(server, contest_file(source="dfa:n={n},k={k}", grid={"n": [10, 20], "k": [2, 3]},
                              budget=BUDGET, equivalence=1))
    teams = play_through_crashes(server)
    assert sum(team.resent for team in teams) > REQUESTS // 10
    standings = table(server.organiser)
    for team in teams:
        check_books(server, team)
        right = sum(score.correct for score in team.scores.values())
        assert abs(standings[team.name]["score"] - right / 18 / len(TASKS)) < 1e-3
    archive = close_and_archive(server)
    server.organiser.run("audit", archive)
    largest = max(archive.iterdir(), key=lambda path: path.stat().st_size)
    data = bytearray(largest.read_bytes())
    data[len(data) // 2] ^= 1
    largest.write_bytes(data)
    server.organiser.run("audit", archive, status=1)
