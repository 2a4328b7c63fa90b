"""Small contests, and a team's moves in them."""
import http.client
import json
from contextlib import closing
from datetime import datetime, timedelta, timezone

from support.programs import PATIENCE
from support.raw import Raw, pack_bits, pb, unpack_words

TASK = "main/dfa/1"


def moment(**offset):
    """A time as a contest file gives it, this far from now."""
    return (datetime.now(timezone.utc) + timedelta(**offset)).isoformat()


def contest_file(phase=(), **category):
    """One phase, `main`, with one category, `dfa`."""
    return {"name": "trial", "phases": [{"name": "main", **dict(phase)}],
            "categories": [{"name": "dfa", "source": "dfa:n=30,k=2", "budget": 500, **category}]}


def write(folder, file, name="contest.json"):
    (folder / name).write_text(json.dumps(file))
    return name


def load(server, file):
    return server.organiser.json("contest", "load", write(server.folder, file))


def amend(server, file, **options):
    name = write(server.folder, file)
    return server.organiser.run("contest", "amend", name, "--reason", "test", **options)


def close_and_archive(server, name="archive"):
    server.organiser.run("contest", "close", "--early")
    server.organiser.run("contest", "archive", name)
    return server.folder / name


def connect(server, team):
    """A bare connection for a team's client."""
    return Raw(server.address, team.settings["SIBYL_TOKEN"])


def lock(raw):
    """The test words."""
    return unpack_words(raw.request(test=pb.Empty()))


def submit_labels(raw, labels):
    entry = pb.Answers(count=len(labels), values=pack_bits(labels))
    return raw.request(submit=pb.Submit(labels=entry))


def guess(server, team, task=TASK, label=1):
    """Submits one label for every test word in a new attempt, and gives the attempt."""
    with connect(server, team) as raw:
        raw.open(task, "NEW")
        return submit_labels(raw, [label] * len(lock(raw)))


def table(client, *options):
    """The standings' rows, by team."""
    return {row["team"]: row for row in client.json("standings", *options)["teams"]}


def within(old, new):
    """`new`, less the keys that have been added since `old`."""
    if isinstance(old, dict):
        return {key: within(old[key], new[key]) for key in old}
    if isinstance(old, list):
        return [within(*pair) for pair in zip(old, new, strict=True)]
    return new


def post(server, path, **body):
    """A stranger's request, and its answer, which may be a refusal."""
    with closing(http.client.HTTPConnection(server.http, timeout=PATIENCE)) as connection:
        connection.request("POST", path, json.dumps(body))
        return json.load(connection.getresponse())


def sign_up(server, name, contact="someone@example.org", **more):
    return post(server, "/signup", name=name, contact=contact, **more)
