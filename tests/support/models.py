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
    """A DFA's or OBDD's verdict, or a Mealy machine's outputs."""
    if model["kind"] == "obdd":
        node = model["root"]
        while node > 1:
            variable, *children = model["nodes"][node - 2]
            node = children[int(word[variable])]
        return node == 1
    state, outputs = model["initial"], []
    for symbol in map(model["alphabet"].index, word):
        if model["kind"] == "mealy":
            outputs.append(model["outputs"][state][symbol])
        state = model["transitions"][state][symbol]
    return outputs if model["kind"] == "mealy" else state in model["accepting"]


def assert_function(model, function, variables):
    assert model["variables"] == variables
    for bits in itertools.product((0, 1), repeat=variables):
        assert answer(model, bits) == bool(function(*bits)), bits


def assert_language(model, alphabet, accepts, longest=6):
    assert model["alphabet"] == sorted(alphabet)
    for length in range(longest + 1):
        for word in itertools.product(alphabet, repeat=length):
            assert answer(model, word) == bool(accepts("".join(word))), word
