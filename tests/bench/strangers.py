"""Teams' delays while a crowd with no token loads a server that speaks TLS.

Four teams ask single words over loopback for three seconds, beside 300 strangers who fetch a large
page or begin handshakes.
"""
import contextlib

from support.loading import finish_load, loaded_server, port_of, start_load
from support.measure import print_table
from support.peers import client_hello, dial, request, reset, status

CROWD = 300


def shake_hands(address, quiet):
    opening = client_hello()
    while quiet.poll() is None:
        crowd = [dial(address) for _ in range(CROWD)]
        for each in crowd:
            each.sendall(opening)
        for each in crowd:
            each.recv(1)
            reset(each)


def fetch_pages(crowd, quiet):
    while quiet.poll() is None:
        for each in crowd:
            each.sendall(request("/board/chart.min.js"))
        for each in crowd:
            status(each)


def rows():
    with loaded_server("--tls", teams=4) as server, contextlib.ExitStack() as held:
        browsers = [held.enter_context(dial(server.http, tls=True)) for _ in range(CROWD)]
        for name, flood in {
                "nobody": lambda quiet: None,
                "large pages": lambda quiet: fetch_pages(browsers, quiet),
                "handshakes over TCP": lambda quiet: shake_hands(server.address, quiet),
                "handshakes over HTTP": lambda quiet: shake_hands(server.http, quiet)}.items():
            quiet = start_load(port_of(server), server.tokens, connections=4, seconds=3,
                               fingerprint=server.info["fingerprint"])
            flood(quiet)
            result = finish_load(quiet)
            yield name, *(f"{result[key] * 1e3:.2f}" for key in ("p99", "worst"))


if __name__ == "__main__":
    print_table([f"four teams beside {CROWD} strangers", "99th percentile, ms", "worst"], rows())
