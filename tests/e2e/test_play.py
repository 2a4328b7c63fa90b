"""`sibyl play`."""
import os
import pty


def play(sibyl, lines, *arguments):
    done = sibyl.run("play", *arguments, input="\r\n".join(lines))
    return done.stdout, done.stderr


def test_a_dfa_is_found_by_hand_and_the_server_counts_it(server):
    server.organiser.run("target", "add", "t", "regex:(a|b)*a", "--counterexamples", "shortest")
    team = server.team("owls")
    shown, said = play(team, ["ba", "ask ba", "ask", "", "bc", "set 0 a 0", "check", "set 0 b 0",
                              "check", "answers", "set 0 a 1", "set 1 a 1", "set 1 b 0", "accept 1",
                              "try ab", "save mine.jff", "check", "never read"], "t")
    assert "`c`, at position 2" in said and "state 0 has no transition on `b`" in said
    assert "ε → 0\n" in shown and "ba → 1   (your hypothesis differs)" in shown
    assert "a → 1   (a counterexample)\nYour hypothesis goes 0 -a→ 0, which rejects" in shown
    assert "0 -a→ 1 -b→ 0, which rejects" in shown and "Right, after 2 membership and 2" in shown
    status = team.json("status", "t")
    assert (status["membership"], status["equivalence"]) == (2, 2)
    assert "Right" in play(team, ["load mine.jff", "check"], "--local", "regex:(a|b)*a")[0]


def test_an_obdd_is_found_by_hand(sibyl):
    shown, said = play(sibyl, ["11", "node 2 q 0 3", "node 3 p 0 1", "start 2", "check",
                               "node 1 p 0 1", "node 2 p 0 3", "node 3 q 0 1", "try 10", "check"],
                       "--local", "formula:p & q")
    assert "must test a later one" in said and "nodes count from 2" in said
    assert "2 -p=1→ 3 -q=0→ 0" in shown and "Right, after 1 membership and 1" in shown


def test_a_mealy_machine_may_have_odd_names(sibyl, tmp_path):
    (tmp_path / "m.json").write_text('{"kind": "mealy", "alphabet": ["é t", "go"], "initial": 0,'
                                     '"transitions": [[0, 0]], "outputs": [["x/y", "ok"]]}')
    shown, said = play(sibyl, ["go é t", "set 0 go/no 0", "set 0 go / ok 0", "set 0 é t/x/y 0",
                               "check"], "--local", "m.json")
    assert "go é t → ok x/y" in shown and "must be SYMBOL/OUTPUT" in said and "Right" in shown


def test_a_moore_machine_is_given_an_output_a_state(sibyl, tmp_path):
    (tmp_path / "m.json").write_text('{"kind": "moore", "alphabet": ["a"], "initial": 0,'
                                     '"transitions": [[1], [1]], "outputs": ["x y", "on"]}')
    shown, said = play(sibyl, ["a", "set 0 a 1", "set 1 a 1", "output 0 no", "check",
                               "output 0 x y", "try a", "check"], "--local", "m.json")
    assert "a → x y on" in shown and "output STATE OUTPUT" in said
    assert "goes 0/x y -a→ 1/on" in shown and "Right" in shown


def test_a_terminal_has_completion_and_history(sibyl):
    ours, theirs = pty.openpty()
    game = sibyl.using(TERM="xterm").spawn("play", "--local", "regex:a*", stdin=theirs,
                                           stdout=theirs, stderr=theirs)
    os.close(theirs)
    for keys, expected in [(b"", b"quit"), (b"an\t\r", b"0 membership"), (b"aa\r", "→ 1".encode()),
                           (b"\x1b[A\x1b[A\r", b"1 membership")]:
        os.write(ours, keys)
        screen = b""
        while expected not in screen or not screen.endswith(b"\n> "):
            screen += os.read(ours, 4096)
    os.write(ours, b"quit\r")
    assert game.wait() == 0
    os.close(ours)
