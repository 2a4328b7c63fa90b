"""A class behind one address: how long joining takes, and how long a query waits.

Each student loads the page's files, joins, and then for ten seconds asks about a query a second,
one in ten an equivalence query, while her page polls. The lecturer's view is live throughout."""
import asyncio
import json
import multiprocessing
import random
import tempfile
import time

from support.labs import Lab
from support.measure import print_table
from support.programs import ROOT, Server

SECONDS = 10
POLL_SECONDS = 2.5
LOOPING_CONNECTIONS = 16
PAGES = ROOT / "server" / "web" / "pages"
FILES = [f"/{path.relative_to(PAGES)}" for folder in ("shared", "lab")
         for path in (PAGES / folder).iterdir() if path.name != "meson.build"]
LAB = {"name": "load", "marked": True, "exercises": [
    {"name": f"e{number}", "source": "dfa:n=8,k=2", "budget": 100000} for number in range(4)]}
WRONG = {"kind": "dfa", "alphabet": ["a", "b"], "initial": 0, "accepting": [1],
         "transitions": [[1, 0], [0, 1]]}


class Tab:
    """One kept-alive connection."""

    async def connect(self, address, token=None):
        self.reader, self.writer = await asyncio.open_connection(*address.split(":"))
        self.token = token
        return self

    def send(self, method, path, body=""):
        bearer = f"Authorization: Bearer {self.token}\r\n" if self.token else ""
        self.writer.write(f"{method} {path} HTTP/1.1\r\nHost: lab\r\n{bearer}"
                          f"Content-Length: {len(body)}\r\n\r\n{body}".encode())

    async def fetch(self, path, **body):
        self.send("GET" if path in FILES else "POST", path, json.dumps(body) if body else "")
        head = await self.reader.readuntil(b"\r\n\r\n")
        text = await self.reader.readexactly(int(head.split(b"Content-Length: ")[1].split()[0]))
        assert head.startswith(b"HTTP/1.1 200"), text
        return text

    async def ask(self, chance):
        word = "".join(chance.choices("ab", k=chance.randrange(12)))
        await self.fetch("/play/ask", attempt=self.attempt, words=[word])


async def arrive(lab, number):
    tab = await Tab().connect(lab.server.http)
    for path in FILES:
        await tab.fetch(path)
    tab.token = json.loads(await tab.fetch("/join", code=lab.code, name=f"S{number}"))["token"]
    tab.attempt = json.loads(await tab.fetch("/play/open", task="load/e0"))["id"]
    await tab.ask(random.Random(number))
    return tab


async def work(tab, chance, end, waits):
    polled = time.monotonic() - chance.uniform(0, POLL_SECONDS)
    while time.monotonic() + (pause := chance.expovariate(1)) < end:
        await asyncio.sleep(pause)
        started = time.monotonic()
        await (tab.fetch("/play/check", attempt=tab.attempt, model=WRONG)
               if chance.random() < 0.1 else tab.ask(chance))
        waits.append(time.monotonic() - started)
        await tab.fetch("/api/lab.me")
        while polled < time.monotonic() - POLL_SECONDS:
            await tab.fetch("/api/lab.me")
            polled += POLL_SECONDS


async def watch(lab):
    tab = await Tab().connect(lab.server.http, lab.token)
    tab.send("GET", "/events/lab.view")
    while await tab.reader.read(1 << 20):
        pass


def loop_endlessly(address, token, attempt, requests):
    """In a process of its own. It sends the largest batches, even once its budget is spent."""
    async def hammer():
        tab = await Tab().connect(address, token)
        end = time.monotonic() + SECONDS
        while time.monotonic() < end:
            await tab.fetch("/play/ask", attempt=attempt, words=["abba" * 5] * 1000)
            requests.value += 1

    async def all_at_once():
        await asyncio.gather(*(hammer() for _ in range(LOOPING_CONNECTIONS)))
    asyncio.run(all_at_once())


def thread_seconds(server):
    """The processor time of the thread that answers every connection."""
    with open(f"/proc/{server.process.pid}/schedstat") as counts:
        return int(counts.read().split()[0]) / 1e9


async def lesson(lab, students, with_loop):
    lecturer = asyncio.create_task(watch(lab))
    started = time.monotonic()
    tabs = await asyncio.gather(*(arrive(lab, number) for number in range(students)))
    joining, waits = time.monotonic() - started, []
    rogue, requests = lab.join("Rogue").open("e0"), multiprocessing.Value("i")
    looping = multiprocessing.Process(
        target=loop_endlessly, args=(lab.server.http, rogue.token, rogue.attempt, requests))
    if with_loop:
        looping.start()
    end, before = time.monotonic() + SECONDS, thread_seconds(lab.server)
    await asyncio.gather(*(work(tab, random.Random(i), end, waits) for i, tab in enumerate(tabs)))
    busy = (thread_seconds(lab.server) - before) / SECONDS
    lecturer.cancel()
    if with_loop:
        looping.join()
    waits.sort()
    return [students, f"{requests.value:,}", f"{joining:.1f} s", f"{len(waits):,}",
            f"{busy:.0%}",
            *(f"{1000 * waits[int(share * (len(waits) - 1))]:.1f} ms" for share in (.5, .99, 1))]


def run(students, with_loop):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        return asyncio.run(lesson(Lab(server, LAB), students, with_loop))


if __name__ == "__main__":
    print_table(["students", "requests from an endless loop", "all asking within", "queries",
                 "server busy", "median wait", "99%", "slowest"],
                (run(300, with_loop) for with_loop in (False, True)))
