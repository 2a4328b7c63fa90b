"""Models and words, as generated, as files and on a server."""
from support.hosting import counts, host
from trials.table import sized, trial


def loops(alphabet, **more):
    """One state."""
    return {"kind": "dfa", "alphabet": alphabet, "initial": 0,
            "transitions": [[0] * len(alphabet)], **(more or {"accepting": [0]})}


def serve(rig, source):
    """Hosts the source, and hands it in as the answer."""
    name = f"t{rig.charged()[1]}"
    rig.organise("target", "add", name, source)
    assert rig.organise("submit", name, source)["score"] == 100


def round_trip(rig, source):
    rig.sibyl("convert", source, "model.json")
    assert rig.sibyl("equal", source, "model.json")["equal"]


for case, source in [("DFA", "dfa:n={},k=2,seed=1"), ("Mealy", "mealy:n={},k=2,outputs=3,seed=1"),
                     ("OBDD", "obdd:n={},m=1000,seed=1")]:
    @sized("SB_MAX_STATES", case, heavy=True, seconds=30, megabytes=1024)
    def states(rig, size, source=source):
        round_trip(rig, source.format(size))
        serve(rig, source.format(size))


@sized("SB_MAX_STATES", "in a file", heavy=True, megabytes=512)
def states_in_a_file(rig, size):
    ring = {"kind": "dfa", "alphabet": ["a"], "initial": 0, "accepting": [0],
            "transitions": [[(state + 1) % size] for state in range(size)]}
    assert rig.sibyl("inspect", rig.write("ring.json", ring))["size"] == size


@trial("SB_MAX_TRANSITIONS", "hosted", heavy=True, seconds=60, megabytes=2048)
def transitions_hosted(rig, most):
    assert 1000000 * 32 == most == 57041 * 561 - 1
    rig.both(lambda shape: serve(rig, f"mealy:{shape},outputs=65535,seed=1"),
             "n=1000000,k=32", "n=57041,k=561")


@trial("SB_MAX_TRANSITIONS", "in a file", heavy=True, seconds=60, megabytes=3072)
def transitions_in_a_file(rig, most):
    rig.both(lambda shape: round_trip(rig, f"dfa:{shape},seed=1"),
             "n=1000000,k=32", "n=57041,k=561")


@sized("SB_MAX_SYMBOLS", "inputs")
def inputs(rig, size):
    serve(rig, rig.write("wide.json", loops([f"s{i}" for i in range(size)])))


@sized("SB_MAX_SYMBOLS", "outputs")
def outputs(rig, size):
    ring = {"kind": "mealy", "alphabet": ["a"], "initial": 0,
            "transitions": [[(state + 1) % size] for state in range(size)],
            "outputs": [[f"o{state}"] for state in range(size)]}
    rig.organise("target", "add", f"t{size}", rig.write("ring.json", ring))
    assert "o1" in str(rig.organise("ask", f"t{size}", "aa"))


@sized("SB_MAX_VARIABLES")
def variables(rig, size):
    last = {"kind": "obdd", "variables": size, "root": 2, "nodes": [[size - 1, 0, 1]]}
    rig.organise("target", "add", f"t{size}", rig.write("last.json", last))
    assert rig.organise("learn", f"t{size}", "--no-log")["exact"]


@sized("SB_MAX_VARIABLES", "in a circuit")
def variables_in_a_circuit(rig, size):
    assert rig.sibyl("inspect", rig.write("x.cnf", f"p cnf {size} 1\n1 {size} 0\n"))["size"] == 4


@trial("SB_MAX_WORD")
def word(rig, most):
    host(rig.server)
    player = rig.connect()
    player.open("t")
    rig.both(lambda size: player.ask([bytes(size)]), most, most + 1)
    player.ask([bytes(most - 1)])
    player.ask([[0]], continues=[1])
    with rig.refusing():
        player.ask([[0]], continues=[1])
    assert counts(player)[1] == 2 * most


@sized("SB_MAX_NAME")
def name(rig, size):
    serve(rig, rig.write("long.json", loops(["a", "b" * size])))
