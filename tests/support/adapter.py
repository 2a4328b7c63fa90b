"""A live system for tests and benchmarks: it plays a model's JSON, with the faults asked for.

The line RESET resets it."""
import argparse
import json
import os
import random
import socketserver
import sys
import time


def read_options():
    parser = argparse.ArgumentParser()
    parser.add_argument("model")
    parser.add_argument("--tally", help="gains an R for each reset, and an S for each other line")
    parser.add_argument("--delay", type=float, default=0, help="seconds a line")
    parser.add_argument("--noise", type=float, default=0, help="the share of wrong outputs")
    parser.add_argument("--once", action="store_true", help="noise hits no word a second time")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--glitch", type=int, nargs="+", default=[], help="the steps that go wrong")
    parser.add_argument("--coin", help="a word whose last output is left to chance")
    parser.add_argument("--no-reset", action="store_true", help="acknowledge RESET, and ignore it")
    parser.add_argument("--after", help="WORD=ACTION, where the action is Python, run at that word")
    parser.add_argument("--hold", help="a file; if it exists, hang at the step that it gives")
    parser.add_argument("--port", type=int, help="serve on loopback")
    return parser.parse_args()


class Player:
    def __init__(self, options):
        self.options = options
        with open(options.model) as file:
            self.model = json.load(file)
        self.symbols = {name: i for i, name in enumerate(self.model.get("alphabet", []))}
        self.random = random.Random(f"{options.seed} {os.environ.get('SIBYL_JOB')}")
        self.tally = options.tally and open(options.tally, "ab", buffering=0)
        self.state, self.word, self.steps = self.model.get("initial"), [], 0
        self.garbled = set()
        outputs = self.model.get("outputs", "01")
        rows = outputs if self.model["kind"] == "mealy" else [outputs]
        self.outputs = sorted({output for row in rows for output in row})
        self.coin = options.coin and self.transition(options.coin.split())
        self.hold = options.hold and os.path.exists(options.hold) and int(open(options.hold).read())
        self.trigger, _, self.action = (options.after or "").partition("=")

    def run(self, word):
        state = self.model["initial"]
        for symbol in word:
            state = self.model["transitions"][state][self.symbols[symbol]]
        return state

    def transition(self, word):
        return self.run(word[:-1]), word[-1]

    def verdict(self, line):
        if self.model["kind"] == "dfa":
            return str(int(self.run(line.replace(" ", "")) in self.model["accepting"]))
        node = self.model["root"]
        while node > 1:
            variable, *children = self.model["nodes"][node - 2]
            node = children[int(line[variable])]
        return str(node)

    def step(self, line):
        if self.model["kind"] in ("dfa", "obdd"):
            return self.verdict(line)
        before, symbol = self.state, self.symbols[line]
        self.state = self.model["transitions"][before][symbol]
        if (before, line) == self.coin:
            return self.random.choice(["heads", "tails"])
        outputs = self.model["outputs"]
        return outputs[self.state] if self.model["kind"] == "moore" else outputs[before][symbol]

    def reset(self):
        if not self.options.no_reset:
            self.state, self.word = self.model.get("initial"), []
        return self.model["outputs"][self.state] if self.model["kind"] == "moore" else "ok"

    def reply(self, line):
        if self.tally:
            self.tally.write(b"R" if line == "RESET" else b"S")
        if self.options.delay:
            time.sleep(self.options.delay)
        if line == "RESET":
            return self.reset()
        self.steps += 1
        if self.steps == self.hold:
            with open(f"{self.options.hold}.new", "w") as file:
                file.write(str(os.getpid()))
            os.rename(file.name, f"{self.options.hold}.held")  # so that it is never seen empty
            time.sleep(3600)
        if self.action or self.options.once:
            self.word.append(line)
        if self.action and " ".join(self.word) == self.trigger:
            exec(self.action)
        output = self.step(line)
        if self.steps in self.options.glitch or self.is_garbled():
            return self.random.choice([o for o in self.outputs if o != output])
        return output

    def is_garbled(self):
        if self.random.random() >= self.options.noise or tuple(self.word) in self.garbled:
            return False
        if self.options.once:
            self.garbled.add(tuple(self.word))
        return True

    def serve(self, source, sink):
        for line in source:
            sink.write(self.reply(line.decode().rstrip("\n")).encode() + b"\n")
            sink.flush()


def main():
    options = read_options()
    if not options.port:
        return Player(options).serve(sys.stdin.buffer, sys.stdout.buffer)

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            Player(options).serve(self.rfile, self.wfile)

    socketserver.ThreadingTCPServer.allow_reuse_address = True
    with socketserver.ThreadingTCPServer(("127.0.0.1", options.port), Handler) as server:
        print("ready", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
