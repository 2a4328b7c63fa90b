"""Prints a digest of the set-up and packaging, which is what these tests are for.

`./run system` records it in passed.sha256 once they have all passed, and with --if-changed it runs
them only if the digest is another.
"""
import hashlib
import re
from collections.abc import Iterator

from support.manual import claims, example
from support.programs import ROOT

FILES = ["run", ".ci/packages", "meson.build", "meson_options.txt", "packaging/**/*", "docker/*",
         ".dockerignore", "client/bindings/python/pyproject.toml", "tests/system/*.py",
         "tests/support/debian.py", "tests/support/package.py"]
BUILT = ["proto", "common", "server", "client"]
# A list of sources changes often. What a build needs from the system, or installs, does not.
NEEDED_OR_INSTALLED = re.compile(r".*(?:\bdependency\(|find_program|find_library|install).*")


def parts() -> Iterator[bytes]:
    for path in sorted(path for pattern in FILES for path in ROOT.glob(pattern)):
        if path.is_file() and path.suffix != ".pyc":
            yield from (bytes(path.relative_to(ROOT)), path.read_bytes())
    builds = "".join(path.read_text() for folder in BUILT
                     for path in (ROOT / folder).rglob("meson.build"))
    yield from (line.encode() for line in sorted(set(NEEDED_OR_INSTALLED.findall(builds))))
    yield from (example(*claim).encode() for claim in sorted(claims("tests/system")))


if __name__ == "__main__":
    print(hashlib.sha256(b"\0".join(parts())).hexdigest())
