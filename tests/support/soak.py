"""Mixed use of a server, in rounds that should leave nothing behind."""
from pathlib import Path

from support.hosting import call, counter, enrol, host, player, record, refused
from support.peers import client_hello, descriptors, dial, request, reset, status
from support.programs import wait_until
from support.raw import frame, pb, words

VISITS = 4  # of each kind, in a round


class Soak:
    def __init__(self, server):
        self.server, self.tls = server, "fingerprint" in server.info
        self.idle = len(descriptors(server))
        self.token = enrol(server)
        self.large, self.wrong = counter(30000), counter(20000)
        self.wrong.labels[1] = 1  # an attempt keeps its counterexample, so let that be short
        host(server, tls=self.tls)

    def learn(self):
        with player(self.server, self.token) as raw:
            raw.ask([[0, 1] * 10] * 100)
            raw.membership(words([[0, 1] * 10] * 100), position=0)
            assert not raw.equivalence(counter(2)).equal
            with refused("INVALID"):
                raw.ask([[7]])
            raw.socket.sendall(frame(pb.Request(membership=pb.Membership(
                words=words([[0] * 200000]))))[:100000])

    def browse(self):
        with dial(self.server.http, self.tls) as browser:
            for text, code in [
                    (request("/lab"), 200), (request("/api/tasks", self.token), 200),
                    (request("/metrics", self.server.token), 200),
                    (request("/play/ask", self.token, '{"attempt": 1, "words": ["ab"]}'), 200),
                    (request("/api/tasks", self.token, "{"), 400),
                    (request("/join", body='{"code": 1}'), 400)]:
                browser.sendall(text)
                assert status(browser) == code
            browser.sendall(request("/api/tasks", self.token, " " * 50000, 60000))

    def give_up(self):
        for address in (self.server.address, self.server.http):
            connection = dial(address)
            connection.sendall(client_hello())
            reset(connection)

    def replace_target(self):
        host(self.server, "passing", self.large, tls=self.tls, counterexamples="SHORTEST")
        with player(self.server, self.token, "passing") as raw:
            assert not raw.equivalence(self.wrong).equal
            raw.ask([[0] * 100000])
            assert len(record(raw, raw.call("attempt.list", task="passing")[-1]["id"])) == 3
        call(self.server, "target.remove", name="passing")

    def round(self):
        with dial(self.server.http, self.tls) as stream:
            stream.sendall(request("/events/server.status", self.server.token))
            assert status(stream) == 200
            for _ in range(VISITS):
                self.learn()
                self.browse()
                self.give_up()
            self.replace_target()
            reset(stream)
        call(self.server, "journal.prune")

    def settle(self):
        """Waits until every connection has gone, and gives the resident megabytes."""
        wait_until(lambda: len(descriptors(self.server)) <= self.idle, "descriptors to be closed")
        pages = Path(f"/proc/{self.server.process.pid}/statm").read_text().split()[1]
        return int(pages) * 4096 / 1e6
