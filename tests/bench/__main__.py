"""Runs the named benchmarks, or all: each is a script here that prints its own figures.

Whatever follows `--` goes to the scripts."""
import itertools
import subprocess
import sys
from pathlib import Path

scripts = {path.stem: path for path in sorted(Path(__file__).parent.glob("[a-z]*.py"))
           if "__main__" in path.read_text()}
words = iter(sys.argv[1:])
names = list(itertools.takewhile(lambda word: word != "--", words)) or list(scripts)
arguments = list(words)
if unknown := [name for name in names if name not in scripts]:
    sys.exit(f"there is no benchmark {unknown[0]}; choose from {', '.join(scripts)}")
for name in names:
    print(f"\n== {name} ==", flush=True)
    subprocess.run([sys.executable, scripts[name], *arguments], check=True)
