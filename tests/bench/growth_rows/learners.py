"""Every learner and tester, against the symbols that it asks."""
import json

from growth_rows.frame import SQUARE, Scene, command
from support import mealy_shapes, obdd_shapes

IN_PLACE = ["lstar", "rivest-schapire", "kv", "ttt"]
ALONE = "--no-equivalence"


def symbols(printed):
    return json.loads(printed)["symbols"]


def symbols_a_state(printed):
    """For what goes over all that it has asked, or over its whole hypothesis, for each state."""
    return symbols(printed) * json.loads(printed)["size"]


def learning(source, algorithms, options="", needs=symbols):
    seeded = f"{source},seed=1" if ":" in source else source
    return [command(f"learn --local {seeded} --algorithm {name} {options} --json", needs,
                    name=f"{source.replace('{n}', 'N')} --algorithm {name} {options}".strip())
            for name in algorithms]


def shaped(name, make, usual, *rows):
    return Scene(name, usual, [row for some in rows for row in some],
                 lambda stage: stage.write("shape.json", make(stage.n)))


def mealy(name, inputs):
    return lambda n: mealy_shapes.shape(name, n, inputs)


def dfa(name, inputs):
    """A Mealy shape's transitions, with one state accepting."""
    def make(n):
        model = {**mealy_shapes.shape(name, n, inputs), "kind": "dfa", "accepting": [n - 1]}
        del model["outputs"]
        return model
    return make


DFA, MEALY = "dfa:n={n},k=3", "mealy:n={n},k=3,outputs=3"
WIDE_DFA, WIDE_MEALY = "dfa:n=50,k={n}", "mealy:n=50,k={n},outputs=3"
SHAPE = "shape.json"

SCENES = [
    Scene("states", 2_000, [*learning(DFA, [*IN_PLACE, "wide"]),
                            *learning(MEALY, [*IN_PLACE, "hunch"])]),
    Scene("states, no equivalence queries", 500, [
        *learning(DFA, ["frugal", "zulu-baseline"], ALONE), *learning(MEALY, ["hunch"], ALONE)]),
    Scene("states, all worked out anew for each", 100, [
        *learning(DFA, ["kv-classic", "balle1", "balle2"], needs=symbols_a_state),
        *learning(MEALY, ["kv-classic", "lsharp"], needs=symbols_a_state),
        *(row for tester in ["guided", "hybrid-ads", "random-wp", "random-words", "w", "wp",
                             "balle1", "balle2"]
          for row in learning(DFA, ["kv"], f"--tester {tester}", symbols_a_state))]),
    Scene("symbols", 50, [*learning(WIDE_DFA, [*IN_PLACE, "kv-classic", "wide"]),
                          *learning(WIDE_DFA, ["frugal", "zulu-baseline", "balle1"], ALONE),
                          *learning(WIDE_MEALY, ["kv", "ttt", "hunch"])]),
    Scene("symbols, each for each transition", 10, [
        *learning(WIDE_MEALY, ["lstar", "rivest-schapire"]),
        *learning(WIDE_MEALY, ["lsharp"], needs=SQUARE),
        *learning(WIDE_DFA, ["balle2"], needs=SQUARE)]),
    shaped("states of a DFA's lock", dfa("lock", 3), 25,
           learning(SHAPE, ["lstar", "rivest-schapire", "kv", "wide"]),
           learning(SHAPE, ["ttt"], needs=symbols_a_state)),
    shaped("states of a DFA's counter", dfa("counter", 3), 40,
           learning(SHAPE, [*IN_PLACE[1:], "wide"])),
    shaped("states of a DFA's shift register", dfa("queue", 2), 101,
           learning(SHAPE, [*IN_PLACE, "wide"])),
    shaped("states of a Mealy lock", mealy("lock", 3), 10, learning(SHAPE, IN_PLACE),
           learning(SHAPE, ["hunch"], needs=symbols_a_state)),
    shaped("states of a Mealy counter", mealy("counter", 3), 30,
           learning(SHAPE, ["kv", "ttt", "hunch"])),
    *(shaped(f"states of a {name} Mealy machine", mealy(name, inputs), 300,
             learning(SHAPE, ["kv"]), learning(SHAPE, ["hunch"], needs=needs))
      for name, inputs, needs in [("quiet", 4, symbols), ("brittle", 8, symbols),
                                  ("tree", 3, SQUARE)]),
    Scene("nodes", 100, [*learning("obdd:n={n},m=3200", ["qlearn", "thrifty"]),
                         *learning("obdd:n={n},m=3200", ["thrifty"], ALONE),
                         *learning("obdd:n={n},m=30", ["qlearn", "dfalearn"])]),
    Scene("nodes, tried on each other's suffixes", 30,
          learning("obdd:n={n},m=30", ["gavalda-guijarro"], needs=symbols_a_state)),
    Scene("nodes of a dense OBDD", 2_000, learning("obdd:n={n},m=30", ["thrifty"])),
    Scene("variables", 10_000, [*learning("obdd:n=100,m={n}", ["qlearn", "thrifty"]),
                                *learning("obdd:n=100,m={n}", ["thrifty"], ALONE)]),
    Scene("variables, with states for each", 100,
          learning("obdd:n=30,m={n}", ["dfalearn", "gavalda-guijarro"])),
    shaped("variables of a parity", obdd_shapes.parity, 100,
           learning(SHAPE, ["qlearn", "thrifty"])),
    shaped("variables of a comparison", lambda m: obdd_shapes.comparator(m // 2, "="), 100,
           learning(SHAPE, ["qlearn", "thrifty"])),
]
