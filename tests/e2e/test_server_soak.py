"""A short soak; `./run bench soak` is a long one."""
from support.hosting import call
from support.peers import is_sanitized
from support.soak import VISITS, Soak

WARM_UP, ROUNDS = 8, 24


def test_mixed_use_leaves_no_memory_or_descriptor_behind(start_server, monkeypatch):
    monkeypatch.setenv("MALLOC_ARENA_MAX", "1")  # or it would depend on which worker did what
    server = start_server("--tls")
    soak, resident = Soak(server), []
    sanitized = is_sanitized(server)
    rounds = 3 if sanitized else ROUNDS
    for _ in range(rounds):
        soak.round()
        resident.append(soak.settle())
    assert call(server, "server.status")["membership"] == rounds * (101 * VISITS + 1)
    assert sanitized or min(resident[-5:]) < max(resident[:WARM_UP]) + 2
