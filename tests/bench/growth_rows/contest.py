"""A contest that has been played, as its teams, its tasks and its record grow."""
import json
import random

from growth_rows.frame import (FLAT, SQUARE, Row, Scene, command, events, get, next_event, post,
                               repeated)
from growth_rows.hosting import STORED
from support.hosting import counter
from support.raw import Raw, pb, words

TASK = "main/c0/1"


def contest_file(cells):
    return {"name": "growth", "phases": [{"name": "main", "practice": True}], "categories": [
        {"name": f"c{cell}", "source": "dfa:n=20,k=2", "targets": 2, "attempts": 2,
         "budget": 10 ** 6} for cell in range(cells)]}


def play(raw, queries):
    chance = random.Random(1)
    batch = words([chance.choices((0, 1), k=12) for _ in range(min(queries, 1000))])
    for task in raw.call("tasks"):
        raw.open(task["name"])
        for _ in range(queries // len(batch.lengths)):
            raw.membership(batch)
        raw.request(submit=pb.Submit(hypothesis=counter(3)))


def played(stage, teams, cells, queries):
    stage.serve()
    stage.file = contest_file(cells)
    stage.write("contest.json", stage.file)
    stage.write("roster.csv", "team,mail\n" + "".join(
        f"late {i},{i}@example.org\n" for i in range(teams)))
    stage.post("/api/contest.load", file=stage.file)
    roster = [{"name": f"team{i}"} for i in range(teams)]
    for team in stage.post("/api/team.import", teams=roster)["teams"]:
        with Raw(stage.server.address, team["token"]) as raw:
            play(raw, queries)
    stage.clients["team"] = stage.server.client(team["token"])


def change(stage):
    """The standings are kept until the contest changes."""
    stage.post("/api/contest.announce", text="News")


def queries_asked(printed):
    """Each contest draws other targets."""
    return json.loads(printed)[0]["membership"]


VIEWS = [
    *(get(f"/api/{call}", before=change, who="anyone")
      for call in ("contest", "standings", "progress", "board")),
    events("board", change, "anyone"),
    get("/api/board.team", before=change, who="team"),
    post("/api/board.page", before=change, who="team"), get("/api/tasks", who="team"),
    *(command(f"standings {option}".strip(), before=change)
      for option in ("", "--cells", "--csv", "--html board.html")),
    command("contest show"), get("/api/attempt.list")]
AMENDING = [command("contest check contest.json --budgets"),
            post("/api/contest.amend", file=lambda stage: stage.file, reason="Why")]
TEAMS = [
    command("team list"), get("/api/team.list"), command("team import roster.csv --out sent.csv"),
    post("/api/team.import", teams=lambda stage: [{"name": f"new{i}"} for i in range(stage.n)]),
    post("/api/team.add", FLAT, name="two"), post("/api/team.reissue", FLAT, name="two"),
    post("/api/team.revoke", FLAT, name="two"),
    *(post(f"/api/team.{verb}", FLAT, name="team2", reason="Why") for verb in ("unrank", "rank"))]
RULINGS = [
    command("record", FLAT, who="team"),
    *(post(f"/api/contest.{verb}", FLAT) for verb in ("pause", "resume", "freeze", "unfreeze")),
    *(post(f"/api/contest.{verb}", FLAT, task=TASK, reason="Why")
      for verb in ("void", "reinstate")),
    post("/api/contest.grant", FLAT, team="team2", task=TASK, reason="Why"),
    post("/api/contest.practice", FLAT, who="team", source="dfa:n=100,k=5"),
    post("/api/zulu.key", FLAT, who="team", task=TASK),
    command(f"compete {TASK} --again --json", queries_asked, who="team"),
    post("/api/attempt.receipt", FLAT, who="team", task=TASK)]


def ending(close):
    return [command("contest rescore"), close, post("/api/contest.export"),
            command("contest archive archive"), command("audit archive"), *STORED[:2]]


def watched(stage):
    played(stage, 60, 1, 10)
    stage.streams = [stage.enter_context(stage.stream("board", "anyone")) for _ in range(stage.n)]
    for stream in stage.streams:
        next_event(stream)


def tell_watchers(stage):
    change(stage)
    for stream in stage.streams:
        next_event(stream)


def write_contest(stage):
    stage.serve()
    stage.write("contest.json", contest_file(stage.n))


SCENES = [
    Scene("teams", 60, [*VIEWS, *AMENDING[1:], *RULINGS, *TEAMS, *ending(command("contest close"))],
          lambda stage: played(stage, stage.n, 3, 10), in_order=True),
    Scene("cells", 16, [*VIEWS, *AMENDING, *ending(post("/api/contest.close"))],
          lambda stage: played(stage, 6, stage.n, 10), in_order=True),
    Scene("an attempt's queries", 10_000, ending(command("contest close")),
          lambda stage: played(stage, 6, 2, stage.n), in_order=True),
    # The reply to each lists them all.
    Scene("announcements", 100, [
        repeated(post("/api/contest.announce", text="News {i}"), SQUARE), *VIEWS[:4],
        *STORED[:2]], lambda stage: played(stage, 6, 2, 10), in_order=True),
    Scene("practice tasks", 100, [
        repeated(post("/api/contest.practice", who="team", source="dfa:n=9,k=2")),
        get("/api/tasks", who="team"), STORED[1]],
        lambda stage: played(stage, 1, 1, 10), in_order=True),
    Scene("watchers", 60, [Row("GET /events/board, a change for each", tell_watchers)], watched),
    Scene("cells to load", 100, [command("contest load contest.json")], write_contest),
]
