"""Who may include whom."""
import re

import pytest

from support.programs import ROOT

# A learner is told its task's rules and a verdict; all else comes through the oracle.
# The folder `explain` holds no learner: it writes JSON, and runs replays on a target.
HIDDEN_FROM_LEARNERS = (r"common/(wire|record|contest|generate|draw)/|common/oracle/local\.h"
                        r"|common/teacher/(?!rules\.h|verdict\.h)|jansson|protobuf|uv\.h|socket")


def includes(path):
    return re.findall(r'^#include [<"](.+)[>"]', path.read_text(), re.MULTILINE)


def reached_from(path):
    """Every header that the file includes, directly or through the project's own."""
    found, waiting = set(), includes(path)
    while waiting:
        header = waiting.pop()
        if header not in found and (ROOT / header).exists():
            waiting += includes(ROOT / header)
        found.add(header)
    return found


@pytest.mark.parametrize("folder, forbidden", [
    ("common", r"^(client|server|tests)/"),
    ("client", r"^(server|tests)/"),
    ("server", r"^(client|tests)/"),
    ("common/learn", HIDDEN_FROM_LEARNERS),
])
def test_a_layer_keeps_to_itself(folder, forbidden):
    sources = [path for path in (ROOT / folder).rglob("*.[ch]")
               if (folder, path.parent.name) != ("common/learn", "explain")]
    assert sources
    assert [(str(path), header) for path in sources for header in reached_from(path)
            if re.search(forbidden, header)] == []
