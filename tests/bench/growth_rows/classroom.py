"""A marked lab under way, as its class and a student's work grow."""
from growth_rows import shapes
from growth_rows.frame import FLAT, Scene, Stage, command, events, get, post, repeated
from growth_rows.hosting import STORED

EXERCISES = [{"name": f"e{number}", "budget": 100_000} for number in range(4)]
LAB = {"name": "lab", "marked": True, "minutes": 90,
       "exercises": [{**each, "source": "dfa:n=8,k=2"} for each in EXERCISES]}
POSTED_LAB = {**LAB, "exercises": [{**each, "shape": "dfa:n=8,k=2"} for each in EXERCISES]}
WRONG = shapes.counter(3)


def attend(stage, name, queries):
    joined = stage.post("/join", "anyone", code=stage.code, name=name)
    stage.clients["student"] = stage.server.client(joined["token"])
    for exercise in ("e0", "e1"):
        stage.attempt = stage.post("/play/open", "student", task=f"lab/{exercise}")["id"]
        for _ in range(queries // 10):
            stage.post("/play/ask", "student", attempt=stage.attempt, words=["abba"] * 10)
        stage.post("/play/check", "student", attempt=stage.attempt, model=WRONG)


def taught(stage, students, queries):
    stage.serve()
    stage.write("lab.json", LAB)
    stage.code = stage.server.organiser.json("lab", "start", "lab.json")["code"]
    for number in range(students):
        attend(stage, f"S{number}", queries)


def attempt(stage):
    return stage.attempt


VIEWS = [get("/api/lab.view"), get("/api/lab.marks"), get("/api/lab.me", FLAT, who="student"),
         post("/api/lab.queries", attempt=attempt)]

SCENES = [
    Scene("students", 120, [
        *VIEWS, command("lab show"), command("lab marks"),
        events("lab.view"),
        post("/join", FLAT, who="anyone", code="{code}", name="Late"),
        post("/play/ask", FLAT, who="student", attempt=attempt, words=["ab"]),
        post("/play/check", FLAT, who="student", attempt=attempt, model=WRONG),
        post("/play/open", FLAT, who="student", task="lab/e2"),
        post("/api/lab.target", FLAT, exercise="e0", student="S1"),
        post("/api/lab.extend", minutes=5), post("/api/lab.reset", exercise="e1"),
        post("/api/lab.reveal", exercise="e1"), post("/api/lab.remove", FLAT, student="S1"),
        post("/api/lab.readmit", FLAT, student="S2"), post("/api/lab.sweep"),
        post("/api/lab.close"), *STORED[:2]],
        lambda stage: taught(stage, stage.n, 10), in_order=True),
    Scene("arrivals", 120, [repeated(post("/join", who="anyone", code="{code}", name="S{i}"))],
          lambda stage: taught(stage, 0, 0)),
    Scene("labs", 30, [repeated(post("/api/lab.start", definition=POSTED_LAB)),
                       get("/api/lab.list"), STORED[1]], Stage.serve, in_order=True),
    Scene("a student's queries", 300, VIEWS, lambda stage: taught(stage, 1, stage.n)),
]
