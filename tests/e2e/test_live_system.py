"""`learn --system`: programs and sockets that are slow, noisy or broken."""
import json
import re
import shlex
import signal
import subprocess

import pytest

from support.programs import PATIENCE, read_log, reserved, wait_until
from support.sweeps import PYTHON_STARTER, is_running, working_in
from support.systems import adapter, is_right, set_up

MEALY = "mealy:n=10,k=3,outputs=3"
# Three pushes open it for good, so a reset that does nothing leaves it in one state.
TRAP = {"kind": "mealy", "alphabet": ["a", "b"], "initial": 0,
        "transitions": [[1, 0], [2, 0], [3, 0], [3, 3]],
        "outputs": [["shut", "no"], ["shut", "no"], ["click", "no"], ["open", "open"]]}


class Rig:
    """A target, and runs against the adapter that plays it."""

    def __init__(self, sibyl, source):
        if isinstance(source, dict):
            (sibyl.folder / "source.json").write_text(json.dumps(source))
            source = "source.json"
        self.sibyl, self.described = sibyl, set_up(sibyl, source)

    def command(self, *options, faults=(), system=None):
        return ("learn", "--system", system or adapter("--tally", "tally", *faults),
                *self.described, "--effort", 0.1, "--out", "learned.json", *options)

    def learn(self, *options, **how):
        return self.sibyl.json(*self.command(*options, **how))

    def fail(self, *options, **how):
        done = self.sibyl.run(*self.command(*options, **how), "--json", status=1)
        return done.stderr, json.loads(done.stdout or "null")

    def taken(self):
        """The lines that the adapter has taken since this was last asked."""
        tally = self.sibyl.folder / "tally"
        lines = tally.read_text()
        tally.unlink()
        return lines


def without_reset(rig):
    rig.described = rig.described[:-2]
    return rig


@pytest.mark.parametrize("source", [MEALY, "moore:n=8,k=3,outputs=3", "dfa:n=10,k=2",
                                    "obdd:n=20,m=20"])
@pytest.mark.parametrize("jobs", [1, 3])
def test_each_kind_is_learned_and_every_query_is_counted_and_logged(sibyl, source, jobs):
    rig = Rig(sibyl, source)
    result = rig.learn("--jobs", jobs)
    assert is_right(sibyl) and result["correct"] is None and "outvoted" not in result
    lines, log = rig.taken(), read_log(sibyl.folder / result["log"])
    assert len(log) == result["membership"]
    assert result["cost"] == result["learning_cost"] + result["testing_cost"]
    if "RESET" in rig.described:
        assert lines.count("S") == result["symbols"] == sum(len(line["word"]) for line in log)
        assert 0 <= lines.count("R") - result["resets"] <= jobs * (jobs > 1)  # resets made ahead
    else:
        assert len(lines) == result["membership"]


@pytest.mark.parametrize("algorithm", ["auto", "lstar", "kv", "ttt", "lsharp"])
def test_a_clean_system_costs_what_its_table_does(sibyl, algorithm):
    result = Rig(sibyl, MEALY).learn("--algorithm", algorithm)
    assert is_right(sibyl)
    local = sibyl.json("learn", "--local", "target.json", "--no-equivalence", "--effort", 0.1,
                       "--algorithm", algorithm)
    assert result["cost"] < 1.1 * local["cost"]


def test_the_tests_before_a_budget_ends_are_evidence(sibyl):
    result = Rig(sibyl, TRAP).learn("--cost-budget", 2000)
    assert result["ending"] == "budget" and 0 < result["tests_passed"] <= result["testing"]


def test_a_program_learns_outputs_that_nobody_knew_at_its_start(sibyl):
    (sibyl.folder / "ask.py").write_text(
        "import json, sys\ninput()\n"
        "print(json.dumps({'membership': [['a'] * 4, ['b']]}), flush=True)\n"
        "print(input(), file=sys.stderr)\n"
        f"print(json.dumps({{'final': {TRAP}}}), flush=True)\n")
    done = sibyl.run(*Rig(sibyl, TRAP).command("--program", "python3 ask.py"))
    assert '[["shut", "shut", "click", "open"], ["no"]]' in done.stderr and is_right(sibyl)


