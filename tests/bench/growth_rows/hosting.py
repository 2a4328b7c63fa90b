"""A server with hosted targets, as they, their attempts, queries and alphabets grow."""
import json
import random

from growth_rows.frame import FLAT, Row, Scene, command, get, post
from support.hosting import host, player
from support.programs import Server
from support.raw import pb, words


def serve_team(stage):
    stage.serve()
    stage.clients["team"] = stage.server.team("owls")
    stage.token = stage.clients["team"].settings["SIBYL_TOKEN"]


def host_targets(stage):
    serve_team(stage)
    for number in range(stage.n):
        host(stage.server, f"t{number}")


def open_attempts(stage):
    serve_team(stage)
    host(stage.server)
    with player(stage.server, stage.token) as raw:
        for _ in range(stage.n):
            raw.ask([[0, 1]])
            raw.request(finish=pb.Empty())
            raw.open("t", "NEW")


def asked(batch_size):
    def prepare(stage):
        serve_team(stage)
        host(stage.server)
        chance = random.Random(1)
        batch = words([chance.choices((0, 1), k=20) for _ in range(batch_size)])
        with player(stage.server, stage.token) as raw:
            for _ in range(stage.n // batch_size):
                raw.membership(batch)
    return prepare


def with_model(source):
    def prepare(stage):
        serve_team(stage)
        stage.run("convert", stage.fill(source), "model.json")
        stage.model = json.loads((stage.folder / "model.json").read_text())
    return prepare


def with_long_word(stage):
    serve_team(stage)
    stage.run("target", "add", "t", "mealy:n=100,k=2,outputs=2")
    stage.word = "ab" * (stage.n // 2)


def with_zulu_keys(stage):
    serve_team(stage)
    host(stage.server)
    roster = [{"name": f"team{i}"} for i in range(stage.n)]
    for team in stage.post("/api/team.import", teams=roster)["teams"]:
        stage.clients["team"] = stage.server.client(team["token"])
        zulu_key(stage)


def restore(stage):
    """The restored server takes the place of the scene's."""
    stage.server = stage.enter_context(Server(stage.folder, "restored", "--restore",
                                              stage.folder / "saved"))


def restart(stage):
    """The new process has used nothing but the start."""
    stage.server.kill()
    stage.server.start()


def zulu_key(stage):
    stage.key = stage.post("/api/zulu.key", "team", task="t")["key"]
    stage.labels = "Y" * 1800


def zulu(parameter, needs=FLAT):
    return get(f"/zulu/oracle.php?problem={{key}}&{parameter}", needs, zulu_key, "anyone")


ADD = command("target add t model.json")
OPEN = post("/play/open", FLAT, who="team", keep="attempt", task="t")
STORED = [command("backup saved"), Row("sibyld (a restart)", restart), command("server prune")]
RECORD = [command("record", who="team"),
          post("/api/attempt.record", who="team", attempt=1)]


def opened(stage):
    return stage.attempt["id"]


def ask(*typed):
    return post("/play/ask", FLAT, who="team", attempt=opened,
                words=lambda stage: [stage.fill(word) for word in typed])


SCENES = [
    Scene("hosted targets", 100, [
        command("target list"), get("/api/target.list"), command("tasks", who="team"),
        get("/api/tasks", who="team"), command("status t1", FLAT, who="team"),
        command("target add new dfa:n=100,k=5", FLAT),
        post("/api/target.remove", FLAT, name="t2"),
        command("compete --no-log", who="team"), *STORED], host_targets),
    Scene("attempts", 500, [
        get("/api/attempt.list"), get("/api/attempt.list?team=owls&task=t"),
        command("status t", FLAT, who="team"), command("tasks", FLAT, who="team"),
        command("learn t --no-log", FLAT, who="team"),
        get("/api/server.status", FLAT), get("/metrics", FLAT), RECORD[0], *STORED], open_attempts),
    Scene("recorded queries", 20_000, RECORD, asked(1000)),
    Scene("stored queries", 1_000_000, [
        post("/api/backup", keep="export"),
        post("/api/export.read", file="{export[file]}"),
        post("/api/export.remove", file="{export[file]}"), *STORED,
        post("/api/journal.prune", FLAT), Row("sibyld --restore", restore)],
        asked(1000), in_order=True),
    Scene("single queries", 3_000, [*RECORD, *STORED], asked(1)),
    Scene("a hosted DFA's states", 10_000, [
        ADD, command("status t", FLAT, who="team"), command("ask t abc", FLAT, who="team"), OPEN,
        ask("abc"), zulu("word=abc"),
        command("submit t model.json", who="team"),
        zulu("iThinkIFound=1", 1), zulu("submit={labels}", 1), *STORED],
        with_model("dfa:n={n},k=3"), in_order=True),
    Scene("a hosted chain's states", 1_000, [
        command("target add t dfa:n={n},k=1"), command("submit t model.json", who="team"),
        zulu("iThinkIFound=1", 1),
        command("learn --local model.json --budget 100")], with_model("dfa:n={n},k=1"), True),
    Scene("a word's symbols", 10_000, [
        command("ask t {word}", who="team"), *RECORD], with_long_word, in_order=True),
    Scene("Zulu keys", 200, [zulu("word=ab")], with_zulu_keys),
    Scene("a hosted OBDD's variables", 10_000, [
        ADD, command("status t", who="team"), command("submit t model.json", who="team")],
        with_model("obdd:n=1000,m={n}"), in_order=True),
    Scene("a hosted DFA's symbols", 1_001, [
        ADD, command("status t", who="team"), command("tasks", who="team"),
        post("/play/open", who="team", keep="attempt", task="t"),
        ask(*["{model[alphabet][1]}"] * 1000),
        post("/play/check", who="team", model=lambda stage: stage.model, attempt=opened),
        command("learn t", who="team"), *RECORD],
        with_model("dfa:n=5,k={n}"), in_order=True),
    Scene("a learned DFA's states", 1_000, [
        ADD, command("learn t --log run.jsonl --out learned.json", who="team"),
        command("compete --again", who="team")], with_model("dfa:n={n},k=5"), in_order=True),
]
