"""Files, the work of turning them into models, and pictures."""
import json
import os

from support.programs import Sibyl
from trials.models import loops
from trials.table import sized, trial


def padded(rig, name, text, size):
    with open(rig.folder / rig.write(name, text), "a") as file:
        for left in range(size - len(text), 0, -1 << 20):
            file.write(" " * min(left, 1 << 20))
    return name


@sized("SB_MAX_FILE", heavy=True, seconds=30, megabytes=2304)
def whole_file(rig, size):
    text = json.dumps(loops(["a"]))
    assert rig.sibyl("inspect", padded(rig, "big.json", text, size))["size"] == 1


@sized("SB_MAX_DOT_FILE", heavy=True)
def dot_file(rig, size):
    text = "digraph { __start0 -> s; s [shape=doublecircle]; s -> s [label=a] }"
    assert rig.sibyl("inspect", padded(rig, "big.dot", text, size))["size"] == 1


# No input takes an exact amount of work, so these try inputs on either side of it.

def pairs(count):
    """With every a before every b, its OBDD has 2^(count + 1) nodes."""
    return " | ".join(f"a{i} & b{i}" for i in range(count))


@trial("SB_MAX_BUILD_NODES", heavy=True, megabytes=1024)
def build_nodes(rig, most):
    def build(count):
        assert rig.sibyl("inspect", f"formula:({pairs(count)}) & z & !z")["size"] == 1

    rig.both(build, 20, 22)


@trial("SB_MAX_BUILD_SECONDS", heavy=True, megabytes=1024)
def build_seconds(rig, most):
    def build(rounds):
        steps = "".join(f") ^ z{i % 2} | z2 & z{i % 2}" for i in range(rounds))
        rig.sibyl("inspect", f"formula:{'(' * rounds}{pairs(16)}{steps}")

    rig.both(build, 5, 5000, f"{most} seconds")


@trial("SB_MAX_REGEX_SIZE", heavy=True, megabytes=512)
def regex_size(rig, most):
    rig.both(lambda count: rig.sibyl("inspect", f"regex:(a{{{count}}}){{0}}b"), 1599990, 1600010)


@trial("SB_MAX_SUBSET_STEPS", heavy=True)
def subset_steps(rig, most):
    rig.both(lambda depth: rig.sibyl("inspect", f"regex:((()|()){{5000}}[ab])*a[ab]{{{depth}}}"),
             10, 11)


@trial("SB_MAX_SUBSET_MEMBERS", heavy=True, megabytes=512)
def subset_members(rig, most):
    def determinise(constant):
        """Some states are in every subset, and the others remember the last 18 symbols."""
        lines = [f'__start0 -> r{i}; r{i} -> r{i} [label="a,b"]' for i in range(constant)]
        lines += [f'{i} -> {i + 1} [label="a,b"]' for i in range(17)]
        graph = "digraph { r0 -> 0 [label=a]; 17 [shape=doublecircle]; %s }" % "; ".join(lines)
        assert rig.sibyl("inspect", rig.write("nfa.dot", graph))["size"] == 1 << 18

    fitting = (most >> 18) - 9
    rig.both(determinise, fitting, fitting + 1)


@sized("SB_MAX_PICTURE_STATES")
def picture_states(rig, size):
    rig.sibyl("convert", f"regex:(a{{{size}}})*", "ring.svg")


@sized("SB_MAX_PICTURE_NODES", heavy=True, seconds=25)
def picture_nodes(rig, size):
    rig.sibyl("convert", f"obdd:n={size},m=20,seed=1", "obdd.svg")


@trial("SB_MAX_PICTURE_SECONDS", heavy=True)
def picture_seconds(rig, most):
    def draw(seconds):
        script = rig.folder / rig.write("dot", f"#!/bin/sh\necho '<svg/>'\nexec sleep {seconds}")
        script.chmod(0o755)
        slow = Sibyl(rig.folder)
        slow.env["PATH"] = f"{rig.folder}:{os.environ['PATH']}"
        rig.sibyl("convert", "regex:a", "slow.svg", client=slow)

    rig.both(draw, most - 1, most + 1)
