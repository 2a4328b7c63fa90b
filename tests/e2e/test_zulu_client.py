"""Zulu's calls, as its 2010 client meets them: it keeps no state, and crashes on an error code."""
import itertools
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.contests import TASK, close_and_archive, contest_file, load

WORDS = ["".join(word) for length in range(5) for word in itertools.product("ab", repeat=length)]


def call(server, key, query, **headers):
    url = f"http://{server.http}/zulu/oracle.php?problem={key}&{query}"
    with urllib.request.urlopen(urllib.request.Request(url, headers=headers)) as reply:
        return reply.read().decode()


def run(server, key, words):
    return [call(server, key, f"word={word}") for word in words]


def enter(server, **category):
    load(server, {**contest_file(**{"budget": 20, **category}), "zulu_keys": "short"})
    owls = server.team("owls")
    return owls, owls.json("zulu-key", TASK)


@pytest.mark.parametrize("crash", [False, True])
def test_a_pause_is_explained_and_a_rerun_pays_only_for_new_words(server, crash):
    owls, keys = enter(server, source="regex:(a|b)*a")
    key = keys["key"]
    first = run(server, key, WORDS[:15])
    assert set(first) == {"Yes", "No"}
    server.organiser.run("contest", "pause")
    for query in "word=", "word=abababab", "iThinkIFound=1":
        assert call(server, key, query).startswith("Error: the contest has been paused")
    if crash:
        server.kill()
        server.start()
    server.organiser.run("contest", "resume")
    with ThreadPoolExecutor(4) as pool:
        reruns = list(pool.map(lambda _: run(server, key, WORDS), range(4)))
    second = reruns[0]
    assert reruns == [second] * 4 and second[:15] == first and second.index("Limit") == 20
    assert owls.json("status", TASK)["membership"] == 20
    owls.run("audit", close_and_archive(server))


def test_a_client_that_is_restarted_after_the_lock_can_submit(server):
    key = enter(server)[1]["key"]
    first = run(server, key, WORDS[:10])
    test = call(server, key, "iThinkIFound=1")
    assert run(server, key, WORDS[:11]) == [*first, "Limit"]
    assert call(server, key, "iThinkIFound=1") == test
    assert call(server, key, "submit=" + "Y" * 1800).startswith("Score")
    assert "is over" in call(server, key, "word=")


def test_another_attempt_or_team_pays_for_its_own_words(server):
    owls, keys = enter(server, attempts=2)
    run(server, keys["key"], WORDS[:5])
    call(server, keys["key"], "iThinkIFound=1")
    call(server, keys["key"], "submit=" + "Y" * 1800)
    for team in owls, server.team("foxes"):
        run(server, team.json("zulu-key", TASK)["key"], WORDS[:3])
        assert team.json("status", TASK)["membership"] == 3


def test_only_other_clients_get_error_codes(server):
    key = enter(server)[1]["long_key"]
    assert call(server, 1, "word=a").startswith("Error: unknown key")
    assert call(server, key, "word=z", **{"User-Agent": "Java/1.6.0_17"}).startswith("Error:")
    with pytest.raises(urllib.error.HTTPError, match="400") as refusal:
        call(server, key, "word=z")
    refusal.value.close()
