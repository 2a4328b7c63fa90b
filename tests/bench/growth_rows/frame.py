"""Scenes, rows, and what a row costs."""
import contextlib
import functools
import http.client
import json
import os
import re
import shlex
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Optional, Union

from support.measure import peak_megabytes
from support.programs import SIBYL, Server, Sibyl

FACTOR = 10
LEAST_SECONDS = 0.001  # less than this cannot be told from noise
FLAT, LINEAR, SQUARE = 0, 1, 2


@dataclass
class Row:
    """`needs` is the power of the size that the job needs, or else a function from the action's
    result to the amount of work. `before` is not measured."""
    name: str
    action: Callable
    needs: Union[float, Callable] = LINEAR
    before: Optional[Callable] = None
    is_one_request: bool = False


@dataclass
class Scene:
    """`name` says what grows. Under `in_order`, a row needs those before it to have run."""
    name: str
    usual: int
    rows: list
    prepare: Optional[Callable] = None
    in_order: bool = False


@dataclass
class Cost:
    client: float = 0
    server: float = 0
    loop: float = 0
    megabytes: float = 0  # a command's peak, or the rise in the server's
    work: float = 1

    @property
    def seconds(self):
        return max(self.client + self.server, LEAST_SECONDS)


class Stage(contextlib.ExitStack):
    """A scene at the size `n`. Rows name its attributes in braces; `clients` are who may act."""

    def __init__(self, n):
        super().__init__()
        self.n = n
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.clients = {"organiser": Sibyl(self.folder), "anyone": Sibyl(self.folder)}
        self.server = None
        self.cost = Cost()

    def serve(self):
        self.server = self.enter_context(Server(self.folder))
        self.clients["organiser"] = self.server.organiser
        self.http = http.client.HTTPConnection(self.server.http)
        self.callback(self.http.close)

    def write(self, name, content):
        """Bytes or text as they are, and anything else as JSON."""
        text = content if isinstance(content, (str, bytes)) else json.dumps(content)
        (self.folder / name).write_bytes(text.encode() if isinstance(text, str) else text)

    def fill(self, value):
        if callable(value):
            return value(self)
        return value.format_map(vars(self)) if isinstance(value, str) else value

    def run(self, *arguments, who="organiser", status=0, typed=""):
        """What a command prints. It is started by `time`, as a child of this process would have
        this one's memory in its peak."""
        self.write("typed", typed)
        with open(self.folder / "typed") as keys, open(self.folder / "notes", "w+") as notes, \
                subprocess.Popen(["time", "-qf%M", "-opeak", SIBYL, *map(str, arguments)],
                                 cwd=self.folder, env=self.clients[who].env, stdin=keys,
                                 stdout=subprocess.PIPE, stderr=notes) as process:
            printed = process.stdout.read()
            _, ending, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(ending)
        assert process.returncode == status, (self.folder / "notes").read_text()
        self.cost.client += usage.ru_utime + usage.ru_stime
        self.cost.megabytes = int((self.folder / "peak").read_text()) / 1024
        return printed

    def headers(self, who):
        token = self.clients[who].settings.get("SIBYL_TOKEN")
        return {"Authorization": f"Bearer {token}"} if token else {}

    def fetch(self, path, body=None, who="organiser"):
        """The reply to a POST of `body`, or with none to a GET."""
        self.http.request("GET" if body is None else "POST", path,
                          None if body is None else json.dumps(body).encode(), self.headers(who))
        response = self.http.getresponse()
        reply = response.read()
        assert response.status == 200, (path, reply)
        return reply

    @contextlib.contextmanager
    def stream(self, call, who):
        with contextlib.closing(http.client.HTTPConnection(self.server.http)) as connection:
            connection.request("GET", f"/events/{call}", headers=self.headers(who))
            with connection.getresponse() as response:
                yield response

    def post(self, path, /, who="organiser", **body):
        return json.loads(self.fetch(path, body, who))


