"""The server's speed on the wire, with the journal on, beside a bare echo and Redis.

load.c asks over loopback, with one request in flight on each connection. Its words have 20 random
symbols, and the target is a DFA of 1,000 states. Redis saves nothing to disk, and redis-benchmark
GETs one key, with as many connections and as deep a pipeline as our batches. The two sides of a
ratio run in turn five times, and their medians are compared.

Memory is the server's peak resident size. Waits are those of four teams that ask single words for
three seconds, while a fifth floods the server.
"""
import contextlib
import csv
import random
import socket
import statistics
import subprocess

from support.hosting import counter, host, player
from support.loading import TOOLS, finish_load, load, loaded_server, port_of, start_load
from support.measure import measured, peak_megabytes, print_table
from support.raw import words

ROUNDS = 5  # of each pair in turn; the medians are compared


@contextlib.contextmanager
def running(command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def redis():
    """Gives a function that measures GETs a second."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])

    def benchmark(test, connections, pipeline, requests):
        printed = subprocess.check_output(
            ["redis-benchmark", "-h", "127.0.0.1", "-p", port, "-t", test, "--csv",
             *map(str, ["-c", connections, "-P", pipeline, "-n", requests])], text=True)
        return float(next(csv.DictReader(printed.splitlines()))["rps"])

    # Debian's redis-tools has the server under another name, and starts no service.
    with running(["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""],
                 executable="redis-check-rdb") as process:
        next(line for line in process.stdout if "Ready to accept" in line)
        benchmark("set", 1, 1, 1)
        yield lambda *shape: benchmark("get", *shape)


def compared(what, mark, ours, theirs):
    pairs = [(ours(), theirs()) for _ in range(ROUNDS)]
    our, their = map(statistics.median, zip(*pairs))
    digits = 0 if our > 1000 else 1
    return what, f"{our:,.{digits}f}", f"{their:,.{digits}f}", f"{our / their:.2f}", mark


def round_trips(server):
    with running([TOOLS / "echo"]) as echo:
        port = echo.stdout.readline().strip()
        yield compared("one round trip in µs, against a libuv echo", "≤ 1.15",
                       lambda: load(server, seconds=1)["median"] * 1e6,
                       lambda: finish_load(start_load(port, seconds=1))["median"] * 1e6)


def rate(server, **options):
    return lambda: load(server, seconds=1, **options)["rate"]


def rates(server):
    server.organiser.run("target", "add", "ten", "dfa:n=1000,k=10")
    with redis() as gets:
        yield compared("words a second in batches of 1,000, against Redis's pipelined GET", "≥ 4",
                       rate(server, words=1000), lambda: gets(1, 1000, 1_500_000))
        yield compared("the same over 10 symbols, not 2", "≥ 4",
                       rate(server, words=1000, target="ten"), lambda: gets(1, 1000, 1_500_000))
        yield compared("single words a second on 50 connections, against Redis's GET", "≥ 1",
                       rate(server, connections=50), lambda: gets(50, 1, 80_000))
    with loaded_server("--tls") as secure:
        yield compared("words a second in batches of 1,000 over TLS, against plaintext", "≥ 0.7",
                       rate(secure, words=1000), rate(server, words=1000))


def logging(server):
    def milliseconds(*options):
        return lambda: measured(server.organiser, "learn", "ten", *options)["wall"] * 1e3

    yield compared("ms to learn (1000, 10) with the client's log on, against off", "≤ 2",
                   milliseconds(), milliseconds("--no-log"))


def speeds():
    with loaded_server() as server:
        for rows in (round_trips, rates, logging):
            yield from rows(server)


def crowds():
    for name, arguments in (("plaintext", []), ("TLS", ["--tls"])):
        with loaded_server(*arguments, teams=50) as server:
            result = load(server, connections=10_000)
            yield name, f"{peak_megabytes(server.process):.0f}", f"{result['rate']:,.0f}"


def flood_batches(server, quiet):
    load(server, server.tokens[:1], connections=200, words=1000, seconds=3)


def flood_large_batches(server, quiet):
    """Over so many symbols that the journal cannot pack them."""
    batch = words([random.randbytes(64) for _ in range(65536)])
    with player(server, server.tokens[0], "wide") as raw:
        while quiet.poll() is None:
            raw.membership(batch)


def flood_hypotheses(server, quiet):
    hypothesis = counter(999_999)
    with player(server, server.tokens[0], "huge") as raw:
        while quiet.poll() is None:
            raw.equivalence(hypothesis)


def neighbours():
    floods = {"nobody": lambda *_: None, "200 connections of batches": flood_batches,
              "batches of 4 MB": flood_large_batches,
              "hypotheses of 999,999 states": flood_hypotheses}
    for name, flood in floods.items():
        with loaded_server(teams=5) as server:
            host(server, "huge", counter(1_000_000), counterexamples="SHORTEST")
            server.organiser.run("target", "add", "wide", "dfa:n=100,k=256")
            row = [name]
            for target in ("free", "rationed"):
                quiet = start_load(port_of(server), server.tokens[1:], target, 4, seconds=3)
                flood(server, quiet)
                result = finish_load(quiet)
                row += [f"{result[key] * 1e3:.2f}" for key in ("p99", "worst")]
            yield row


if __name__ == "__main__":
    print_table(["measure", "sibyld", "baseline", "ratio", "mark"], speeds())
    print_table(["10,000 connections", "peak MB", "words a second"], crowds())
    print_table(["four teams beside", "99th percentile, ms", "worst", "with budgets", "worst"],
                neighbours())
