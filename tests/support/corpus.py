"""The rows of the corpus's table of right answers."""
import csv

from support.programs import CORPUS, Sibyl


def corpus_rows():
    """Each row also has `source`: the arguments that name its target."""
    if not CORPUS.is_dir():
        return []
    with (CORPUS / "expected.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    for row in rows:
        picked = [] if row["output"] == "-" else ["--output", row["output"]]
        row["source"] = [CORPUS / row["file"], *picked]
    return rows


def learn_hosted(server, team, row, name, run=Sibyl.json):
    """Hosts a row's target and learns it over TCP; gives `learn`'s JSON."""
    server.organiser.run("target", "add", name, *row["source"])
    result = run(team, "learn", name, "--no-log", "--out", "learned.json")
    assert result["exact"] and result["size"] == int(row["size"]), (row, result)
    team.run("equal", *row["source"], "learned.json")
    return result
