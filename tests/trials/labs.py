"""Labs."""
from concurrent.futures import ThreadPoolExecutor

from support.labs import Lab
from support.limits import LIMITS
from trials.table import sized, trial


def lab_file(exercises=1, lab=(), **exercise):
    return {"name": "lab", "minutes": 30, **dict(lab), "exercises": [
        {"name": f"e{i}", "source": "regex:a*", **exercise} for i in range(exercises)]}


def teach(rig, file):
    """A student solves the last exercise."""
    lab = Lab(rig.server, started=rig.organise("lab", "start", rig.write("lab.json", file)))
    last = file["exercises"][-1]["name"]
    assert lab.join("Ada").open(last).check(lab.target(last, student="Ada")) is None


for limit, case, file_of in [
    ("SB_MAX_EXERCISES", "", lab_file),
    ("SB_MAX_EXERCISE_SIZE", "", lambda size: lab_file(source=f"dfa:n={size},k=32")),
    ("SB_MAX_EXERCISE_SIZE", "marked",
     lambda size: lab_file(lab={"marked": True}, if_marked=f"obdd:n={size},m=32")),
    ("SB_MAX_EXERCISE_INPUTS", "", lambda size: lab_file(source=f"mealy:n=3,k={size},outputs=2")),
    ("SB_MAX_EXERCISE_QUERIES", "budget", lambda size: lab_file(budget=size)),
    ("SB_MAX_EXERCISE_QUERIES", "equivalence", lambda size: lab_file(equivalence=size)),
    ("SB_MAX_POINTS", "", lambda size: lab_file(points=size)),
    ("SB_MAX_LAB_MINUTES", "", lambda size: lab_file(lab={"minutes": size})),
    ("SB_MAX_LAB_TEXT", "hint", lambda size: lab_file(hint="x" * size)),
    ("SB_MAX_LAB_TEXT", "paragraph", lambda size: lab_file(lab={"handout": ["x" * size]})),
    ("SB_MAX_PARAGRAPHS", "", lambda size: lab_file(lab={"handout": ["x"] * size})),
]:
    sized(limit, case)(lambda rig, size, file_of=file_of: teach(rig, file_of(size)))


for limit, option in [("SB_MAX_LAB_MINUTES", "--minutes"),
                      ("SB_MAX_EXERCISE_QUERIES", "--queries")]:
    @trial(limit, "extended")
    def extend(rig, most, option=option):
        Lab(rig.server).join("Ada").open("first")
        rig.both(lambda size: rig.organise("lab", "extend", option, size), most, most + 1)


@trial("SB_MAX_STUDENTS")
def students(rig, most):
    lab = Lab(rig.server, lab_file(LIMITS["SB_MAX_EXERCISES"]))
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lab.join, map(str, range(most))))
    with rig.refusing():
        lab.join("Late")
    assert len({each["pseudonym"] for each in lab.students().values()}) == most
    assert lab.call("lab.sweep") == {"freed": most} and lab.join("Late")


@trial("SB_MAX_STUDENT_NAME")
def student_name(rig, most):
    lab = Lab(rig.server, lab_file(lab={"name": "n" * LIMITS["SB_MAX_PART_NAME"]}))
    rig.both(lambda size: lab.join("x" * size), most, most + 1)
