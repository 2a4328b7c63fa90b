"""What durable budgets cost, and how long a restart takes.

Sixty teams ask over loopback, as in serving.py. The baseline is a loop that only appends a record
and syncs it. A restart is timed until the server is ready, with 100 million queries recorded.
"""
import os
import time

from support.hosting import call
from support.loading import load, loaded_server
from support.measure import print_table

TEAMS = 60
RECORDED = 100_000_000


def one_sync_a_query(folder):
    """The rate of a loop that does nothing but append a record and sync it."""
    file = os.open(folder / "baseline", os.O_WRONLY | os.O_CREAT)
    started, count = time.perf_counter(), 0
    while time.perf_counter() < started + 2:
        os.write(file, bytes(80))
        os.fdatasync(file)
        count += 1
    os.close(file)
    return count / (time.perf_counter() - started)


def rates():
    with loaded_server(teams=TEAMS) as server:
        baseline = one_sync_a_query(server.folder)
        syncs = call(server, "server.status")["syncs"]
        result = load(server, target="rationed", connections=TEAMS)
        single, syncs = result["rate"], call(server, "server.status")["syncs"] - syncs
        yield ("single words that share a sync", f"{result['requests'] / syncs:.1f}", 1,
               f"{result['requests'] / syncs:.1f}")
        yield ("single words a second, against one sync a query", f"{single:,.0f}",
               f"{baseline:,.0f}", f"{single / baseline:.1f}")
        free, rationed = (load(server, target=target, connections=TEAMS, words=1000)["rate"]
                          for target in ("free", "rationed"))
        yield ("words a second in batches, against no waiting for syncs", f"{rationed:,.0f}",
               f"{free:,.0f}", f"{rationed / free:.2f}")


def restarts():
    with loaded_server(teams=TEAMS) as server:
        load(server, target="rationed", connections=TEAMS, words=1000, requests=RECORDED // 1000,
             seconds=300)
        for how, stop in (("SIGKILL", server.kill), ("SIGTERM", server.stop)):
            status = call(server, "server.status")
            stop()
            started = time.perf_counter()
            server.start()
            seconds = time.perf_counter() - started
            assert call(server, "server.status")["membership"] == RECORDED
            yield how, f"{RECORDED:,}", f"{status['journal_bytes'] / 1e6:,.0f}", f"{seconds:.2f}"


if __name__ == "__main__":
    print_table([f"{TEAMS} teams with budgets", "sibyld", "baseline", "ratio"], rates())
    print_table(["restart after", "recorded queries", "journal MB", "seconds"], restarts())
