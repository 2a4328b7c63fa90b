"""The built programs, as tests and benchmarks run them."""
import json
import os
import signal
import socket
import subprocess
import time
import weakref
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("SIBYL_BUILD", "build")
SIBYL = BUILD / "client" / "sibyl"
SIBYLD = BUILD / "server" / "sibyld"
CORPUS = ROOT.parent / "shared" / "corpus"
PATIENCE = 300  # seconds; only a hang takes this long


def wait_until(condition, what):
    """Gives the first true result."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return result


def read_log(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def reserved(address, owner):
    """HOST:PORT, where a port of 0 becomes a free one that stays `owner`'s while that lives.

    Linux gives no other socket a port that is bound. Since this socket never listens, a server can
    bind the port too, and connections are refused while there is none."""
    host, port = address.rsplit(":", 1)
    if port != "0":
        return address
    holder = socket.socket()
    weakref.finalize(owner, holder.close)
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind((host, 0))
    return f"{host}:{holder.getsockname()[1]}"


class Sibyl:
    """`sibyl`, run in `folder` with only the given settings of its own in the environment."""

    def __init__(self, folder, **settings):
        self.folder = Path(folder)
        self.settings = settings
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("SIBYL_")}
        self.env.update({"XDG_CONFIG_HOME": str(self.folder / ".config"),
                         "XDG_STATE_HOME": str(self.folder / ".state"), **settings})

    def using(self, **settings):
        return Sibyl(self.folder, **{**self.settings, **settings})

    def spawn(self, *arguments, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([SIBYL, *map(str, arguments)], cwd=self.folder, env=self.env,
                                **{**pipes, **options})

    def run(self, *arguments, status=0, **options):
        """Asserts the exit status, unless `status` is None."""
        done = subprocess.run([SIBYL, *map(str, arguments)], cwd=self.folder, env=self.env,
                              capture_output=True, text=True, timeout=PATIENCE, **options)
        assert "Sanitizer" not in done.stderr and "runtime error" not in done.stderr, done.stderr
        assert status is None or done.returncode == status, (done.returncode, done.stderr)
        return done

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def refusal(self, *arguments, status=1, **options):
        """What a command that must fail says."""
        return self.run(*arguments, status=status, **options).stderr


class Server:
    """`sibyld` on free loopback ports, which stay its own while it is stopped."""

    def __init__(self, folder, name="data", *arguments, **options):
        self.folder = Path(folder)
        self.data = self.folder / name
        self.output = self.folder / f"{name}.out"
        self.arguments = [*map(str, arguments)]
        self.options = options  # for Popen
        self.address = self.http = "127.0.0.1:0"
        self.process = None

    def start(self):
        ready = self.data / "server.json"
        ready.unlink(missing_ok=True)
        self.address, self.http = reserved(self.address, self), reserved(self.http, self)
        command = [SIBYLD, "--data", self.data, "--listen", self.address, "--http", self.http]
        with self.output.open("a") as output:
            self.process = subprocess.Popen([*command, *self.arguments], stdout=output,
                                            stderr=output, **self.options)
        wait_until(lambda: ready.exists() or self.process.poll() is not None, "the server")
        assert ready.exists(), self.output.read_text()
        self.info = json.loads(ready.read_text())
        self.address, self.http = self.info["listen"], self.info.get("http", self.http)
        self.token = (self.data / "organiser.token").read_text().strip()
        self.organiser = self.client(self.token)
        return self

    def client(self, token):
        return Sibyl(self.folder, SIBYL_SERVER=self.address, SIBYL_TOKEN=token)

    def team(self, name):
        """Adds a team and gives its client."""
        return self.client(self.organiser.json("team", "add", name)["token"])

    def stop(self, number=signal.SIGTERM):
        process, self.process = self.process, None
        if process:
            process.send_signal(number)
            status = process.wait(PATIENCE)
            assert status == (-number if number == signal.SIGKILL else 0), self.output.read_text()

    def kill(self):
        self.stop(signal.SIGKILL)

    def restart(self):
        self.stop()
        return self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
