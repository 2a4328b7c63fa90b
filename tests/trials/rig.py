"""The two programs under a trial's caps on memory and processor time."""
import contextlib
import functools
import json
import re
import resource
from pathlib import Path

from support import labs, raw
from support.hosting import call
from support.loading import cpu_seconds
from support.programs import PATIENCE, SIBYL, Server, Sibyl
from trials.table import LOWERED

SANITIZED = b"__asan_init" in SIBYL.read_bytes()  # which reserves terabytes, and is slower
STARTING_MEGABYTES = {"client": 256, "server": 1024}  # libraries, stacks and threads' heaps


class Refused(Exception):
    """A command failed in good order."""


class Unfit(Exception):
    """This machine cannot hold the trial."""


class Rig(contextlib.ExitStack):
    def __init__(self, trial, folder):
        super().__init__()
        self.trial, self.folder = trial, Path(folder)
        self.refusal_seconds = None  # of processor time, once the limit has been passed

    def run(self):
        with self:
            self.trial.body(self, self.trial.value)
            assert self.refusal_seconds is not None, "the trial never passed its limit"
            if self.serving:
                self.check_recovery()

    def cap(self, program):
        seconds = self.trial.seconds * (10 if SANITIZED else 1)
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 1))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if not SANITIZED:
            size = (STARTING_MEGABYTES[program] + self.trial.megabytes) << 20
            resource.setrlimit(resource.RLIMIT_AS, (size, size))

    @functools.cached_property
    def server(self):
        trial = self.trial
        limits = [f"--limit={trial.limit}={trial.value}"] if trial.case == LOWERED else []
        return self.enter_context(
            Server(self.folder, "data", *limits, preexec_fn=lambda: self.cap("server")))

    @property
    def serving(self):
        return "server" in vars(self)

    def sibyl(self, *arguments, client=None):
        """What the command prints as JSON."""
        with (client or Sibyl(self.folder)).spawn(
                *arguments, "--json", preexec_fn=lambda: self.cap("client")) as process:
            try:
                printed, said = process.communicate(timeout=PATIENCE * (1 + 2 * self.trial.heavy))
            finally:
                process.kill()
        assert process.returncode in (0, 1, 2), (process.returncode, said[-2000:])
        assert "Sanitizer" not in said and "runtime error" not in said, said
        if process.returncode:
            raise Refused(said)
        return json.loads(printed or "null")

    def organise(self, *arguments):
        return self.sibyl(*arguments, client=self.server.organiser)

    def connect(self, token=None):
        connection = self.enter_context(raw.Raw(self.server.address, token or self.server.token))
        connection.socket.settimeout(PATIENCE)
        return connection

    def write(self, name, contents):
        text = contents if isinstance(contents, str) else json.dumps(contents)
        (self.folder / name).write_text(text)
        return name

    def allow_descriptors(self, count):
        limits = resource.getrlimit(resource.RLIMIT_NOFILE)
        if limits[1] < count:
            raise Unfit(f"it needs {count} open files, and the system allows {limits[1]}")
        resource.setrlimit(resource.RLIMIT_NOFILE, (limits[1], limits[1]))
        self.callback(resource.setrlimit, resource.RLIMIT_NOFILE, limits)

    def seconds(self):
        """Of the processor, for all the programs so far."""
        ended = resource.getrusage(resource.RUSAGE_CHILDREN)
        running = cpu_seconds(self.server.process) if self.serving else 0
        return ended.ru_utime + ended.ru_stime + running

    def charged(self):
        totals = call(self.server, "server.status") if self.serving else {}
        return [totals.get(key, 0) for key in ("teams", "attempts", "membership", "equivalence")]

    @contextlib.contextmanager
    def past(self):
        """What happens past a limit that refuses nothing."""
        started = self.seconds()
        yield
        self.refusal_seconds = self.seconds() - started

    @contextlib.contextmanager
    def refusing(self, says=None):
        """The body must be refused, at no charge, with the limit's value or else `says`."""
        before, value = self.charged(), self.trial.value
        with self.past():
            try:
                yield
            except (Refused, raw.Refused, labs.Refused) as refusal:
                message = str(refusal)
            else:
                raise AssertionError("it was not refused")
        stating = rf"\b({value}|{value / (1 << 20):g} MiB)\b"
        assert re.search(says or stating, message), message[:2000]
        assert self.charged() == before

    def both(self, action, fitting, passing, says=None):
        action(fitting)
        with self.refusing(says):
            action(passing)

    def check_recovery(self):
        """Whatever the server took, it must read back: from its journal, then from a checkpoint."""
        before = self.charged()
        self.server.kill()
        self.server.start().restart()
        assert self.charged() == before
