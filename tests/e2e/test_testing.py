"""Learning with no equivalence queries: the default tester, --effort and --until-correct."""
import json
import random
import signal
from pathlib import Path

import pytest

from support import mealy_shapes
from support.programs import read_log, wait_until
from support.sweeps import PYTHON_STARTER

MEALY = "mealy:n=40,k=4,outputs=2,seed=1"


def save(sibyl, model):
    (sibyl.folder / "target.json").write_text(json.dumps(model))
    return "target.json"


def processor_seconds(pid):
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9


def catches(pid, number):
    caught = Path(f"/proc/{pid}/status").read_text().partition("SigCgt:")[2].split()[0]
    return int(caught, 16) >> (number - 1) & 1


def choosy(states, symbols):
    """Like a controller's interface: a state takes two symbols, and the others are fatal errors."""
    draw = random.Random(1)
    steps = {}
    for state in range(1, states):
        onward, back = draw.sample(range(symbols), 2)
        steps[state - 1, onward] = state, 1 + draw.randrange(3)
        steps.setdefault((state - 1, back), (draw.randrange(state), 1))
    return mealy_shapes.machine(states + 1, symbols, lambda s, a: steps.get((s, a), (states, 0)))


def flagged(length):
    """Like a protocol: a symbol sets a flag that shows only after an unbroken handshake."""
    def step(state, symbol):
        flag, done = divmod(state, length)
        if symbol == 1 + done % 4:
            return (0, 2 + flag) if done == length - 1 else (state + 1, 1)
        return (length, 0) if symbol == 0 and done == 0 else (flag * length, 0)
    return mealy_shapes.machine(2 * length, 8, step)


@pytest.mark.parametrize("model", [choosy(30, 25), flagged(9)], ids=["choosy", "flagged"])
def test_the_default_finds_what_real_systems_hide_for_less_than_the_baselines(sibyl, model):
    run = "learn", "--local", save(sibyl, model), "--until-correct"
    costs = [sibyl.json(*run, "--seed", seed)["cost"] for seed in range(3)]
    for tester in "random-wp", "hybrid-ads":
        assert not sibyl.json(*run, "--tester", tester, "--cost-budget", 2 * max(costs))["correct"]
    assert sibyl.json("learn", "--local", "target.json", "--no-equivalence")["correct"]


def interruptible(state, symbol):
    """Like a controller: most symbols interrupt a task, and a flag shows only once it stops."""
    flag, phase, task = state // 24, state // 6 % 4, state % 6
    if phase == 0:
        moves = {0: (state - task + (task + 1) % 6, task), 1: ((state + 24) % 48, "toggled")}
        return moves.get(symbol, (state + 6, "interrupted"))
    if symbol != phase:
        return state, f"busy {task}"
    return (0, f"dropped {flag}") if phase == 3 else (state + 6, f"stopping {task}")


def test_one_counterexample_corrects_many_like_guesses(sibyl):
    target = save(sibyl, mealy_shapes.machine(48, 60, interruptible))
    runs = [sibyl.json("learn", "--local", target, "--until-correct", "--seed", seed)
            for seed in range(5)]
    assert all(run["correct"] for run in runs)
    assert sum(run["testing_cost"] for run in runs) < 1_800_000  # one at a time, 2.6 million


def mailbox(state, symbol):
    """Like a small server: two symbols that seem idle leave a message, which two more fetch."""
    joined, waiting, is_open = state & 1, state & 2, state & 4
    if symbol == 3 and is_open:
        return joined, 1 + waiting
    return {0: state | 1, 1: state | joined << 1, 2: state | 4, 4: is_open}.get(symbol, state), 0


def test_a_small_system_costs_less_than_with_lsharp(sibyl):
    run = "learn", "--local", save(sibyl, mealy_shapes.machine(8, 8, mailbox)), "--until-correct"
    ours, theirs = (sum(sibyl.json(*run, *options, "--seed", seed)["cost"] for seed in range(30))
                    for options in [(), ("--algorithm", "lsharp", "--tester", "random-wp")])
    assert ours < theirs


def test_an_interrupt_ends_a_search_whose_tests_are_all_in_the_cache(sibyl):
    run = sibyl.spawn("learn", "--local", "regex:a{2}", "--algorithm", "kv", "--json",
                      "--tester", f"balle1:tests={10 ** 12}")
    try:
        wait_until(lambda: catches(run.pid, signal.SIGINT), "the run to begin")
        begun = processor_seconds(run.pid)
        wait_until(lambda: processor_seconds(run.pid) > begun + 0.2, "the words to run out")
        run.send_signal(signal.SIGINT)
        result = json.loads(run.communicate(timeout=60)[0])
    finally:
        run.kill()
    assert (result["ending"], result["correct"]) == ("stopped", True)


