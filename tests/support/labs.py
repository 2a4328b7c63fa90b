"""Labs, and their students and lecturers, over HTTP."""
import http.client
import json
from contextlib import closing


class Refused(Exception):
    def __init__(self, status, body):
        super().__init__(f"{status} {body['message']}")
        self.status = status


class Visitor:
    """`heard` keeps every byte that the server has sent her."""

    def __init__(self, server, token=None):
        self.server, self.token, self.heard = server, token, ""

    def post(self, path, body, **headers):
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        with closing(http.client.HTTPConnection(self.server.http, timeout=60)) as connection:
            connection.request("POST", path, json.dumps(body), headers)
            response = connection.getresponse()
            text = response.read().decode()
        self.heard += text
        if response.status != 200:
            raise Refused(response.status, json.loads(text))
        return json.loads(text)

    def call(self, name, /, **arguments):
        return self.post(f"/api/{name}", arguments)

    def refusal(self, name):
        """None if the call succeeds."""
        try:
            self.call(name)
        except Refused as refused:
            return refused
        return None


class Student(Visitor):
    def __init__(self, lab, name=None, code=None, own_code=None):
        super().__init__(lab.server)
        self.lab = lab
        who = {"name": name} if own_code is None else {"own_code": own_code}
        self.token = self.post("/join", {"code": code or lab.code, **who})["token"]

    def open(self, exercise):
        self.attempt = self.post("/play/open", {"task": f"{self.lab.name}/{exercise}"})["id"]
        return self

    def ask(self, *words):
        return self.post("/play/ask", {"attempt": self.attempt, "words": words})["answers"]

    def check(self, model):
        """The counterexample, or None."""
        reply = self.post("/play/check", {"attempt": self.attempt, "model": model})
        return reply["counterexample"]

    def exercise(self, name):
        return next(each for each in self.call("lab.me")["exercises"] if each["name"] == name)


class Lab(Visitor):
    """A lab that has just started, as its lecturer. `lab` is a ready one's name, or a lab file."""

    def __init__(self, server, lab="dfa", *options, started=None):
        if isinstance(lab, dict):
            (server.folder / "lab.json").write_text(json.dumps(lab))
            lab = "lab.json"
        started = started or server.organiser.json("lab", "start", lab, *options)
        super().__init__(server, started["token"])
        self.name, self.code, self.link = started["lab"], started["code"], started["link"]

    def join(self, name, **options):
        return Student(self, name, **options)

    def target(self, exercise, **student):
        return self.call("lab.target", exercise=exercise, **student)["target"]

    def students(self):
        return {each["name"]: each for each in self.call("lab.view")["students"]}