def next_event(stream):
    return next(line for line in stream if line.startswith(b"data:"))


def shown(template):
    return re.sub(r"\{(.*?)\}", lambda field: field[1].upper(), template)


def command(line, needs=LINEAR, before=None, name=None, typed="", **options):
    def action(stage):
        return stage.run(*map(stage.fill, shlex.split(line)), typed=stage.fill(typed), **options)
    return Row(name or f"sibyl {shown(line)}", action, needs, before)


def get(path, needs=LINEAR, before=None, who="organiser"):
    return Row(f"GET {shown(path)}", lambda stage: stage.fetch(stage.fill(path), None, who), needs,
               before, True)


def events(call, before=None, who="organiser"):
    """A stream, as far as its first event."""
    def action(stage):
        with stage.stream(call, who) as stream:
            next_event(stream)
    return Row(f"GET /events/{call}", action, LINEAR, before, True)


def post(path, /, needs=LINEAR, before=None, who="organiser", keep=None, **body):
    """The stage's attribute `keep` gets the reply."""
    def action(stage):
        reply = stage.post(path, who, **{key: stage.fill(value) for key, value in body.items()})
        if keep:
            setattr(stage, keep, reply)
    return Row(f"POST {path}", action, needs, before, True)


def repeated(row, needs=LINEAR):
    """The row n times over, which shows a cost that rises with each. `{i}` counts them."""
    def action(stage):
        for stage.i in range(stage.n):
            row.action(stage)
    return Row(f"{row.name} for each", action, needs, row.before)


def server_seconds(server):
    """The processor time of the whole process, and of the thread that answers connections."""
    pid = server.process.pid
    whole = time.clock_gettime(~pid << 3 | 2)  # as clock_getcpuclockid numbers it
    return whole, int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9


def settled_seconds(server):
    """The same, once the server has finished what it does after a reply."""
    last = None
    while (now := server_seconds(server)) != last:
        last = now
        time.sleep(0.003)
    return now


@contextlib.contextmanager
def watching(stage, cost):
    """A row may put a new server in the old one's place, which then has cost all that it used."""
    process, before = stage.server.process, settled_seconds(stage.server)
    Path(f"/proc/{process.pid}/clear_refs").write_text("5")  # starts the peak afresh
    resident = peak_megabytes(process)
    yield
    server = stage.server
    if server.process is not process:
        before, resident = (0, 0), 0
    cost.server, cost.loop = (now - then for now, then in zip(settled_seconds(server), before))
    cost.megabytes = max(cost.megabytes, peak_megabytes(server.process) - resident)


@functools.lru_cache
def start_up():
    """What any command costs, which would hide the growth of a quick one."""
    with Stage(0) as stage:
        costs = []
        for _ in range(9):
            stage.cost = Cost()
            stage.run("--version")
            costs.append(stage.cost)
    return min(costs, key=lambda cost: cost.client)


def cost_of(row, stage):
    if stage.server:  # it drops a connection that has been idle
        stage.http.close()
        stage.http.connect()
    if row.before:
        row.before(stage)
    cost = stage.cost = Cost()
    with watching(stage, cost) if stage.server else contextlib.nullcontext():
        result = row.action(stage)
        cost.client = max(0, cost.client - start_up().client)
        cost.megabytes = max(0, cost.megabytes - start_up().megabytes)
    cost.work = row.needs(result) if callable(row.needs) else stage.n ** row.needs
    stage.cost = Cost()  # so that what runs between rows is charged to none
    return cost


def measure(scene, rows, size):
    """The costs of some of a scene's rows."""
    needed = scene.rows[:scene.rows.index(rows[-1]) + 1] if scene.in_order else rows
    with Stage(size) as stage:
        if scene.prepare:
            scene.prepare(stage)
        costs = [cost_of(row, stage) for row in needed]
    return [cost for row, cost in zip(needed, costs) if row in rows]