def test_a_program_is_started_again_when_noise_has_misled_it(sibyl):
    result = Rig(sibyl, "regex:(a|b)*abb").learn("--program", PYTHON_STARTER,
                                                 faults=["--noise", 0.02])
    assert is_right(sibyl) and result["restarts"]


def test_with_no_reset_line_the_program_is_started_again(sibyl):
    script = 'n=0; while read -r x; do n=$(((n + 1) % 3)); echo "$n"; done'
    result = sibyl.json("learn", "--system", script, "--alphabet", "tick", "--jobs", 2,
                        "--effort", 0.01)
    assert result["size"] == 3 and "outvoted" not in result


@pytest.mark.parametrize("resets", [True, False])
def test_a_socket_is_learned(sibyl, resets):
    rig = Rig(sibyl, TRAP) if resets else without_reset(Rig(sibyl, TRAP))
    address = reserved("127.0.0.1:0", rig)
    assert "cannot connect to the system" in rig.fail(system=f"tcp://{address}")[0]
    with subprocess.Popen(shlex.split(adapter("--port", address.split(":")[1])), cwd=sibyl.folder,
                          stdout=subprocess.PIPE) as server:
        try:
            server.stdout.readline()
            rig.learn("--jobs", 2, system=f"tcp://{address}")
        finally:
            server.kill()
    assert is_right(sibyl)


def test_each_instance_knows_its_number_and_all_of_them_work(sibyl):
    Rig(sibyl, MEALY).learn("--jobs", 4, system=adapter() + " --tally job$SIBYL_JOB")
    assert all((sibyl.folder / f"job{number}").read_text().count("S") for number in range(4))


