"""A contest's file takes no options, so a refusal's advice must work from within the drawing."""
import pytest

from support.contests import contest_file, write

DFA = "q [shape=doublecircle]; "


@pytest.mark.parametrize("body, advice", [
    (DFA + 'p -> q [label="x > 0"]', "labels=symbols;"),
    (DFA + 'p -> q [label="on|off"]', "labels=lists;"),
    (DFA + 'p -> q [label="a, Z -> AZ"]; q -> q [label="b, A -> B"]', "labels=symbols;"),
    ('p -> p [label="a/x/y"]', 'labels="last-slash";')])
def test_advice_on_labels_works_in_a_contest(sibyl, body, advice):
    def check(text, status):
        (sibyl.folder / "x.dot").write_text(f"digraph {{ __start0 -> p; {text} }}")
        contest = write(sibyl.folder, contest_file(source="x.dot"))
        return sibyl.run("contest", "check", contest, status=status).stderr

    assert f"`{advice}`" in check(body, 1)
    check(advice + body, 0)
