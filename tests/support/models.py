"""Model JSON, read and evaluated with none of the product's code."""
import itertools
import json


def converted(sibyl, source, *options):
    """The model JSON of a source, and the notes printed on the way."""
    notes = sibyl.run("convert", source, "converted.json", "--json", *options).stderr
    return json.loads((sibyl.folder / "converted.json").read_text()), notes


def saved(sibyl, name, contents):
    data = contents if isinstance(contents, bytes) else contents.encode()
    (sibyl.folder / name).write_bytes(data)
    return name


def answer(model, word):
    """A DFA's or OBDD's verdict, or a Mealy or Moore machine's outputs."""
    if model["kind"] == "obdd":
        node = model["root"]
        while node > 1:
            variable, *children = model["nodes"][node - 2]
            node = children[int(word[variable])]
        return node == 1
    state = model["initial"]
    outputs = [model["outputs"][state]] if model["kind"] == "moore" else []
    for symbol in map(model["alphabet"].index, word):
        if model["kind"] == "mealy":
            outputs.append(model["outputs"][state][symbol])
        state = model["transitions"][state][symbol]
        if model["kind"] == "moore":
            outputs.append(model["outputs"][state])
    return state in model["accepting"] if model["kind"] == "dfa" else outputs


def as_moore(mealy):
    """The Moore machine whose states are a Mealy state and the output that led to it."""
    states, transitions = {(mealy["initial"], "start"): 0}, []
    queue = list(states)
    for state, _ in queue:
        entered = list(zip(mealy["transitions"][state], mealy["outputs"][state]))
        for pair in entered:
            if pair not in states:
                states[pair] = len(queue)
                queue.append(pair)
        transitions.append([states[pair] for pair in entered])
    return {**mealy, "kind": "moore", "initial": 0, "transitions": transitions,
            "outputs": [output for _, output in queue]}


def as_mealy(moore):
    """Each transition gives the output of the state that it enters."""
    return {**moore, "kind": "mealy",
            "outputs": [[moore["outputs"][state] for state in row] for row in moore["transitions"]]}


def assert_function(model, function, variables):
    assert model["variables"] == variables
    for bits in itertools.product((0, 1), repeat=variables):
        assert answer(model, bits) == bool(function(*bits)), bits


def assert_language(model, alphabet, accepts, longest=6):
    assert model["alphabet"] == sorted(alphabet)
    for length in range(longest + 1):
        for word in itertools.product(alphabet, repeat=length):
            assert answer(model, word) == bool(accepts("".join(word))), word