@pytest.mark.parametrize("algorithm", ["auto", "ttt"])
@pytest.mark.parametrize("regex", ["dd?d?tdd?d?tdd?d?tdd?d?", "dd*tdd*tdd*(m(l|d)(l|d)*)?"])
def test_a_dfa_that_accepts_few_words_is_learned(sibyl, regex, algorithm):
    assert sibyl.json("learn", "--local", f"regex:{regex}", "--no-equivalence",
                      "--algorithm", algorithm)["correct"]


@pytest.mark.parametrize("learner", [["--algorithm", "kv"], ["--program", PYTHON_STARTER]])
def test_guided_is_the_default(sibyl, learner):
    run = "learn", "--local", "dfa:n=15,k=3,seed=1", "--no-equivalence", "--effort", 0.1, *learner
    default, named = sibyl.json(*run), sibyl.json(*run, "--tester", "guided")
    assert default["correct"] and default["cost"] == named["cost"]


@pytest.mark.parametrize("source", [MEALY, "dfa:n=40,k=3,seed=1",
                                    "moore:n=40,k=3,outputs=2,seed=1"])
def test_until_correct_only_cuts_the_run_short(sibyl, source):
    cut = sibyl.json("learn", "--local", source, "--until-correct", "--log", "cut.jsonl")
    whole = sibyl.json("learn", "--local", source, "--no-equivalence", "--log", "whole.jsonl")
    assert (cut["ending"], cut["correct"], cut["equivalence"]) == ("correct", True, 0)
    assert whole["correct"] and cut["cost"] < whole["cost"] / 2
    asked = read_log(sibyl.folder / "cut.jsonl")
    assert asked == read_log(sibyl.folder / "whole.jsonl")[:len(asked)]


@pytest.mark.parametrize("options", [[], ["--tester", "random-words:tests=5"]])
def test_until_correct_goes_on_where_a_tester_would_give_up(sibyl, options):
    run = "learn", "--local", "regex:abbabaabbbab", "--algorithm", "kv", *options
    assert not sibyl.json(*run, "--no-equivalence", "--effort", 0.05)["correct"]
    assert sibyl.json(*run, "--until-correct")["ending"] == "correct"


def test_until_correct_reaches_the_end_of_a_long_chain(sibyl):
    assert sibyl.json("learn", "--local", "regex:a{300}", "--algorithm", "kv",
                      "--until-correct")["size"] == 302


@pytest.mark.parametrize("options, ending", [(["--cost-budget", 5000], "budget"),
                                             (["--tester", "w"], "tested")])
def test_until_correct_ends_when_nothing_more_can_be_asked(sibyl, options, ending):
    result = sibyl.json("learn", "--local", "regex:open[a-f]{2}sesame", "--until-correct", *options)
    assert (result["ending"], result["correct"]) == (ending, False)


def test_until_correct_ends_when_a_sampler_has_no_new_word(sibyl):
    assert sibyl.json("learn", "--local", "regex:a{30}", "--algorithm", "kv", "--tester", "balle1",
                      "--until-correct")["ending"] == "tested"


def test_the_cost_is_split_into_learning_and_testing(sibyl):
    short, long = (sibyl.json("learn", "--local", MEALY, "--no-equivalence", "--effort", effort)
                   for effort in (0.5, 2))
    assert short["learning_cost"] == long["learning_cost"] > 0
    assert short["learning_cost"] + short["testing_cost"] == short["cost"]
    assert sibyl.json("learn", "--local", MEALY)["testing_cost"] == 0


@pytest.mark.parametrize("tester", ["guided", "random-wp", "hybrid-ads"])
def test_effort_scales_the_last_search(sibyl, tester):
    short, long = (sibyl.json("learn", "--local", MEALY, "--tester", tester, "--effort", effort)
                   for effort in (0.5, 2))
    assert 2.5 < long["tests_passed"] / short["tests_passed"] < 5


@pytest.mark.parametrize("options, said", [
    *((["--local", "--effort", bad], "--effort needs a number above 0")
      for bad in ["0", "-1", "", "2x", "inf", "nan"]),
    (["--until-correct"], "goes with --local"),
    (["--local", "--until-correct", "--effort", 2], "not both"),
])
def test_options_that_make_no_sense_are_refused(sibyl, options, said):
    assert said in sibyl.refusal("learn", MEALY, *options, status=2)
