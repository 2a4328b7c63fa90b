"""Replays and explained runs."""
from support.labs import Visitor
from trials.table import sized, trial


def replay(rig, source, algorithm="kv"):
    return Visitor(rig.server).call("replay", algorithm=algorithm, source=source)


sized("SB_MAX_REPLAY_SIZE")(lambda rig, size: replay(rig, f"dfa:n={size},k=2"))
sized("SB_MAX_REPLAY_INPUTS")(lambda rig, size: replay(rig, f"dfa:n=3,k={size}"))


# No run has an exact length, so these try neighbouring sizes.

def long_runs(rig, algorithm, fitting, passing):
    replay(rig, f"dfa:n={fitting},k=32", algorithm)
    rig.server.restart()  # on a busy machine, that run may have used up the time for replays
    with rig.refusing():
        replay(rig, f"dfa:n={passing},k=32", algorithm)


@trial("SB_MAX_REPLAY_QUERIES")
def replay_queries(rig, most):
    long_runs(rig, "balle2", 36, 40)


@trial("SB_MAX_REPLAY_BYTES")
def replay_bytes(rig, most):
    long_runs(rig, "lstar", 20, 40)


@trial("SB_REPLAY_BURST_SECONDS", heavy=True)
def burst_seconds(rig, most):
    with rig.refusing("busy with other replays"):
        for seed in range(10000):
            replay(rig, f"dfa:n=40,k=2,seed={seed}")
            replay(rig, "dfa:n=2,k=2")
    assert replay(rig, "dfa:n=2,k=2")["steps"]


def explain(rig, source, algorithm="kv"):
    return rig.sibyl("learn", "--local", source, "--algorithm", algorithm, "--explain")["steps"]


def shown(rig, fitting, passing):
    assert "hypothesis" in explain(rig, fitting)[-1]
    with rig.past():
        assert "hypothesis" not in explain(rig, passing)[-1]


trial("SB_MAX_SHOWN_SIZE")(lambda rig, most: shown(rig, f"dfa:n={most},k=2,seed=1",
                                                   f"dfa:n={most + 1},k=2,seed=1"))
trial("SB_MAX_SHOWN_CELLS")(lambda rig, most: shown(rig, f"dfa:n=1,k={most},seed=1",
                                                    f"dfa:n=1,k={most + 1},seed=1"))


@trial("SB_MAX_SHOWN_QUERIES")
def shown_queries(rig, most):
    def first_step(queries):
        """It asks the empty word, and each symbol."""
        step = explain(rig, f"dfa:n=1,k={queries - 1},seed=1", "lstar")[0]
        return step["asked"], len(step["queries"])

    assert first_step(most) == (most, most)
    with rig.past():
        assert first_step(most + 1) == (most + 1, most)
