"""Public files, against their known answers. tests/bench/corpus.py learns the large ones too."""
import pytest

from support.corpus import corpus_rows, learn_hosted

ROWS = corpus_rows()
FIRST_OF_EACH_FILE = list({row["file"]: row for row in reversed(ROWS)}.values())
WRITTEN = {"dfa": ("dot", "jff"), "mealy": ("dot", "jff"), "obdd": ("dot", "blif")}


def for_each(rows):
    return pytest.mark.parametrize("row", rows, ids=[f"{r['file']}:{r['output']}" for r in rows])


@for_each(ROWS)
def test_known_answers(sibyl, row):
    facts = sibyl.json("inspect", *row["source"])
    for key in ("kind", "inputs", "size", "satisfying"):
        assert str(facts.get(key, "-")) == row[key], key


@for_each(FIRST_OF_EACH_FILE)
def test_written_formats_read_back_equal(sibyl, row):
    for extension in WRITTEN[row["kind"]]:
        sibyl.run("convert", *row["source"], f"x.{extension}")
        sibyl.run("equal", *row["source"], f"x.{extension}")


def test_small_targets_are_hosted_and_learned_exactly(corpus, server):
    team = server.team("learners")
    for number, row in enumerate(FIRST_OF_EACH_FILE):
        if int(row["size"]) <= 200:
            learn_hosted(server, team, row, f"target-{number}")