@pytest.mark.parametrize("option, key", [("--budget", "membership"), ("--cost-budget", "cost")])
@pytest.mark.parametrize("budget", [0, 200])
def test_budgets_cover_repeats_too(sibyl, option, key, budget):
    result = Rig(sibyl, MEALY).learn(option, budget, faults=["--noise", 0.05])
    assert result["ending"] == "budget" and budget / 2 <= result[key] <= budget


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_resumes_for_free(sibyl, number):
    rig = Rig(sibyl, MEALY)
    whole = rig.learn("--no-cache")["cost"]
    rig.taken()
    command = rig.command(faults=["--hold", "hold"])
    (sibyl.folder / "hold").write_text(str(whole // 2))
    with sibyl.spawn(*command) as process:
        wait_until((sibyl.folder / "hold.held").exists, "the adapter to be held")
        process.send_signal(number)
        process.communicate(timeout=PATIENCE)
    wait_until(lambda: not is_running((sibyl.folder / "hold.held").read_text()), "its end")
    (sibyl.folder / "hold").unlink()
    assert sibyl.json(*command)["reused"] and is_right(sibyl)
    assert len(rig.taken()) < 1.15 * whole


def test_answers_serve_a_rerun_another_learner_and_a_larger_alphabet(sibyl):
    rig = Rig(sibyl, MEALY)
    assert "reused" not in rig.learn("--alphabet", "c,a")
    first = rig.learn()
    assert first["reused"] and "changed" not in first and is_right(sibyl)
    assert rig.learn()["cost"] < first["cost"] / 5 and is_right(sibyl)
    assert rig.learn("--algorithm", "lstar")["reused"] and is_right(sibyl)


def test_a_torn_file_of_answers_keeps_what_is_whole_and_a_foreign_one_is_left_alone(sibyl):
    rig = Rig(sibyl, MEALY)
    first = rig.learn("--answers", "kept")
    kept = sibyl.folder / "kept"
    kept.write_bytes(kept.read_bytes()[:-7])
    assert rig.learn("--answers", "kept")["cost"] < first["cost"] / 5
    kept.write_text("notes")
    assert "does not hold answers" in rig.fail("--answers", "kept")[0]
    assert kept.read_text() == "notes"


@pytest.mark.parametrize("state", range(0, 10, 3))
def test_a_changed_system_is_noticed_and_learned_afresh(sibyl, state):
    rig = Rig(sibyl, MEALY)
    rig.learn()
    target = sibyl.folder / "target.json"
    model = json.loads(target.read_text())
    model["outputs"][state][1] = "new"
    target.write_text(json.dumps(model))
    done = sibyl.run(*rig.command())
    assert "the system has changed" in done.stderr and is_right(sibyl)
    assert "changed" not in rig.learn()


@pytest.mark.parametrize("source", [MEALY, "moore:n=8,k=3,outputs=3", "dfa:n=10,k=2",
                                    "obdd:n=20,m=12"])
@pytest.mark.parametrize("faults", [["--noise", 0.01], ["--glitch", 3], ["--glitch", 60]])
def test_noise_is_outvoted(sibyl, source, faults):
    rig = Rig(sibyl, source)
    clean = rig.learn()
    noisy = rig.learn(faults=faults)
    assert is_right(sibyl) and noisy["cost"] < 2 * clean["cost"]
    assert len(read_log(sibyl.folder / noisy["log"])) == noisy["membership"]
    again = rig.learn(faults=faults)
    assert is_right(sibyl) and "changed" not in again and again["cost"] < noisy["cost"] / 3


def test_a_poor_hypothesis_vouches_for_no_reply(sibyl):
    """Here most of the learning is done before any hypothesis is good."""
    rig = Rig(sibyl, "mealy:n=150,k=8,outputs=3")
    clean = rig.learn("--effort", 0.5)
    noisy = rig.learn("--effort", 0.5, "--cost-budget", 3 * clean["cost"], faults=["--noise", 0.01])
    assert noisy["ending"] == "tested" and is_right(sibyl)


@pytest.mark.parametrize("jobs", [1, 3])
def test_nondeterminism_ends_the_run_with_the_shortest_word(sibyl, jobs):
    message, result = Rig(sibyl, TRAP).fail("--jobs", jobs, faults=["--coin", "a a b"])
    found = result["nondeterminism"]
    assert found["word"] == ["a", "a", "b"] and set(found["answers"]) == {"heads", "tails"}
    assert "`aab`" in message and f"`heads` {found['answers']['heads']} times" in message
    assert result["ending"] == "failed" and (sibyl.folder / result["out"]).stat().st_size


@pytest.mark.parametrize("source", [TRAP, MEALY])
@pytest.mark.parametrize("jobs", [1, 3])
def test_a_reset_that_does_nothing_ends_the_run(sibyl, source, jobs):
    message, result = Rig(sibyl, source).fail("--jobs", jobs, faults=["--no-reset"])
    assert "its reset does not work" in message and "the answers are set aside" in message
    assert len(result["nondeterminism"]["word"]) == 1 < len(result["nondeterminism"]["answers"])


def test_a_burst_of_noise_is_not_taken_for_a_broken_reset(sibyl):
    """The first reply is wrong in each of the system's first seven starts."""
    script = """echo >>starts; reply=fine; [ $(wc -l <starts) -gt 7 ] || reply=busy
                while read -r x; do [ $x = R ] && echo || { echo $reply; reply=fine; }; done"""
    result = sibyl.json("learn", "--system", script, "--alphabet", "a,b", "--reset", "R",
                        "--effort", 0.05)
    assert result["size"] == 1 and result["outvoted"] >= 7


@pytest.mark.parametrize("action, told", [
    ("os._exit(3)", "exited with status 3"),
    ("os.abort()", "killed by signal 6"),
    ("os.write(1, b'\\xff')", "not UTF-8"),
    ("os.write(1, b'a\\0b')", "not UTF-8"),
    ("os.write(1, b'debug\\nmore\\n')", "more than one line for a line: `more`"),
    ("while True: os.write(1, b'y\\n' * 1000)", "more than one line"),
    ("while True: os.write(1, b'y' * 1000)", "over 4096 bytes"),
])
def test_a_fault_is_named_with_its_word_and_loses_no_answer(sibyl, action, told):
    rig = Rig(sibyl, TRAP)
    message, result = rig.fail("--answers", "kept", "--jobs", 2,
                               faults=["--after", f"a a a={action}"])
    assert told in message and "on the word `aaa`" in message
    assert rig.learn("--answers", "kept")["reused"] and is_right(sibyl)
    assert result["membership"]


def test_a_hang_is_a_fault_and_leaves_no_process(sibyl):
    message = sibyl.refusal("learn", "--system", "sleep 600 & wait", "--alphabet", "a",
                            "--system-timeout", 1)
    assert "no reply in 1 s" in message and "--timeout" in message
    wait_until(lambda: not working_in(sibyl.folder), "its end")
    assert not list(sibyl.folder.glob("sibyl-*"))


def test_silence_and_an_exit_can_be_outputs(sibyl):
    script = "sleep 2; while read -r x; do case $x in mute) ;; quit) exit;; *) echo;; esac; done"
    learner = "read -r _; echo '{\"membership\": [[\"hi\", \"mute\", \"hi\", \"quit\", \"hi\"]]}'"
    done = sibyl.run("learn", "--system", script, "--alphabet", "hi,mute,quit", "--timeout", 1.5,
                     "--crash-output", "gone", "--program", f"{learner}; head -1 >&2", status=1)
    assert '[["", "timeout", "", "gone", "gone"]]' in done.stderr


def test_a_greeting_is_not_taken_for_a_reply(sibyl):
    script = "echo welcome; while read -r x; do echo $x; done"
    assert re.search("more than one line|nondeterministic",
                     sibyl.refusal("learn", "--system", script, "--alphabet", "a,b"))


def test_lines_may_end_as_on_windows(sibyl):
    (sibyl.folder / "inputs").write_bytes("\ufeffsay hi\u00a0\r\n\r\né,x\r\n".encode())
    sibyl.run("learn", "--system", "while read -r x; do printf '%s\\r\\n' \"$x\"; done", "--reset",
              "R", "--alphabet", "@inputs", "--effort", 0.01, "--out", "m.json")
    model = json.loads((sibyl.folder / "m.json").read_text())
    assert model["alphabet"] == model["outputs"][0] == ["say hi", "é,x"]


@pytest.mark.parametrize("options, status, told", [
    ("--system cat", 2, "--alphabet a,b,c"),
    ("--system cat --alphabet a,a", 2, "`a` twice"),
    ("--system cat --alphabet a --reset a", 2, "both the reset and an input"),
    ("--system cat --alphabet a --kind obdd", 2, "--variables M"),
    ("--system cat --alphabet a --kind moore", 2, "needs --reset"),
    ("--system cat --alphabet a --timeout soon", 2, "needs seconds"),
    ("--system cat --alphabet a --prefix-labels", 2, "does not go with --system"),
    ("--system cat --alphabet a --start-state s", 2, "does not go with --system"),
    ("--system cat --alphabet a maze", 2, "one argument too many"),
    ("--system tcp://127.0.0.1 --alphabet a", 2, "tcp://HOST:PORT"),
    ("--local dfa:n=3,k=2 --jobs 2", 2, "--jobs goes with --system"),
    ("--system cat --alphabet @absent", 1, "absent"),
    ("--system cat --alphabet a --kind dfa", 1, "must be 1 or 0"),
    ("--system ./absent --alphabet a --crash-output gone", 1, "cannot find or run"),
])
def test_mistakes_are_named(sibyl, options, status, told):
    assert told in sibyl.refusal("learn", *options.split(), status=status)


@pytest.mark.parametrize("text, cause", [
    ("\n", "inputs lists no inputs"), ("lock,push\n", "only the line `lock,push`")])
def test_a_doubtful_file_of_inputs_is_refused(sibyl, text, cause):
    (sibyl.folder / "inputs").write_text(text)
    assert cause in sibyl.refusal("learn", "--system", "cat", "--alphabet", "@inputs", status=2)
