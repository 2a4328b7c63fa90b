"""Contest files, rulings, rosters, practice tasks and audits."""
import json

from support.contests import TASK, close_and_archive, contest_file, load
from support.hosting import enrol
from support.limits import LIMITS
from trials.protocol import open_many
from trials.table import sized, trial


def with_phases(count):
    return {**contest_file(), "phases": [{"name": f"p{i}"} for i in range(count)]}


def with_cells(count, **category):
    return contest_file(source="dfa:n={n},k=2", grid={"n": list(range(2, count + 2))}, **category)


def with_axes(count):
    axes = "abcdefgh"[:count]
    return contest_file(source="dfa:k=2,n=" + "".join(f"{{{axis}}}" for axis in axes),
                        grid={axis: [1] for axis in axes})


def with_tasks(count):
    file = with_cells(count // 100, targets=100)
    if count % 100:
        file["categories"].append(contest_file(name="rest", targets=count % 100)["categories"][0])
    return file


def play(rig, file):
    """Loads the file, lets a team open its last task, and audits that."""
    rig.organise("contest", "load", rig.write("contest.json", file))
    team = rig.connect(enrol(rig.server))
    team.open(team.call("tasks")[-1]["name"])
    team.ask([[0]])
    assert rig.sibyl("audit", close_and_archive(rig.server))["agrees"]


FILES = {
    "SB_MAX_PHASES": with_phases,
    "SB_MAX_CELLS": with_cells,
    "SB_MAX_AXES": with_axes,
    "SB_MAX_TASKS": with_tasks,
    "SB_MAX_CELL_TARGETS": lambda size: contest_file(targets=size),
    "SB_MAX_CELL_ATTEMPTS": lambda size: contest_file(attempts=size),
    "SB_MAX_WEIGHT": lambda size: contest_file(weight=size),
    "SB_MAX_SPREAD": lambda size: contest_file(spread=size),
    "SB_MAX_EQUIVALENCE_COST": lambda size: contest_file(scoring="queries", equivalence_cost=size),
    "SB_MAX_BUDGET": lambda size: contest_file(budget=size),
    "SB_MAX_BASELINE_MULTIPLE": lambda size: contest_file(budget={"baseline": size}),
    "SB_MAX_PART_NAME": lambda size: {**contest_file({"name": "p" * size}, name="c" * size),
                                      "name": "n" * size},
}
for limit, file_of in FILES.items():
    sized(limit)(lambda rig, size, file_of=file_of: play(rig, file_of(size)))

sized("SB_MAX_BUDGET", "equivalence")(
    lambda rig, size: play(rig, contest_file(scoring="queries", equivalence=size)))


@trial("SB_MAX_CALIBRATION", heavy=True, seconds=60, megabytes=1024)
def calibration(rig, most):
    load(rig.server, contest_file(source="dfa:n={n},k=15", grid={"n": [5000, 100000]},
                                  budget="baseline"))
    team = rig.connect(enrol(rig.server))
    assert team.open("main/dfa-n5000/1").status.task.rules.budget.most < most
    with rig.past():
        assert team.open("main/dfa-n100000/1").status.task.rules.budget.most == most


for case, command in [("announcement", ["announce"]), ("reason", ["void", TASK, "--reason"])]:
    @trial("SB_MAX_REMARK", case)
    def remark(rig, most, command=command):
        load(rig.server, contest_file())
        rig.both(lambda size: rig.organise("contest", *command, "x" * size), most, most + 1)


@trial("SB_MAX_REMARK", "practice")
def practice_settings(rig, most):
    team, rest = practiser(rig), len('{"source":"dfa:n=2,k=2"}')
    rig.both(lambda size: team.call("contest.practice", source=f"dfa:n={'0' * (size - rest)}2,k=2"),
             most, most + 1)


def roster(rig, size):
    rows = "".join(f"team {size}.{i},{i}@example.org\n" for i in range(size))
    return rig.organise("team", "import", rig.write("roster.csv", "team,mail\n" + rows))


@sized("SB_MAX_ROSTER")
def whole_roster(rig, size):
    assert len(roster(rig, size)) == size


@sized("SB_MAX_ROSTER_FILE", heavy=True)
def roster_file(rig, size):
    rig.sibyl("team", "import", rig.write("roster.csv", "team\nowls".ljust(size)), "--dry-run")


def practiser(rig):
    load(rig.server, contest_file({"practice": True}))
    return rig.connect(enrol(rig.server))


def practise(rig, fitting, passing):
    team = practiser(rig)
    rig.both(lambda source: team.open(team.call("contest.practice", source=source)["name"]),
             fitting, passing)


for limit, source in [("SB_MAX_PRACTICE_SIZE", "dfa:n={},k=2"),
                      ("SB_MAX_PRACTICE_INPUTS", "obdd:n=10,m={}")]:
    trial(limit)(lambda rig, most, source=source:
                 practise(rig, source.format(most), source.format(most + 1)))


@trial("SB_MAX_PRACTICE_TRANSITIONS")
def practice_transitions(rig, most):
    assert 5000 * 10 == most == 2381 * 21 - 1
    practise(rig, "dfa:n=5000,k=10", "dfa:n=2381,k=21")


@trial("SB_MAX_PRACTICE_TASKS")
def practice_tasks(rig, most):
    team = practiser(rig)
    rig.both(lambda count: [team.call("contest.practice", source="dfa:n=2,k=2")
                            for _ in range(count)], most, 1)


@trial("SB_MAX_PRACTICE_TOTAL", heavy=True, seconds=30)
def practice_total(rig, most):
    team = practiser(rig)
    large, small = (team.call("contest.practice", source=source, attempts=1000)["name"]
                    for source in ["dfa:n=4999,k=10", "dfa:n=1,k=1"])
    open_many(team, most // 50000, large)
    with rig.refusing():
        team.open(small)


@trial("SB_MAX_FINDINGS")
def findings(rig, most):
    load(rig.server, contest_file())
    roster(rig, most + 1)
    results = close_and_archive(rig.server) / "results.json"
    honest = results.read_text()

    def audit(forged):
        """Its checksum and its table disagree too."""
        stated = json.loads(honest)
        for row in stated["standings"][0]["teams"][:forged - 2]:
            row["score"] = 1.0
        results.write_text(json.dumps(stated))
        return rig.server.organiser.refusal("audit", results.parent)

    assert audit(most).count("mismatch: ") == most
    with rig.past():
        said = audit(most + 1)
    assert said.count("mismatch: ") == most and str(most + 1) in said


for cells in 25, 1000:
    @trial("SB_MAX_STANDINGS", f"of {cells} cells", heavy=True, seconds=30, megabytes=768)
    def standings(rig, most, cells=cells):
        load(rig.server, with_cells(cells, targets=min(100, LIMITS["SB_MAX_TASKS"] // cells)))
        rig.both(lambda size: roster(rig, size), most // cells, 1)
        assert len(rig.connect().call("board")["standings"]["teams"]) == most // cells
        assert rig.sibyl("audit", close_and_archive(rig.server))["agrees"]


@trial("SB_MAX_STANDINGS", "when loading")
def standings_when_loading(rig, most):
    roster(rig, most // 500)
    with rig.refusing():
        rig.organise("contest", "load", rig.write("contest.json", with_cells(501)))
    load(rig.server, with_cells(500))
