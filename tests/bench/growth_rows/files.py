"""Every reader and writer, and the commands that work on models."""
from growth_rows import shapes
from growth_rows.frame import LINEAR, SQUARE, Scene, command


def title(shape):
    return shape.__name__.replace("_", " ")


def round_trips(name, usual, source, *extensions):
    """`source` is a generated one, or a function that gives model JSON."""
    def prepare(stage):
        stage.source = "source.json" if callable(source) else stage.fill(source)
        if callable(source):
            stage.write(stage.source, source(stage.n))
    rows = [row for end in extensions for row in (
        command(f"convert {{source}} model{end}", name=f"write {end}"),
        command(f"inspect model{end}", name=f"read {end}"))]
    return Scene(name, usual, rows, prepare, in_order=True)


def read(end, shape, *options, needs=LINEAR):
    return command(" ".join([f"inspect in{end}", *options]), needs,
                   lambda stage: stage.write(f"in{end}", shape(stage.n)),
                   " ".join([f"read {end} ({title(shape)})", *options]))


def expression(shape, needs=LINEAR):
    def spell(stage):
        stage.source = shape(stage.n)
    return command("inspect {source}", needs, spell, f"read {title(shape)}")


def pictures(source):
    """Graphviz's layout is quadratic at best."""
    return [command(f"convert {source} picture{end}", SQUARE, name=f"write {end}")
            for end in (".svg", ".png")]


def write_counters(stage):
    stage.write("counter.json", shapes.counter(stage.n))
    stage.write("longer.json", shapes.counter(stage.n + 1))


SCENES = [
    round_trips("a DFA's states", 10_000, "dfa:n={n},k=3", ".json", ".dot", ".jff"),
    round_trips("a Mealy machine's states", 3_000, "mealy:n={n},k=3,outputs=9", ".json", ".gv",
                ".jff"),
    round_trips("a chain's states", 3_000, shapes.counter, ".json", ".dot", ".jff"),
    round_trips("a DFA's symbols", 3_000, "dfa:n=3,k={n}", ".json", ".dot", ".jff"),
    round_trips("long symbols", 1_000, shapes.long_names, ".json", ".dot", ".jff"),
    round_trips("an OBDD's nodes", 5_000, "obdd:n={n},m=100", ".json", ".dot", ".blif"),
    round_trips("long variables", 5_000, shapes.conjunction, ".json", ".dot", ".blif"),
    Scene("an automaton's file", 5_000, [
        read(".dot", shapes.dot_empty_moves), read(".dot", shapes.dot_one_label),
        read(".dot", shapes.dot_subgraphs), read(".dot", shapes.dot_star),
        read(".jflap", shapes.jflap_one_word)]),
    Scene("a circuit's file", 3_000, [
        read(".blif", shapes.blif_chain), read(".blif", shapes.blif_wide_gate),
        read(".pla", shapes.pla), read(".pla", shapes.pla_outputs, "--output '#0'"),
        read(".bench", shapes.bench_wide_gate), read(".aig", shapes.aig_chain),
        read(".cnf", shapes.cnf_implications), read(".dimacs", shapes.cnf_one_clause)]),
    Scene("a circuit's depth", 600, [
        read(".bench", shapes.bench_chain), read(".bench", shapes.bench_mixed_chain),
        read(".aag", shapes.aag_chain), read(".json", shapes.conjunction, "--order reverse")]),
    # Sifting tries each variable at each level.
    Scene("sifted variables", 30, [read(".blif", shapes.blif_chain, "--order sift", needs=SQUARE)]),
    Scene("an expression", 1_000, [
        expression(shapes.regex_words),
        expression(shapes.regex_options), expression(shapes.regex_subsets),
        expression(shapes.formula_nested), expression(shapes.formula_sum)]),
    # Each of its states is a set of up to n places in the expression.
    Scene("nested stars", 200, [expression(shapes.regex_nested, SQUARE)]),
    Scene("converted states", 10_000, [command("convert mealy:n={n},k=10,outputs=9 model.json")]),
    Scene("a picture's states", 4, pictures("dfa:n={n},k=2")),
    Scene("compared states", 10_000, [
        command("equal dfa:n={n},k=3 dfa:n={n},k=3"),
        command("equal obdd:n={n},m=100 obdd:n={n},m=100"),
        command("equal counter.json longer.json", status=1)], write_counters),
    Scene("minimised nodes", 100, [command("minimize obdd:n={n},m=30 obdd:n={n},m=30", SQUARE)]),
]
