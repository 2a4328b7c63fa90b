"""Queries a second through the Python package, over loopback, with the journal on.

One client asks the same 1,000 random words again and again, and then one of them singly. The server
answers and records every repeat.
"""
import random
import tempfile
import time

from support.package import package
from support.programs import Server

BATCH, LENGTH, SECONDS = 1000, 20, 0.7
CASES = [
    ("DFA, words as strings", "dfa:n=1000,k=5", "".join),
    ("DFA, words as lists", "dfa:n=1000,k=5", list),
    ("DFA, 1,000 symbols", "dfa:n=100,k=1000", list),
    ("Mealy, words as lists", "mealy:n=1000,k=5,outputs=4", list),
    ("OBDD, 100 variables, strings", "obdd:n=100,m=100", "".join),
]


def rate(attempt, words):
    asked, start = 0, time.perf_counter()
    while (seconds := time.perf_counter() - start) < SECONDS:
        asked += len(attempt.ask(words))
    return asked / seconds


def measure(client, name, spell):
    attempt = client.open(name)
    task, rng = attempt.task, random.Random(1)
    symbols, length = ("01", task.inputs) if task.kind == "obdd" else (task.alphabet, LENGTH)
    words = [spell(rng.choices(symbols, k=length)) for _ in range(BATCH)]
    return rate(attempt, words), rate(attempt, words[:1])


def main():
    print(f"batches of {BATCH} words of {LENGTH} symbols; the mark is 500,000 queries a second")
    for transport, arguments in ("plain", []), ("TLS", ["--tls"]):
        with tempfile.TemporaryDirectory() as folder, Server(folder, "data", *arguments) as server:
            token_file = server.data / "organiser.token"
            fingerprint = server.info.get("fingerprint") or ""
            organiser = server.organiser.using(SIBYL_FINGERPRINT=fingerprint)
            with package.connect(token_file=token_file) as client:
                for number, (title, source, spell) in enumerate(CASES):
                    organiser.run("target", "add", number, source)
                    batched, single = measure(client, str(number), spell)
                    print(f"{transport:6}{title:30}{batched:11,.0f}/s   singly {single:7,.0f}/s")


if __name__ == "__main__":
    main()
