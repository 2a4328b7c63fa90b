"""Visits to every route. The control characters are explained in http.c."""
import json

from seeds import write

ORGANISER, TEAM, LECTURER, STUDENT, KEY, CODE, OWN_CODE, LENGTH = map(chr, range(1, 9))
NEXT = "\f"
MODEL = {"kind": "dfa", "alphabet": ["a", "b"], "initial": 0, "accepting": [],
         "transitions": [[0, 0]]}
CONTEST = {"name": "c", "zulu_keys": "short", "phases": [{"name": "p", "practice": True}],
           "signup": True, "about": "a", "address": "h:1",
           "categories": [{"name": "c", "source": "dfa:n={n},k=2", "grid": {"n": [3]}}]}


def request(line, token, rest):
    authorization = f"Authorization: Bearer {token}\r\n" if token else ""
    return f"{line} HTTP/1.1\r\nHost: h\r\n{authorization}{rest}"


def get(path, token=None):
    return request(f"GET {path}", token, "\r\n")


def post(path, token, /, **body):
    text = json.dumps(body).replace("OWN", OWN_CODE).replace("CODE", CODE)
    return request(f"POST {path}", token, f"Content-Length: {LENGTH}\r\n\r\n{text}")


def call(name, /, **arguments):
    return post(f"/api/{name}", ORGANISER, **arguments)


def zulu(task, *queries):
    return [post("/api/zulu.key", TEAM, task=task),
            *(get(f"/oracle.php?problem={KEY}&{query}") for query in queries)]


LOAD = call("contest.load", file=CONTEST)
RULING = {"task": "p/c-n3/1", "reason": "r"}
LAB = [call("lab.start", definition={"name": "l", "title": "t", "minutes": 5, "exercises": [
           {"name": "e", "title": "t", "model": MODEL, "points": 2, "budget": 9}]}),
       post("/join", None, code="CODE", name="n"), post("/play/open", STUDENT, task="l/e"),
       post("/play/check", STUDENT, attempt=1, model={**MODEL, "accepting": [0]})]
ENROL = call("lab.enrol", students=[{"name": "n", "id": "1", "address": "a@b"},
                                    {"name": "m", "id": "", "address": "c@d"}])
LECTURING = {"view": {}, "marks": {}, "close": {}, "handout": {}, "door": {"open": False},
             "queries": {"attempt": 1, "from": 0},
             "extend": {"student": "n", "minutes": 1, "queries": 2},
             "target": {"exercise": "e", "student": "n"}, "reset": {"exercise": "e"},
             "reveal": {"exercise": "e"}, "remove": {"student": "n"},
             "readmit": {"student": "n"}, "qr": {}, "sweep": {}}
VISITS = [
    [get("/"), get("/shared/api.js"), get("/api/server.health"), get("/metrics", ORGANISER)],
    [request("POST /api/team.add", ORGANISER,
             'Origin: http://h\r\nTransfer-Encoding: chunked\r\n\r\n'
             'c\r\n{"name":"u"}\r\n0\r\n\r\n')],
    [get("/events/tasks", TEAM), call("team.revoke", name="t")],
    zulu("d", "alphabet=1", "limit=1", "word=ab") + [get("/api/attempt.list?task=d", TEAM)],
    zulu("d", "iThinkIFound=1", "submit=" + "YN" * 900),
    [post("/play/open", TEAM, task="d"), post("/play/ask", TEAM, attempt=1, words=["ab", ["a"]]),
     post("/play/check", TEAM, attempt=1, model=MODEL), call("attempt.record", attempt=1)],
    *(LAB + [post(f"/api/lab.{name}", LECTURER, **arguments), get("/api/lab.me", STUDENT)]
      for name, arguments in LECTURING.items()),
    LAB + [post("/api/lab.save", STUDENT, attempt=1, work="w"),
           post("/api/lab.work", STUDENT, attempt=1), post("/api/lab.leave", STUDENT)],
    [ENROL, LAB[0], post("/join", None, code="CODE", own_code="OWN", ticket="t" * 16), ENROL,
     call("lab.marks"), call("lab.renew", student="n"), call("lab.roster")],
    [LOAD, post("/play/open", TEAM, task=RULING["task"]),
     post("/api/attempt.receipt", TEAM, task=RULING["task"], number=1)],
    [call("team.import", teams=[{"name": "u", "ranked": False, "details": {"a": "b"}}])],
    [LOAD, *zulu(RULING["task"], "word=a"), get("/api/standings?phase=p"), get("/api/progress")],
    [LOAD, post("/api/contest.practice", TEAM, source="dfa:n=2,k=2"), get("/events/contest")],
    [LOAD, call("contest.void", **RULING), call("contest.grant", team="t", **RULING)],
    [LOAD, call("contest.freeze", phase="p"), call("contest.amend", file=CONTEST, reason="r")],
    [LOAD, call("contest.announce", text="t"), call("contest.close"), call("contest.export")],
    LAB + [call("lab.list"), call("lab.link", lab="l"), get("/api/tasks", STUDENT)],
    [LOAD, get("/api/board?live=true", ORGANISER), get("/api/board.team", TEAM),
     post("/api/board.page", TEAM), get("/api/tasks", TEAM)],
    [call("lab.start", definition={"name": "l", "title": "t", "marked": True, "exercises": [
        {"name": "e", "title": "t", "shape": "dfa:n=3,k=2"}]}), *LAB[1:],
     post("/play/ask", STUDENT, attempt=1, words=["a"]),
     post("/join", None, code="x" * 20, name="n")],
    *([LOAD, post("/signup", None, name="Öwl", contact="a+b@c", members="m"), call("signup.list"),
       call(f"signup.{verdict}", name="Öwl"), post("/api/signup.state", None, token="t")]
      for verdict in ("approve", "reject")),
    [LOAD, post("/api/team.learner", TEAM, learner="l"), get("/api/team.page", TEAM),
     get("/api/organiser.page", ORGANISER)],
    [LOAD, call("contest.pause", reason="r"), call("contest.resume")],
    [LOAD, call("contest.freeze", phase="p"), call("contest.unfreeze", phase="p")],
    [LOAD, call("contest.void", **RULING), call("contest.reinstate", **RULING)],
    [call("team.unrank", name="t", reason="r"), call("team.rank", name="t", reason="r")],
    [get("/api/replay.targets"), get("/api/replay?algorithm=lstar&source=catalogue:tomita-1"),
     call("replay", algorithm="kv", source="dfa:n=2,k=2,seed=1", part=1)],
    [get(f"/api/{name}", ORGANISER) for name in ("server.info", "server.status", "team.list")]]

write(NEXT.join(visit) for visit in VISITS)
