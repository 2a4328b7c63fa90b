"""One job through each of a team's routes: plain TCP, TLS, `compete`, and Zulu's HTTP calls.

Times are the best of three, over loopback and with no log. Over HTTP, one connection asks 3,000
distinct words in turn.
"""
import http.client
import itertools
import ssl
import tempfile
import time

from support.measure import measured, print_table
from support.programs import Server

SOURCES = ["dfa:n=1000,k=10,seed=1", "dfa:n=10000,k=10,seed=1", "obdd:n=100,m=3200,seed=1"]
ROUNDS, HTTP_WORDS = 3, 3000


def compete_seconds(client, name):
    started = time.perf_counter()
    client.run("compete", name, "--again", "--no-log")
    return time.perf_counter() - started


def learning_rows(plain, secure):
    for name, source in enumerate(SOURCES):
        for client in plain, secure:
            client.run("target", "add", name, source)
        runs = [(measured(plain, "learn", name, "--no-log")["wall"],
                 measured(secure, "learn", name, "--no-log")["wall"],
                 compete_seconds(plain, name)) for _ in range(ROUNDS)]
        base, tls, compete = map(min, zip(*runs))
        yield source, f"{base:.3f} s", f"{tls / base:.2f}x", f"{compete / base:.2f}x"


def http_rate(client, connection):
    path = f"/zulu/oracle.php?problem={client.json('zulu-key', 0)['key']}&word="
    words = itertools.islice(itertools.product("abc", repeat=10), HTTP_WORDS)  # a repeat is free
    started = time.perf_counter()
    for word in words:
        connection.request("GET", path + "".join(word))
        assert connection.getresponse().read() in (b"Yes", b"No")
    return f"{HTTP_WORDS / (time.perf_counter() - started):,.0f}"


def main():
    with (tempfile.TemporaryDirectory() as folder, Server(folder, "plain") as plain,
          Server(folder, "secure", "--tls") as secure):
        pinned = secure.organiser.using(SIBYL_FINGERPRINT=secure.info["fingerprint"])
        print_table(["target", "learn", "over TLS", "compete"],
                    learning_rows(plain.organiser, pinned))
        host, port = secure.http.split(":")
        context = ssl.create_default_context(cadata=ssl.get_server_certificate((host, int(port))))
        https = http.client.HTTPSConnection(secure.http, context=context)
        print_table(["oracle.php, one connection", "words a second"], [
            ("HTTP", http_rate(plain.organiser, http.client.HTTPConnection(plain.http))),
            ("HTTPS", http_rate(pinned, https))])


if __name__ == "__main__":
    main()
