"""Generated targets, each with the counting that `inspect` does."""
from growth_rows.frame import SQUARE, Scene, command


def inspected(*sources, **options):
    return [command(f"inspect {source}", **options) for source in sources]


def spread(stage):
    stage.m = stage.n // 10


SCENES = [
    Scene("states", 10_000, inspected(
        "dfa:n={n},k=1", "dfa:n={n},k=2", "dfa:n={n},k=10", "mealy:n={n},k=2,outputs=2",
        "mealy:n={n},k=10,outputs=1000")),
    Scene("symbols", 5_000, inspected(
        "dfa:n=20,k={n}", "mealy:n=20,k={n},outputs=3", "mealy:n=1000,k=10,outputs={n}")),
    Scene("nodes", 10_000, inspected(
        "obdd:n={n},m=30", "obdd:n={n},m=1000", "obdd:n={n},m=100000", "theorem1:n={n},m=100000")),
    Scene("variables", 10_000, inspected("obdd:n=100,m={n}", "obdd:n=10000,m={n}")),
    # Each node's count of assignments has a bit for each variable.
    Scene("nodes, ten a variable", 100_000, inspected("obdd:n={n},m={m}", needs=SQUARE), spread),
]
